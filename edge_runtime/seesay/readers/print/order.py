"""Reading order, from the lines' boxes alone: rows from the top, but a column of prose to its end before the next."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from seesay.readers.findings import Line
from seesay.readers.print.rules import PRINT

_RULES = PRINT.order


@dataclass(frozen=True)
class _Placed:
    """A line on the page, once that is upright and straight. `x` and `y` are its middle."""

    line: Line
    x: float
    y: float

    @property
    def left(self) -> float:
        return self.x - self.line.width / 2

    @property
    def right(self) -> float:
        return self.x + self.line.width / 2


def in_reading_order(lines: Sequence[Line]) -> list[Line]:
    """A box begins at its print's own top left, so the boxes also tell how the page is turned and skewed."""
    # Squaring the widths lets long lines, whose slope is surest, decide.
    east = sum((line.box[1][0] - line.box[0][0]) * line.width for line in lines)
    south = sum((line.box[1][1] - line.box[0][1]) * line.width for line in lines)
    slope = math.atan2(south, east)
    cos, sin = math.cos(slope), math.sin(slope)
    placed = [_Placed(line, x * cos + y * sin, y * cos - x * sin) for line in lines for x, y in [line.middle]]
    return [item.line for item in _ordered(sorted(placed, key=lambda item: item.y))]


def _ordered(page: list[_Placed]) -> list[_Placed]:
    """`page` is sorted from the top."""
    ordered, done, index = [], 0, 0
    while index < len(page):
        gutter = page[index].left - page[index].line.height / 2
        start, stop = _clear_run(page, index, done, gutter)
        left = [item for item in page[start:stop] if item.x < gutter]
        right = [item for item in page[start:stop] if item.x >= gutter]
        if _are_columns(left, right):
            ordered += _by_rows(page[done:start]) + _ordered(left) + _ordered(right)
            done = index = stop
        else:
            index += 1
    return ordered + _by_rows(page[done:])


def _clear_run(page: list[_Placed], index: int, first: int, gutter: float) -> tuple[int, int]:
    """The lines around `index` that leave the gutter clear. A heading across both columns ends them."""
    start, stop = index, index + 1
    while start > first and not page[start - 1].left < gutter < page[start - 1].right:
        start -= 1
    while stop < len(page) and not page[stop].left < gutter < page[stop].right:
        stop += 1
    return start, stop


def _are_columns(left: list[_Placed], right: list[_Placed]) -> bool:
    """A table is no pair of columns: a price or a dose must stay beside its name."""
    if min(len(left), len(right)) < _RULES.least_rows or left[0].y > right[-1].y or right[0].y > left[-1].y:
        return False
    numbered = sum(any(map(str.isdecimal, item.line.text)) for item in right) > len(right) / 2
    return all(_is_prose(side, _RULES.prose_width * (2 if numbered else 1)) for side in (left, right))


def _is_prose(column: list[_Placed], least_width: float) -> bool:
    height = median(item.line.height for item in column)
    filled = len(column) * height >= _RULES.least_fill * (column[-1].y - column[0].y + height)
    return filled and median(item.line.width for item in column) >= least_width * height


def _by_rows(page: list[_Placed]) -> list[_Placed]:
    rows: list[list[_Placed]] = []
    for item in page:
        if rows and item.y - rows[-1][0].y < min(item.line.height, rows[-1][0].line.height) / 2:
            rows[-1].append(item)
        else:
            rows.append([item])
    return [item for row in rows for item in sorted(row, key=lambda item: item.x)]
