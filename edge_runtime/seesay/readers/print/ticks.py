"""Tick boxes, put into the lines as ☐ and ☑. The recogniser often reads an empty box, and drops a ticked one."""

import re
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from seesay.layout.text import TICKED, UNTICKED, has_tick_box, is_uncased
from seesay.photo.loading import DecodedPhoto
from seesay.photo.rules import DOCUMENTS
from seesay.readers.findings import Line, Print
from seesay.readers.print.rules import PRINT
from seesay.readers.print.squares import Square, find_squares

_RULES = DOCUMENTS.ticks
_GLYPH = re.compile(f" ?[{TICKED}{UNTICKED}✓✔√] ?")


class TickBoxes:
    """One photo's. Its pixels are searched once, when its lines are first known."""

    def __init__(self, photo: DecodedPhoto) -> None:
        self._photo = photo
        self._squares: list[Square] | None = None

    def added_to(self, printed: Print) -> Print:
        boxes = (printed.lines or ()) + printed.pending
        if not printed.lines or len(boxes) < 2 or printed.mirrored:
            return printed
        if self._squares is None:
            image = self._photo.detail(PRINT.page.detail_side)
            self._squares = find_squares(image, printed.size, median(line.height for line in boxes))
        squares = [one for one in self._squares if not any(_is_in(one, line) for line in printed.pending)]
        return replace(printed, lines=with_tick_boxes(printed.lines, squares))


def with_tick_boxes(lines: Sequence[Line], squares: Sequence[Square]) -> tuple[Line, ...]:
    """A letter, a logo or a code's corner can be square too. So boxes count only beside an empty one of their size."""
    read = [line for line in lines if line.text]
    labels = {one: min(near, key=lambda line: _gap(one, line)) for one in squares if (near := _level_with(one, read))}
    empty = [one for one, line in labels.items() if not one.is_ticked and not _may_be_letter(one, line, read)]
    sure = [one for one in empty if _gap(one, labels[one]) < _RULES.label_gap or _has_twin(one, list(labels))]
    boxes = [one for one, line in labels.items() if _is_like(one, sure) and not _is_character(one, line, sure)]
    # What was made of a box on its own, such as an X or an unread mark, gives way.
    kept = [line for line in lines if not any(_is_only(one, line) for one in boxes)]
    apart = [one for one in boxes if not any(_is_in(one, line) for line in kept if line.text)]
    return (
        *(_with_boxes(line, [one for one in boxes if line.text and _is_in(one, line)]) for line in kept),
        *(_as_line(one, labels[one]) for one in apart),
    )


def _place(square: Square, line: Line) -> tuple[float, float]:
    """How far along the line its middle is, and how far off the line's middle."""
    (x, y), (right_x, right_y), (middle_x, middle_y) = *line.box[:2], line.middle
    cos, sin = (right_x - x) / max(1.0, line.width), (right_y - y) / max(1.0, line.width)
    across, down = square.x - middle_x, square.y - middle_y
    return line.width / 2 + across * cos + down * sin, abs(down * cos - across * sin)


def _gap(square: Square, line: Line) -> float:
    along = _place(square, line)[0]
    return max(0.0, -along, along - line.width) / line.height


def _level_with(square: Square, lines: Sequence[Line]) -> list[Line]:
    fitting = [line for line in lines if _RULES.least_side <= square.side / line.height <= _RULES.most_side]
    return [
        line for line in fitting if _place(square, line)[1] < line.height * (0.5 + _RULES.drift * _gap(square, line))
    ]


def _is_in(square: Square, line: Line) -> bool:
    return _gap(square, line) == 0 and _place(square, line)[1] < line.height / 2


def _is_only(square: Square, line: Line) -> bool:
    return _is_in(square, line) and len(line.text) <= 1 and line.width < _RULES.most_side * square.side


def _is_like(square: Square, others: Sequence[Square]) -> bool:
    return any(abs(square.side - other.side) <= _RULES.same_size * other.side for other in others)


def _has_twin(square: Square, others: Sequence[Square]) -> bool:
    return _is_like(square, [other for other in others if other != square])


def _letters_at(square: Square, line: Line) -> str:
    """Those about where it stands."""
    if not _is_in(square, line):
        return ""
    at = int(len(line.text) * _place(square, line)[0] / max(1.0, line.width))
    return line.text[max(0, at - 1) : at + 2]


def _may_be_letter(square: Square, label: Line, lines: Sequence[Line]) -> bool:
    return any(_is_in(square, line) for line in lines) and not has_tick_box(label.text)


def _is_character(square: Square, line: Line, boxes: Sequence[Square]) -> bool:
    """Many Chinese characters are square. In a line that shows no box, one must stand in a column of boxes."""
    letters = _letters_at(square, line)
    if not is_uncased(letters) or has_tick_box(letters):
        return False
    in_column = any(abs(_place(square, line)[0] - _place(box, line)[0]) < square.side / 2 for box in boxes)
    return not in_column and (not has_tick_box(line.text) or any(x in _RULES.square_characters for x in letters))


def _glyph(square: Square) -> str:
    return TICKED[0] if square.is_ticked else UNTICKED[0]


def _with_boxes(line: Line, squares: list[Square]) -> Line:
    """Each goes into the break between words that is nearest to where it stands."""
    if not squares:
        return line
    words = re.sub("([：？])", r"\1 ", _GLYPH.sub(" ", line.text)).split()
    padding, widths = _RULES.padding * line.height, [sum(map(_width, word)) + 0.5 for word in words]
    unit = max(1.0, line.width - sum(one.side + padding for one in squares) - 2 * padding) / max(1, sum(widths))
    places, passed, confidence = [], padding, line.confidence
    for one in sorted(squares, key=lambda one: _place(one, line)[0]):
        start = _place(one, line)[0] - (one.side + padding) / 2 - passed
        misses = sorted((abs(unit * sum(widths[:at]) - start), at) for at in range(len(words) + 1))
        if words and misses[0][0] > _RULES.clearly_nearer * misses[1][0]:
            confidence = 0.0
        places.append((misses[0][1], one))
        passed += one.side + padding
    for at, one in reversed(places):
        words.insert(at, _glyph(one))
    return replace(line, text=" ".join(words), confidence=confidence)


def _width(letter: str) -> float:
    """Roughly, beside an n."""
    if is_uncased(letter):
        return 1.8
    return 0.55 if letter in _RULES.narrow_letters else 1.2 if letter.isupper() or letter in "mw" else 1.0


def _as_line(square: Square, label: Line) -> Line:
    """As tall as its label, and turned like it."""
    (x, y), (right_x, right_y) = label.box[:2]
    cos, sin = (right_x - x) / max(1.0, label.width), (right_y - y) / max(1.0, label.width)
    corners = [(a * square.side / 2, b * label.height / 2) for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    box = tuple((round(square.x + a * cos - b * sin), round(square.y + a * sin + b * cos)) for a, b in corners)
    return Line(_glyph(square), 1.0, box)
