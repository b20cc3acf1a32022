"""What a display shows: each reading, with the unit and the label that are printed beside it."""

import math
import re
from collections.abc import Sequence

from seesay.readers.display.rules import DISPLAY
from seesay.readers.findings import Findings, Line, Shown
from seesay.request import Request
from seesay.wording.answers.common import answer_from, not_found, offset, pattern, plain, say
from seesay.wording.compose import Answer, compose
from seesay.wording.phrases import PHRASES
from seesay.wording.print import is_doubtful

_RULES = DISPLAY.wording


def answer_display(findings: Findings, request: Request) -> Answer:
    """A "screen" with no segments is read out, as a computer's would be."""
    lang, lines = request.lang, findings.lines
    is_screen = bool(request.question and request.question.about == "screen")
    segments = findings.display.shown if findings.display else ()
    shown = _main(segments or ([] if is_screen and len(lines) > _RULES.most_lines else _printed_numbers(lines)))
    if not shown:
        if is_screen and any(line.text for line in lines):
            return compose(findings, request)
        return not_found(findings, request, say(lang, "display_none"), "display_advice")
    others = [line for line in lines if not is_doubtful(line) and all(line != one.line for one in [*segments, *shown])]
    beside = [[one.line.text.replace(one.text, " ", 1), *_beside(one, shown, others)] for one in shown]
    said = [_say_reading(one, words, len(shown) > 1, lang) for one, words in zip(shown, beside, strict=True)]
    first, *rest = sorted(shown, key=lambda one: -one.line.height)
    stands_out = all(first.line.height >= _RULES.taller * one.line.height for one in rest)
    number = pattern(_RULES.value).fullmatch(first.text) if stands_out else None
    # Ordinary digits with no unit may be a serial number.
    is_sure = bool(segments) or any(map(_unit, beside[0]))
    text = say(lang, "display_says", text=PHRASES[lang]["print_pause"].join(said))
    return answer_from([one.line for one in shown], text, lang, number[1] if number else None, is_sure)


def _printed_numbers(lines: Sequence[Line]) -> list[Shown]:
    """A display in ordinary type: short numbers that are the largest print."""
    tallest = max((line.height for line in lines), default=0.0)
    large = [line for line in lines if line.height * _RULES.taller >= tallest]
    matches = [(pattern(_RULES.printed_number).fullmatch(plain(line.text)), line) for line in large]
    return [Shown(match[1], line) for match, line in matches if match and (not match[2] or _unit(match[2]))]


def _main(shown: Sequence[Shown]) -> list[Shown]:
    """From the top. Beside a larger reading, a doubtful scrap or a lone character is a symbol, and no reading."""
    if not shown:
        return []
    first = max(shown, key=lambda one: one.line.height * math.sqrt(len(one.text)) * (0.5 + one.line.confidence))
    kept = [
        one
        for one in shown
        if one is first
        or (
            (len(one.text) > 1 and one.line.height >= _RULES.least_height * first.line.height)
            and (not is_doubtful(one.line) or one.line.height * _RULES.taller > first.line.height)
        )
    ]
    return sorted(kept, key=lambda one: offset(one.line, first.line)[::-1])


def _distance(line: Line, reading: Line) -> float:
    along, down = (step / reading.height for step in offset(line, reading))
    return max(0.0, abs(along) - (line.width + reading.width) / 2 / reading.height) / 2 + abs(down)


def _beside(one: Shown, shown: Sequence[Shown], lines: Sequence[Line]) -> list[str]:
    """The print that is near it, and nearer than to any other reading. The nearest comes first."""
    # A line that begins with a number of its own, as on a rating plate, keeps its unit.
    near = [(_distance(line, one.line), line) for line in lines if not re.match("[0-9]+[^/]", line.text)]
    own = [
        (far, line.text) for far, line in near if far <= min(_RULES.reach, *(_distance(line, x.line) for x in shown))
    ]
    return [text for _, text in sorted(own)]


def _unit(text: str) -> str | None:
    return next((name for name, source in _RULES.units.items() if pattern(source).fullmatch(plain(text).strip())), None)


def _say_reading(one: Shown, beside: Sequence[str], needs_label: bool, lang: str) -> str:
    """One of several takes any word beside it as its label. One that is alone takes only a known label."""
    parts = [part for text in beside for part in ([text] if _unit(text) else text.split())]
    unit = next(filter(None, map(_unit, parts)), None)
    words = [text.strip(" :：") for text in [*parts, *beside] if not _unit(text)]
    labels = [word for word in words if pattern(_RULES.labels).fullmatch(word)]
    if needs_label:
        labels += [
            text.strip(" :：") for text in beside if pattern(_RULES.any_label).fullmatch(text) and not _unit(text)
        ]
    reading = re.sub(r"(?<=\d)([CF])$", r" °\1", one.text)
    reading += f" {unit}" if unit and reading == one.text else ""
    return say(lang, "display_labelled", label=labels[0], reading=reading) if labels else reading
