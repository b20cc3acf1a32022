"""Columns of prose, which are read one after the other, told from those of a table, which is read across."""

from itertools import pairwise
from statistics import median

from seesay.layout.perspective import is_square
from seesay.layout.rows import Placed, find_rows
from seesay.layout.rules import LAYOUT
from seesay.layout.text import is_uncased, runs_on

_RULES = LAYOUT.columns


def find_regions(page: list[Placed]) -> list[list[Placed]]:
    """The parts of a page in reading order, each to be read from its top. `page` is sorted from the top."""
    regions, done, index = [], 0, 0
    # The lines of one column ask about the same gutter, and a large table has thousands.
    tried, tried_until = set[tuple[int, int, int]](), dict[float, int]()
    while index < len(page):
        gutter = page[index].left - _RULES.ragged * page[index].height
        if index < tried_until.get(gutter, 0):
            index += 1
            continue
        start, stop = _clear_run(page, index, done, gutter)
        tried_until[gutter] = stop
        left = [item for item in page[start:stop] if item.left < gutter]
        right = [item for item in page[start:stop] if item.left >= gutter]
        if (start, stop, len(left)) not in tried and _are_columns(left, right):
            regions += [page[done:start], *find_regions(left), *find_regions(right)]
            done = index = stop
        else:
            tried.add((start, stop, len(left)))
            index += 1
    return [region for region in [*regions, page[done:]] if region]


def _clear_run(page: list[Placed], index: int, first: int, gutter: float) -> tuple[int, int]:
    """The lines around `index` that leave the gutter clear. A heading across both columns ends them."""

    def is_clear(item: Placed) -> bool:
        return not item.left < gutter < item.right - item.height

    start, stop = index, index + 1
    while start > first and is_clear(page[start - 1]):
        start -= 1
    while stop < len(page) and is_clear(page[stop]):
        stop += 1
    # A short heading under the columns stands nearer to what it heads.
    if index + 1 < stop < len(page):
        above, last, below = (item.y for item in page[stop - 2 : stop + 1])
        stop -= below - last < _RULES.nearer * (last - above)
    return start, stop


def _are_columns(left: list[Placed], right: list[Placed]) -> bool:
    """In doubt it is a table. Prose that is read across is plainly nonsense, but a table read down misleads."""
    if min(len(left), len(right)) < _RULES.least_lines or left[0].y > right[-1].y or right[0].y > left[-1].y:
        return False
    if _are_out_of_step(left, right):
        return True
    prose = [_is_prose(left), _is_prose(right)]
    if all(prose) or not any(prose):
        return all(prose) and not _are_wrapped_cells(left, right)
    other = set(right if prose[0] else left)
    alone = sum(len(row) for row in find_rows(left + right) if other.issuperset(row))
    return alone >= _RULES.unpaired * len(other) and _is_filled(right if prose[0] else left)


def _are_out_of_step(left: list[Placed], right: list[Placed]) -> bool:
    """Two wide panels whose lines are level only by chance, as in a leaflet. A photo's boxes are too rough to tell."""
    fewer, more = sorted([left, right], key=len)
    if len(fewer) < _RULES.least_in_panel or not is_square([item.line for item in left + right]):
        return False
    height = median(item.height for item in fewer)
    if any(max(x.right for x in side) - min(x.left for x in side) < _RULES.wide * height for side in (left, right)):
        return False
    level = sum(any(abs(item.y - other.y) < _RULES.in_step * height for other in more) for item in fewer)
    return level < _RULES.most_in_step * len(fewer)


def _is_filled(column: list[Placed]) -> bool:
    height = median(item.height for item in column)
    return len(column) * height >= _RULES.least_fill * (column[-1].y - column[0].y + height)


def _is_prose(column: list[Placed]) -> bool:
    """Its lines fill their width, and its sentences run from line to line."""
    height, width = median(item.height for item in column), median(item.width for item in column)
    if width < _RULES.least_width * height or not _is_filled(column):
        return False
    # Further columns may stand beside it, so only the lines under each other are compared.
    edge = min(item.right for item in column if item.width >= width)
    steps = list(pairwise(item for item in column if item.left < edge))
    running = sum(a.width >= _RULES.full * width and _wraps(a, b, width >= _RULES.wide * height) for a, b in steps)
    return bool(steps) and running >= _RULES.least_running * len(steps)


def _wraps(item: Placed, below: Placed, is_wide: bool) -> bool:
    text = item.line.text
    if is_uncased(text):
        return is_wide or (abs(item.width - below.width) < item.height / 2 and len(text) > 2 * _RULES.least_words + 2)
    return len(text.split()) >= _RULES.least_words and (is_wide or runs_on(text, below.line.text))


def _are_wrapped_cells(left: list[Placed], right: list[Placed]) -> bool:
    """Whether both sides begin anew at the same heights, again and again, as the rows of a table do."""
    starts = [[b for a, b in pairwise(side) if _begins_anew(a, b)] for side in (left, right)]
    shared = sum(any(abs(one.y - other.y) < one.height / 2 for other in starts[1]) for one in starts[0])
    return shared > 0 and shared == max(map(len, starts)) and len(left) <= (shared + 1) * _RULES.least_lines


def _begins_anew(item: Placed, below: Placed) -> bool:
    return below.line.text[:1].isupper() or below.y - item.y > LAYOUT.paragraphs.line_gap * item.height
