from dataclasses import replace

import numpy as np
import pytest

from seesay.readers.findings import Colour, Display, Findings, Line, Mention, Print, Scene, Shown
from seesay.readers.scene.grounding import best_grounded
from seesay.readers.scene.search import Hypothesis, SearchOptions
from seesay.readers.scene.vocabulary import Vocabulary
from seesay.readers.things.catalogue import Catalogue, Thing
from seesay.readers.things.reader import name_things
from seesay.readers.things.thresholds import ThingThresholds
from seesay.request import Request
from seesay.wording.compose import compose, opening
from seesay.wording.description import describe

# Model-labelled: as said, in Chinese, its kind, its role.
ROWS = {
    "jar": ("a jar", "罐子", None, "object"),
    "jam": ("jam", "果酱", "jar", "contents"),
    "honey": ("honey", "蜂蜜", "jar", "contents"),
    "pills": ("pills", "药片", "jar", "medicine"),
    "calculator": ("a calculator", "计算器", None, "object"),
    "dog": ("a dog", "狗", None, "object"),
    "hot dog": ("a hot dog", "热狗", None, "object"),
    "table": ("a table", "桌子", None, "surface"),
    "chart": ("a chart", "图表", None, "print"),
    "clothing": ("clothing", "衣服", None, "object"),
    "shirt": ("a shirt", "衬衫", "clothing", "object"),
    "television": ("a television", "电视", None, "object"),
    "chalk": ("chalk", "粉笔", None, "object"),
}
INDEX = {name: index for index, name in enumerate(ROWS)}
CATALOGUE = Catalogue(
    [
        Thing({"en": name, "zh": zh}, {"en": said, "zh": zh}, {"en": (name,), "zh": (zh,)}, INDEX.get(kind), role)
        for name, (said, zh, kind, role) in ROWS.items()
    ]
)
ROLES = ("object", "contents", "print", "surface", "place", "part")
SURE, LIKELY = (dict.fromkeys(ROLES, least) | {"medicine": 0.95} for least in (0.7, 0.4))
THRESHOLDS = ThingThresholds("things.json", SURE, LIKELY, 0.5, 0.5, 1.0, {})


def row(values):
    return np.array([values.get(name, 0) for name in ROWS], np.float32)


def found(caption, probabilities, close_up=True, present=(), lang="en", **scene):
    mentions = CATALOGUE.namings(caption.lower().rstrip(".").split(), "en")
    mentions = tuple(Mention(n, CATALOGUE.things[n].role, list(ROWS)[n] in present, list(ROWS)[n]) for n in mentions)
    things = name_things(row(probabilities), float(close_up), CATALOGUE, THRESHOLDS, lang)
    return Findings(Scene(caption, 0.6, mentions=mentions, **scene), things=things)


def told(*arguments, lang="en", **options):
    return describe(found(*arguments, lang=lang, **options), Request(lang=lang))


def label(*texts):
    """The first line is large, and the rest are small print far from it. They could displace a doubted scene."""
    tops = [(300, 400), *((800 + 20 * row, 815 + 20 * row) for row in range(len(texts) - 1))]
    boxes = [((300, top), (700, top), (700, bottom), (300, bottom)) for top, bottom in tops]
    return Print((1000, 1000), tuple(Line(text, 0.99, box) for text, box in zip(texts, boxes, strict=True)), 0.2, 0.2)


@pytest.mark.parametrize(
    ("caption", "probabilities", "present", "status", "text"),
    [
        ("A calculator on a table.", {"calculator": 0.9}, ["table"], "ok", "A calculator on a table."),
        ("A calculator on a table.", {"calculator": 0.9}, [], "ok", "It looks like a calculator."),
        ("A hot dog.", {"calculator": 0.9}, ["hot dog"], "ok", "It looks like a calculator."),
        ("A calculator on a calculator.", {"calculator": 0.9}, ["calculator"], "ok", "It looks like a calculator."),
        ("A jar.", {"jam": 0.9}, ["jar"], "ok", "It looks like jam."),
        ("A jar of jam.", {"jam": 0.9}, [], "ok", "A jar of jam."),
        ("A jar of honey.", {"jam": 0.3, "honey": 0.3, "jar": 0.3}, ["honey"], "ok", "It looks like a jar."),
        ("A jar of pills.", {"pills": 0.9}, ["pills"], "ok", "It looks like a jar."),
        ("A dog.", {"jam": 0.5, "honey": 0.4}, [], "unsure", "It looks like a jar. I'm not sure, but it may be jam."),
        ("A dog.", {"calculator": 0.5}, ["dog"], "unsure", "I'm not sure, but it may be a calculator."),
    ],
)
def test_a_close_up_gets_the_most_that_can_be_trusted(caption, probabilities, present, status, text):
    description = told(caption, probabilities, present=present)
    assert (description.status, description.text) == (status, text)


def test_a_kind_outvotes_a_likelier_single_thing():
    probabilities = {"jam": 0.25, "honey": 0.25, "jar": 0.22, "dog": 0.28}
    assert told("A jar.", probabilities, doubtful=True).text == "It looks like a jar."


def test_with_no_name_it_says_so_and_keeps_the_sentence_back():
    description = told("A dog.", {"dog": 0.3, "calculator": 0.3}, present=["dog"])
    assert (description.status, description.reason) == ("unusable", "unknown")
    assert "dog" not in description.text


def test_a_scene_is_said_hedged_or_withheld_by_its_grounding():
    results = [told("A dog.", {"table": 0.9}, False, **scene) for scene in ({}, {"doubtful": True}, {"withheld": True})]
    assert [result.status for result in results] == ["ok", "unsure", "ok"]
    assert [result.text.endswith("A dog.") for result in results] == [True, True, False]
    assert results[2].plain


def test_a_scene_is_not_called_medicine_unless_sure():
    assert "pills" not in told("Pills on a table.", {"pills": 0.9}, False, ["pills"]).text
    assert told("Pills on a table.", {"pills": 0.99}, False).text == "Pills on a table."


@pytest.mark.parametrize("doubt", ["doubtful", "withheld"])
def test_a_close_ups_doubted_sentence_gives_way_to_the_name(doubt):
    assert told("A calculator.", {"calculator": 0.9}, **{doubt: True}).text == "It looks like a calculator."


def test_a_doubted_scene_with_nothing_in_it_but_its_subject_becomes_the_name():
    alone, together = (told("A dog and a jar.", {"dog": 0.9}, False, there, doubtful=True) for there in ([], ["jar"]))
    assert (alone.status, alone.text) == ("ok", "It looks like a dog.")
    assert (together.status, together.text.endswith("A dog and a jar.")) == ("unsure", True)


def test_a_faint_guess_needs_a_sure_kind_unless_it_is_a_packet():
    assert told("A dog.", {"calculator": 0.45}).reason == "unknown"
    assert told("A dog.", {"shirt": 0.47, "clothing": 0.42}).text.endswith("it may be a shirt.")
    assert told("A dog.", {"jar": 0.45}).text.endswith("it may be a jar.")


@pytest.mark.parametrize(
    ("caption", "text"),
    [
        ("A dog on a table.", "It looks like a television."),
        ("A television on a television.", "It looks like a television."),
        ("A dog on a television.", "A dog on a television."),
    ],
)
def test_a_screen_is_not_taken_for_the_scene_on_it(caption, text):
    assert told(caption, {"television": 0.9}, False, ["dog"]).text == text


def test_an_article_fits_its_word():
    said = told("A electronic toy, a umbrella, a uniform, a european and a one way sign on a ox.", {}, False).text
    assert said == "An electronic toy, an umbrella, a uniform, a european and a one way sign on an ox."


def test_clothing_gets_its_measured_colour_and_not_the_decoders():
    findings = replace(found("A blue shirt.", {"shirt": 0.9}), colour=Colour("red", 0.8))
    assert compose(findings, Request(lang="en")).text == "It looks like a shirt. The main colour is red."


@pytest.mark.parametrize(
    ("probabilities", "lines", "start"),
    [
        ({"chalk": 0.88}, ["Calmex", "24 tablets"], "I can see some text. It says: Calmex"),
        ({"chalk": 0.88}, ["Acme"], "It looks like chalk. It says: Acme."),
        ({"honey": 0.9}, ["Plum jam"], "It looks like a jar. It says: Plum jam."),
        ({"honey": 0.9}, ["蓝莓果酱"], "It looks like a jar. It says: 蓝莓果酱."),
        ({"honey": 0.9}, ["Acme", "Not a jam"], "It looks like honey. It says: Acme. There is more text."),
        ({"jam": 0.9}, ["Plum jam"], "It looks like jam. It says: Plum jam."),
        ({"jar": 0.5}, ["Acme", "Keep cool"], "I'm not sure, but it may be a jar. It says: Acme. There is more text."),
    ],
)
def test_a_packet_gets_its_largest_words_and_they_overrule_a_guess(probabilities, lines, start):
    findings, request = replace(found("A dog.", probabilities), print=label(*lines)), Request(lang="en")
    assert compose(findings, request).text.startswith(start)
    assert start.startswith(opening(replace(findings, print=replace(findings.print, lines=None)), request) or "")


def test_a_packet_whose_label_is_mostly_unclear_still_gets_its_largest_words():
    printed = label("Acme", "a", "b", "c")
    under = ((300, 405), (700, 405), (700, 425), (300, 425))
    lines = (printed.lines[0], *(replace(line, confidence=0.4, box=under) for line in printed.lines[1:]))
    findings = replace(found("A dog.", {"jar": 0.9}), print=replace(printed, lines=lines))
    assert compose(findings, Request(lang="en")).text == "It looks like a jar. It says: Acme. There is more text."


@pytest.mark.parametrize(("confidence", "rest"), [(0.85, " It says: 0145.7. There is more text."), (0.5, "")])
def test_a_device_gets_its_sure_reading_though_the_print_around_it_is_unclear(confidence, rest):
    printed = label("0145.7", "a", "b", "c")
    under = ((300, 405), (700, 405), (700, 425), (300, 425))
    lines = tuple(replace(line, confidence=0.4, box=under) for line in printed.lines[1:])
    findings = replace(found("A dog.", {"calculator": 0.9}), print=replace(printed, lines=lines))
    display = Display((Shown("0145.7", replace(printed.lines[0], confidence=confidence)),))
    answer = compose(findings.with_found("display", display), Request(lang="en"))
    assert answer.text == f"It looks like a calculator.{rest}"


def test_print_gets_its_kind_and_no_scene_in_either_language():
    for lang, picture in {"en": "It looks like a chart.", "zh": "看起来是图表。"}.items():
        description = told("A dog.", {"chart": 0.9}, lang=lang)
        assert (description.reason, description.picture) == ("text", picture)


def test_the_longest_name_is_the_one_mentioned():
    assert CATALOGUE.mentions(["a", "dog's", "hot", "dog"], "en") == [INDEX["dog"], INDEX["hot dog"]]
    assert CATALOGUE.mentions(["热", "狗", "和", "果酱"], "zh") == [INDEX["hot dog"], INDEX["jam"]]


def test_a_sentence_that_invents_loses_to_a_less_likely_one():
    vocabulary = Vocabulary("en", ["<start>", "<end>", "dog", "jar", "table"], {"start": 0, "end": 1})
    sentences = [Hypothesis((2, 4), -1.0, 3), Hypothesis((3, 4), -2.0, 3)]
    best = best_grounded(sentences, SearchOptions(), vocabulary, row({"dog": 0.1, "jar": 0.9}), CATALOGUE, 1.0)
    assert (best.sentence, best.grounding) == (sentences[1], pytest.approx(0.9))


def test_kinds_that_go_round_are_refused():
    with pytest.raises(ValueError, match="circle"):
        Catalogue([Thing({}, {}, {}, 1), Thing({}, {}, {}, 0)])


def test_a_weak_sentence_is_withheld_only_if_nothing_on_the_list_is_likely():
    def status(confidence, probabilities):
        findings = found("A person in a room.", probabilities, close_up=False)
        return describe(replace(findings, scene=replace(findings.scene, confidence=confidence)), Request()).status

    assert status(0.4, {"dog": 0.1}) == "unusable"
    assert status(0.4, {"dog": 0.5}) == status(0.6, {"dog": 0.1}) == "ok"


def test_a_name_that_is_only_just_sure_needs_the_sentence_to_say_it_too():
    def status(caption, confidence):
        return told(caption, {"calculator": confidence}, doubtful=True).status

    assert status("A remote control.", 0.8) == "unsure"
    assert status("A calculator on a desk.", 0.8) == status("A remote control.", 0.9) == "ok"
