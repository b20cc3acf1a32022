"""The first thing that a person is told: the sentence, or else the name, or else the kind, or else advice."""

from dataclasses import dataclass
from typing import Literal

from seesay.readers.findings import Findings, Name, Scene, Things
from seesay.request import Request
from seesay.wording.gender import remove_gender
from seesay.wording.phrases import PHRASES

Status = Literal["ok", "unsure", "unusable", "error"]

_NO_THINGS = Things()
# Looks alone suggest these too easily, so a sentence may name one only if the things reader is sure of it.
_KNOWN_BY_LABEL = ("contents", "medicine")


@dataclass(frozen=True)
class Description:
    """`reason` says why it is `unusable`. If that is "text", `picture` may be a sentence that says what kind.

    It is `plain` if it says little, as of a wall or a cloth.
    """

    status: Status
    text: str
    confidence: float = 0.0
    reason: str | None = None
    picture: str | None = None
    plain: bool = False


def describe(findings: Findings, request: Request) -> Description:
    scene, things, phrases = findings.scene, findings.things or _NO_THINGS, PHRASES[request.lang]
    assert scene
    sure = things.sure
    picture = _fill(phrases["name"], name=sure) if sure and sure.role == "print" and things.close_up else None
    # Small print is as even as noise.
    if (picture or scene.is_page) and findings.quality in (None, "noise"):
        return Description("unusable", phrases["text"], reason="text", picture=picture)
    if findings.quality:
        fault = findings.quality
        return Description("unusable", phrases[fault], reason=fault, plain=fault == "plain")
    if not _may_say(scene, things):
        return _name(things, phrases)
    sentence = scene.caption if request.gendered else remove_gender(scene.caption, request.lang)
    if things.close_up and sure:
        return Description("ok", sentence, sure.confidence)
    if scene.doubtful:
        return Description("unsure", phrases["unsure"] + sentence, scene.confidence)
    return Description("ok", sentence, scene.confidence)


def _may_say(scene: Scene, things: Things) -> bool:
    """A scene's sentence is said unless it is far from grounded. A close-up's must name its subject and invent none."""
    vouched = {name.thing for name in things.lineage if name.sure}
    others = [mention for mention in scene.mentions if mention.thing not in vouched]
    if not things.close_up:
        return not scene.withheld and all(mention.role != "medicine" for mention in others)
    subject = things.lineage[0] if things.lineage else None
    if not (subject and subject.sure) or subject.role == "surface":
        return False
    named = {mention.thing for mention in scene.mentions}
    # A decoder that knows only the subject fills its sentence with it: "a monitor on top of a monitor".
    if subject.thing not in named or len(named) < len(scene.mentions):
        return False
    return all(mention.present and mention.role not in _KNOWN_BY_LABEL for mention in others)


def _name(things: Things, phrases: dict[str, str]) -> Description:
    if not things.lineage:
        return Description("unusable", phrases["unknown"], reason="unknown", plain=True)
    name, kind = things.lineage[0], things.sure
    plain = name.role == "surface"
    if name.sure:
        return Description("ok", _fill(phrases["name"], name=name), name.confidence, plain=plain)
    text = _fill(phrases["perhaps"], kind=kind, name=name) if kind else _fill(phrases["maybe"], name=name)
    return Description("unsure", text, name.confidence, plain=plain)


def _fill(phrase: str, **names: Name) -> str:
    for slot, name in names.items():
        phrase = phrase.replace(f"{{{slot}}}", name.said)
    return phrase
