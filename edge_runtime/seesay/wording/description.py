"""The first thing that a person is told: the sentence, or else the name, or else the kind, or else advice."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from seesay.languages import LANGUAGES
from seesay.readers.findings import Findings, Mention, Name, Scene, Things
from seesay.readers.things.catalogue import SUBJECT_ROLES
from seesay.request import Request
from seesay.wording.gender import remove_gender
from seesay.wording.phrases import PHRASES
from seesay.wording.subjects import KNOWN_BY_LABEL, RULES, checked_by_print, is_among, is_guess

Status = Literal["ok", "unsure", "unusable", "error"]

_NO_THINGS = Things()


@dataclass(frozen=True)
class Description:
    """`reason` says why it is `unusable`. If that is "text", `picture` may be a sentence that says what kind.

    It is `plain` if its colour is worth adding, as for a wall or clothes. It is `guessed` if print may overrule it, and
    `labelled` if any print is the label of the thing that it tells of.
    """

    status: Status
    text: str
    confidence: float = 0.0
    reason: str | None = None
    picture: str | None = None
    plain: bool = False
    guessed: bool = False
    labelled: bool = False


def describe(findings: Findings, request: Request) -> Description:
    scene, things, phrases = findings.scene, findings.things or _NO_THINGS, PHRASES[request.lang]
    assert scene
    sure = things.sure
    is_print = things.close_up and any(name.role == "print" for name in things.lineage)
    picture = _fill(phrases["name"], name=sure) if is_print and sure else None
    # Small print is as even as noise.
    if (is_print or scene.is_page) and findings.quality in (None, "noise"):
        return Description("unusable", phrases["text"], reason="text", picture=picture)
    if findings.quality:
        fault = findings.quality
        return Description("unusable", phrases[fault], reason=fault, plain=fault == "plain")
    # The decoder writes of people and rooms even where the list of things can make out nothing.
    is_baseless = findings.things and not things.lineage and scene.confidence < RULES.no_subject_from[request.lang]
    if things.close_up or is_baseless or not _may_say_scene(scene, things):
        named = _seconded(things, scene, request.lang)
        return _thing(scene, checked_by_print(named, findings), request, is_guess(things))
    if scene.doubtful:
        return Description("unsure", phrases["unsure"] + _sentence(scene, request), scene.confidence)
    return Description("ok", _sentence(scene, request), scene.confidence)


def _seconded(things: Things, scene: Scene, lang: str) -> Things:
    """Near misses are common among names that are only just sure, unless the decoder says their last word too."""
    space = LANGUAGES[lang].space

    def stands(name: Name) -> bool:
        is_said = space + name.name.lower().rpartition(" ")[2] in space + scene.caption.lower()
        return name.sure and (is_said or name.confidence >= RULES.alone_from)

    return replace(things, lineage=tuple(replace(name, sure=stands(name)) for name in things.lineage))


def _sentence(scene: Scene, request: Request) -> str:
    sentence = scene.caption if request.gendered else remove_gender(scene.caption, request.lang)
    for pattern, mended in RULES.mends[request.lang].items():
        sentence = re.sub(pattern, mended, sentence)
    return sentence


def _may_say_scene(scene: Scene, things: Things) -> bool:
    """A scene's sentence is said unless it is withheld or garbled, or calls something medicine by its looks."""
    if scene.withheld or _repeats(scene) or any(mention.role == "medicine" for mention in _unvouched(scene, things)):
        return False
    if scene.doubtful and _has_only_its_subject(scene, things):
        return False
    # What is on a cover or a screen is told only by a sentence that names the cover or the screen.
    is_picture = bool(things.lineage) and things.lineage[0].key in RULES.pictures
    return not is_picture or any(mention.key in RULES.pictures for mention in scene.mentions)


def _has_only_its_subject(scene: Scene, things: Things) -> bool:
    """Whether the sentence names what is sure, and all else in it is absent. The name alone then loses nothing."""
    others = _unvouched(scene, things)
    return len(others) < len(scene.mentions) and not any(other.present for other in others)


def _may_say_close_up(scene: Scene, things: Things) -> bool:
    """Its sentence must be beyond doubt, name its subject and invent nothing. Clothes get a measured colour instead."""
    subject = things.lineage[0] if things.lineage else None
    if not (things.close_up and subject and subject.sure) or subject.role == "surface" or is_among(things, RULES.worn):
        return False
    if scene.doubtful or scene.withheld or _repeats(scene):
        return False
    is_named = any(mention.thing == subject.thing for mention in scene.mentions)
    return is_named and all(other.present and other.role not in KNOWN_BY_LABEL for other in _unvouched(scene, things))


def _unvouched(scene: Scene, things: Things) -> list[Mention]:
    vouched = {name.thing for name in things.lineage if name.sure}
    return [mention for mention in scene.mentions if mention.thing not in vouched]


def _repeats(scene: Scene) -> bool:
    """A decoder that knows only the subject fills its sentence with it: "a tv on top of a television"."""
    named = [one.thing for one in scene.mentions if one.role in SUBJECT_ROLES and one.key not in RULES.repeated]
    return len(set(named)) < len(named)


def _thing(scene: Scene, things: Things, request: Request, guessed: bool) -> Description:
    if _may_say_close_up(scene, things):
        described = Description("ok", _sentence(scene, request), things.lineage[0].confidence)
    else:
        described = _name(things, PHRASES[request.lang])
    is_packet = is_among(things, RULES.packets)
    return replace(described, guessed=guessed, labelled=things.close_up and (is_packet or bool(things.sure)))


def _name(things: Things, phrases: dict[str, str]) -> Description:
    """With no sure kind behind it, a faint guess is mostly wrong, unless it is at a kind of packet."""
    kind = things.sure
    least = 0 if kind or is_among(things, RULES.packets) else RULES.lone_guess_from
    name = next((name for name in things.lineage if name.confidence >= least), None)
    if not name:
        return Description("unusable", phrases["unknown"], reason="unknown", plain=True)
    plain = name.role == "surface" or is_among(things, RULES.worn)
    if name.sure:
        return Description("ok", _fill(phrases["name"], name=name), name.confidence, plain=plain)
    text = _fill(phrases["perhaps"], kind=kind, name=name) if kind else _fill(phrases["maybe"], name=name)
    return Description("unsure", text, name.confidence, plain=plain)


def _fill(phrase: str, **names: Name) -> str:
    for slot, name in names.items():
        phrase = phrase.replace(f"{{{slot}}}", name.said)
    return phrase
