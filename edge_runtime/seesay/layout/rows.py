"""Which lines of a flat page stand level with each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from seesay.layout.rules import LAYOUT
from seesay.readers.findings import Line

_RULES = LAYOUT.rows


@dataclass(frozen=True, eq=False)
class Placed:
    """A line on the page, once that is upright and flat. `y` is its middle. Which row it is in may be `doubtful`."""

    line: Line
    left: float
    right: float
    y: float
    height: float
    doubtful: bool = False

    @property
    def width(self) -> float:
        return self.right - self.left


Row = list[Placed]


def shared_width(one: Placed, other: Placed) -> float:
    """Negative if there is a gap between them."""
    return min(one.right, other.right) - max(one.left, other.left)


def level_of(row: Row) -> float:
    return fmean(item.y for item in row)


def find_rows(page: Sequence[Placed]) -> list[Row]:
    """From the top, each from the left. The most nearly level lines are joined first, and never one above another."""
    page = sorted(page, key=lambda item: (item.y, item.left))
    links = []
    for index, one in enumerate(page):
        for other in page[index + 1 :]:
            if other.y - one.y > one.height:
                break
            if (drop := (other.y - one.y) / min(one.height, other.height)) < _RULES.level:
                links.append((drop, one, other))
    row_of = {item: [item] for item in page}
    for _, one, other in sorted(links, key=lambda link: link[0]):
        row, other_row = row_of[one], row_of[other]
        if row is not other_row and all(_are_side_by_side(a, b) for a in row for b in other_row):
            row += other_row
            row_of.update(dict.fromkeys(other_row, row))
    rows = [sorted(row, key=lambda item: item.left) for item, row in row_of.items() if row[0] is item]
    return sorted(rows, key=level_of)


def _are_side_by_side(one: Placed, other: Placed) -> bool:
    height = min(one.height, other.height)
    is_clear = shared_width(one, other) < min(_RULES.overlap * height, min(one.width, other.width) / 2)
    return is_clear and abs(one.y - other.y) < max(one.height, other.height)
