"""What is said of print. A line is quoted whole and as it was read, or not at all."""

import math
from collections.abc import Iterable, Sequence

from seesay.readers.findings import Line, Print
from seesay.readers.print.rules import PRINT
from seesay.wording.aim import aim_advice
from seesay.wording.phrases import PHRASES, fill

_RULES = PRINT.wording


def is_doubtful(line: Line) -> bool:
    """Unread lines are too, and those that an edge cuts."""
    return line.cut or not line.text or line.confidence < _RULES.sure


def say_line(line: Line, lang: str) -> str:
    """Its words with their marks, or that it could not be read."""
    phrases = PHRASES[lang]
    if not line.text:
        return phrases[unread_phrase([line])]
    text = fill(phrases["print_crossed_out"], line.text) if line.crossed_out else line.text
    mark = "print_cut" if line.cut else "print_maybe_russian" if line.cause == "script" else "print_doubtful"
    return fill(phrases[mark], text) if is_doubtful(line) else text


def unread_phrase(lines: Sequence[Line]) -> str:
    """The key of one phrase for a whole run of unread lines."""
    if 2 * sum(line.cause == "script" for line in lines) >= len(lines):
        return "print_script"
    return "print_unread_line" if len(lines) == 1 else "print_unread_lines"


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
    """The signs with the tallest print, each whole: a small or blurred DO NOT belongs to the large DRINK under it."""
    clear = sorted((line for line in lines if _is_clear(line, size)), key=lambda line: -line.height)
    chosen: list[Line] = []
    for line in clear:
        if line.height < _RULES.least_of_tallest * clear[0].height:
            break
        sign = [] if line in chosen else _sayable(_sign_of(line, lines))
        if not chosen or _length({*chosen, *sign}) <= _RULES.most_bytes:
            chosen += sign
    return [line for line in lines if line in chosen]


def largest_words(lines: Sequence[Line], size: tuple[int, int]) -> list[Line]:
    """For a packet, whose label may be too crowded to say whole. Its tallest sure lines then stand alone."""
    if whole := prominent(lines, size):
        return whole
    clear = [line for line in lines if _is_clear(line, size) and not is_doubtful(line)]
    clear.sort(key=lambda line: -line.height)
    tall = [line for line in clear if line.height >= _RULES.least_of_tallest * clear[0].height]
    chosen = [line for count, line in enumerate(tall, 1) if _length(tall[:count]) <= _RULES.most_bytes]
    return [line for line in lines if line in chosen]


def has_clear_print(lines: Sequence[Line], size: tuple[int, int]) -> bool:
    return any(_is_clear(line, size) for line in lines)


def _sign_of(first: Line, lines: Sequence[Line]) -> list[Line]:
    """The lines that adjoin it, and those that adjoin them. It comes first."""
    sign = [first]
    for line in sign:
        sign += [other for other in lines if other not in sign and _adjoin(line, other)]
    return sign


def _sayable(sign: list[Line]) -> list[Line]:
    """Of a long label, its large print and all above that. None of a sign that is mostly in doubt, or still long."""
    if _length(sign) > _RULES.longest_sign:
        first = sign[0]
        large = [line for line in sign if line.height >= _RULES.least_of_tallest * first.height]
        foot = max(_offset(first, line)[1] + line.height / 2 for line in large)
        sign = [line for line in sign if _offset(first, line)[1] <= foot]
    return sign if _length(sign) <= _RULES.longest_sign and 2 * sum(map(is_doubtful, sign)) <= len(sign) else []


def _offset(line: Line, other: Line) -> tuple[float, float]:
    """How far the other's middle lies along this line from its own, and how far below."""
    (left, top), (right, end) = line.box[:2]
    angle = math.atan2(end - top, right - left)
    x, y = other.middle[0] - line.middle[0], other.middle[1] - line.middle[1]
    return x * math.cos(angle) + y * math.sin(angle), y * math.cos(angle) - x * math.sin(angle)


def _adjoin(line: Line, other: Line) -> bool:
    (along, below), reach = _offset(line, other), _RULES.sign_gap * max(line.height, other.height)
    return max(abs(along) - (line.width + other.width) / 2, abs(below) - (line.height + other.height) / 2) <= reach


def _length(lines: Iterable[Line]) -> int:
    """In UTF-8 bytes, where a Chinese character is about a word."""
    return sum(len(line.text.encode()) for line in lines)


def _is_clear(line: Line, size: tuple[int, int]) -> bool:
    large = line.height >= _RULES.least_height * min(size) and _length([line]) >= _RULES.least_bytes
    return large and line.confidence >= _RULES.prominent_confidence
