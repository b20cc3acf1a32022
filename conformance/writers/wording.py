"""From findings to what a person is told."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any, get_args

from seesay.readers.findings import Code, Codes, Colour, Findings, Mention, Name, Scene, Things
from seesay.readers.quality import Fault
from seesay.request import Request
from seesay.wording.compose import compose
from seesay.wording.gender import remove_gender

# Between them they reach every rewrite, and the words that only look gendered.
_CAPTIONS = {
    "en": """
        A man and a woman with her dog. | Two men and a young girl near an old lady. | An elderly woman riding.
        A bride and groom cutting a cake. | Male and female skiers on a hill. | A male tennis player. | A male sitting.
        He's holding a kite. | A dog next to her. | A mans hand. | A little boy and a little girl. | Boys and girls.
        One man and one woman. | A man and two women. | Two men and two women. | One boy and one girl.
        Two boys and a girl. | A boy and three girls. | A baby girl. | The man and the woman. | Man and woman skiing.
        A man talks to a young woman. | A mother and her son with his grandma. | A wife and her sister. | An umpire man.
        A policeman and two policewomen. | A fireman waves to firemen. | A waitress serves him. | She sees herself.
        A cowboy in a cowboy hat. | A cat about to groom. | A snowman near a manhole. | A person and a person.
        A little boy and girl. | Young boys and girls. | Two small girls. | Two little boys and a little girl.
        A female elephant. | A male uniform. | An male skier. | A man's tie. | A he-man toy. | A cat on a bed.
    """,
    "zh": """
        一个男人和一个女人在山上。 | 一位穿红衣服的女士抱着一个小男孩。 | 两个男人与一个女人和她的狗。
        一男一女在散步。 | 两男一女。 | 两男两女。 | 一名女子网球运动员。 | 一对母女。 | 妈妈在做饭。 | 一位老太太。
        一个男孩和一个女孩。 | 一个男人和两个女人。 | 两个男孩和两个女孩。 | 男人和女人在跳舞。 | 男人女人。
        一个小男孩和一个小女孩。 | 一个女生和两个小女孩。
        她们在看他。 | 一个男人看着一个女人。 | 一名男工作人员。 | 一个人在弹吉他，其他人在看。 | 一只猫在床上。
    """,
}


def cases() -> dict[str, list[Any]]:
    captions = {
        lang: [part.strip() for part in text.strip().replace("\n", "|").split("|")] for lang, text in _CAPTIONS.items()
    }
    return {
        "gender": [
            {"lang": lang, "caption": caption, "text": remove_gender(caption, lang)}
            for lang in captions
            for caption in captions[lang]
        ],
        "answers": [
            {"request": Request(lang=lang), "findings": findings, "answer": compose(findings, Request(lang=lang))}
            for lang in captions
            for findings in [*_findings(captions[lang][0]), *_with_colour_or_codes(captions[lang][0]), *_of_things()]
        ],
    }


def _findings(caption: str) -> Iterator[Findings]:
    yield Findings(Scene(caption, 0.75))
    yield Findings(Scene(caption, 0.25, doubtful=True))
    yield from (Findings(Scene(caption, 0.25), things=things) for things in (None, Things()))
    for fault in (None, *get_args(Fault)):
        yield Findings(Scene(caption, 0.75, is_page=True), fault)
    for fault in get_args(Fault):
        yield Findings(Scene(caption, 0.25, doubtful=True), fault)


def _of_things() -> Iterator[Findings]:
    """Each subject, sure or guessed, near or far, under a sentence that names it, names it twice, or passes it over."""
    for key, confidence, close_up in product(("clothing", "box", "poster", "person"), (0.9, 0.75, 0.4), (True, False)):
        things = Things((), (Name(0, key, f"a {key}", "object", confidence, confidence > 0.5, key),), close_up)
        for count, doubtful in ((0, False), (1, False), (1, True), (2, False)):
            mentions = (Mention(0, "object", True, key),) * count
            scene = Scene("A orange thing in a uniform near a umbrella.", 0.75, doubtful, mentions=mentions)
            yield Findings(scene, things=things, colour=Colour("red", 0.75))
    for caption in ("A gift box on a bed.", "A toolbox."):
        name = Name(0, "cardboard box", "a cardboard box", "object", 0.75, True, "cardboard box")
        yield Findings(Scene(caption, 0.25, True), things=Things((), (name,), True))


def _with_colour_or_codes(caption: str) -> Iterator[Findings]:
    sure, doubtful, page = Scene(caption, 0.75), Scene(caption, 0.25, True), Scene(caption, 0.75, is_page=True)
    jar, cloth, chart = (
        Things(lineage=(Name(0, name, f"a {name}", role, 0.9, True),), close_up=True)
        for name, role in (("jar", "object"), ("cloth", "surface"), ("chart", "print"))
    )
    red = Colour("red", 0.75)
    yield from (Findings(sure, fault, colour=red) for fault in (None, *get_args(Fault)))
    yield from (Findings(sure, things=things, colour=red) for things in (jar, cloth, chart, Things(close_up=True)))
    yield Findings(sure, "plain", colour=Colour("red", 0.5))

    def codes(cover: float) -> Codes:
        return Codes((Code("EAN-8", "96385074"), Code("QR Code", "Hello")), cover, cover)

    yield from (Findings(scene, codes=codes(cover)) for scene in (sure, doubtful) for cover in (0.02, 0.1, 0.4))
    yield from (Findings(sure, things=things, codes=codes(0.4)) for things in (jar, chart))
    yield Findings(sure, codes=replace(codes(0.4), coarse_cover=0))
    yield Findings(sure, "blurred", colour=red, codes=codes(0.02))
    yield Findings(page, codes=Codes())
