"""What is said of print. A line is quoted whole and as it was read, or not at all."""

import math
from collections.abc import Sequence

from seesay.readers.findings import Line, Print
from seesay.readers.print.rules import PRINT
from seesay.wording.aim import aim_advice
from seesay.wording.phrases import PHRASES, fill

_RULES = PRINT.wording


def is_doubtful(line: Line) -> bool:
    """Unread lines are too, and those that an edge cuts."""
    least = _RULES.sure_of_digits if any(map(str.isdecimal, line.text)) else _RULES.sure
    return line.cut or not line.text or line.confidence < least


def say_line(line: Line, lang: str) -> str:
    """Its words with their marks, or that it could not be read."""
    phrases = PHRASES[lang]
    if not line.text:
        return say_unread([line], lang)
    text = fill(phrases["print_crossed_out"], line.text) if line.crossed_out else line.text
    return fill(phrases["print_cut" if line.cut else "print_doubtful"], text) if is_doubtful(line) else text


def say_unread(lines: Sequence[Line], lang: str) -> str:
    """One phrase for a whole run of unread lines."""
    if all(line.cause == "script" for line in lines):
        return PHRASES[lang]["print_script"]
    return PHRASES[lang]["print_unread_line" if len(lines) == 1 else "print_unread_lines"]


def print_advice(printed: Print, lang: str, aim: bool) -> list[str]:
    """What is said before the print. Only someone who can `aim` a camera is told which way to move it."""
    lines = printed.lines or ()
    keys = [
        aim_advice(lines, printed.size, _RULES.edge_margin) if aim else None,
        "print_glare" if any(line.cause == "glare" for line in lines) else None,
        "print_mirrored" if printed.mirrored else None,
    ]
    return [PHRASES[lang][key] for key in keys if key]


def prominent(lines: Sequence[Line], size: tuple[int, int]) -> list[Line]:
    """The tallest lines, in reading order. Lengths are in UTF-8 bytes, where a Chinese character is about a word."""
    sure = [line for line in lines if not is_doubtful(line)]
    tallest = max((line.height for line in sure if _is_clear(line, size)), default=math.inf)
    chosen: list[Line] = []
    length = 0
    # A short line is kept beside a clear one: it may be the NO of NO ENTRY.
    for line in sorted(sure, key=lambda line: -line.height):
        length += len(line.text.encode())
        if line.height < _RULES.least_of_tallest * tallest or (chosen and length > _RULES.most_bytes):
            break
        chosen.append(line)
    return [line for line in sure if line in chosen]


def _is_clear(line: Line, size: tuple[int, int]) -> bool:
    large = line.height >= _RULES.least_height * min(size) and len(line.text.encode()) >= _RULES.least_bytes
    return large and line.confidence >= _RULES.prominent_confidence
