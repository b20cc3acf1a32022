"""What all answers share: how their patterns are read, and what is said when the answer is not in the photo."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

from seesay.readers.findings import Findings, Line
from seesay.request import Request
from seesay.wording.compose import Answer
from seesay.wording.phrases import PHRASES, joined
from seesay.wording.print import is_doubtful, print_advice


@cache
def pattern(source: str) -> re.Pattern[str]:
    r"""As JavaScript reads it: \b, \d and \w know ASCII alone, so a word ends where Chinese begins."""
    return re.compile(source, re.IGNORECASE | re.ASCII)


def plain(text: str) -> str:
    """With full-width letters, digits and signs as the usual ones."""
    return unicodedata.normalize("NFKC", text)


def say(lang: str, key: str, **slots: object) -> str:
    """In one pass, so that print with braces in it stays text."""
    return re.sub(r"\{(\w+)\}", lambda slot: str(slots[slot[1]]), PHRASES[lang][key])


def answer_from(lines: Sequence[Line], text: str, lang: str, value: str | None, is_sure: bool = True) -> Answer:
    """An answer is as sure as the lines that it came from, whatever the rest of the photo is like."""
    confidence = min((line.confidence for line in lines), default=1.0)
    if is_sure and not any(map(is_doubtful, lines)):
        return Answer("ok", text, confidence, value=value)
    return Answer("unsure", PHRASES[lang]["unsure"] + text, min(confidence, 0.5), value=value)


def not_found(findings: Findings, request: Request, text: str, advice: str | None = None) -> Answer:
    """What was not seen, and why that may be. A fault of the camera counts only if nothing was read."""
    phrases, lines, fault = PHRASES[request.lang], findings.lines, findings.quality
    if fault and not any(line.text for line in lines):
        return Answer("unusable", joined([text, phrases[fault]], request.lang), reason=fault)
    gaps = [
        phrases["ask_cut"] if any(line.cut for line in lines) else None,
        phrases["ask_unread"] if any(is_doubtful(line) and not line.cut for line in lines) else None,
        *(print_advice(findings.print, request.lang, request.aim) if findings.print else []),
    ]
    return Answer("unusable", joined([text, *gaps, advice and phrases[advice]], request.lang), reason="not_found")


def offset(line: Line, origin: Line) -> tuple[float, float]:
    """From the origin's middle to the line's, along the origin and down from it."""
    (left, top), (right, right_top) = origin.box[:2]
    cos, sin = (right - left) / max(1.0, origin.width), (right_top - top) / max(1.0, origin.width)
    x, y = line.middle[0] - origin.middle[0], line.middle[1] - origin.middle[1]
    return x * cos + y * sin, y * cos - x * sin
