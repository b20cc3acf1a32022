"""From level lines to the cells of a row, which may wrap."""

from itertools import pairwise

from seesay.layout.rows import Placed, Row, level_of, shared_width
from seesay.layout.rules import LAYOUT
from seesay.layout.text import begins_item, ends_sentence, has_tick_box, is_marker, is_uncased, run_together, runs_on

_RULES = LAYOUT.tables

# A cell's lines, and a row's cells.
Stack = list[Placed]
Cells = list[Stack]


def find_cells(rows: list[Row]) -> list[Cells]:
    """Each row's cells. The further lines of a cell join the row that it began in."""
    steps = [level_of(below) - level_of(row) for row, below in pairwise(rows)]
    found: list[Cells] = []
    for index, row in enumerate(rows):
        cells = _split(row)
        around = max(steps[max(0, index - 2) : index + 1], default=0.0)
        if index and _wraps(found[-1], cells, is_tight=steps[index - 1] < _RULES.tighter * around):
            for cell in cells:
                above = _above(found[-1], cell)
                found[-1] = sorted([*(c for c in found[-1] if c is not above), (above or []) + cell], key=left_of)
        else:
            found.append(cells)
    return found


def _split(row: Row) -> Cells:
    """The detector may break a line at a wide space. Figures stay apart however close they are."""
    gaps = [(item.left - before.right) / max(item.height, before.height) for before, item in pairwise(row)]
    cells = [[row[0]]]
    for at, (before, item) in enumerate(pairwise(row)):
        text, following, gap = before.line.text, item.line.text, gaps[at]
        is_broken = gap < LAYOUT.rows.word_gap and text[-1:].isalpha() and following[:1].islower()
        # A box goes with the nearer of its neighbours.
        leads = is_marker(text) and not is_marker(following) and (at == 0 or gap <= gaps[at - 1])
        trails = is_box(item) and not is_marker(text) and (at + 1 == len(gaps) or gap < gaps[at + 1])
        if is_broken or (gap < LAYOUT.rows.marker_gap and (leads or trails)):
            cells[-1].append(item)
        else:
            cells.append([item])
    return cells


def is_box(item: Placed) -> bool:
    return len(item.line.text) == 1 and has_tick_box(item.line.text)


def left_of(cell: Stack) -> float:
    return min(item.left for item in cell)


def _right(cell: Stack) -> float:
    return max(item.right for item in cell)


def overlap(cell: Stack, other: Stack) -> float:
    return min(_right(cell), _right(other)) - max(left_of(cell), left_of(other))


def text_of(cell: Stack) -> str:
    return run_together([item.line.text for item in cell if item.line.text])


def _above(row: Cells, cell: Stack) -> Stack | None:
    return next((other for other in row if overlap(cell, other) > cell[0].height / 2), None)


def _wraps(row: Cells, cells: Cells, is_tight: bool) -> bool:
    """Whether `cells` hold further lines of `row`. It `is_tight` if they are closer to it than rows are here."""
    pairs = [(above[-1], cell[0]) for cell in cells if (above := _above(row, cell))]
    if len(row) + len(cells) == 2 or not pairs:
        return False
    if any(sum(overlap(cell, other) > cell[0].height / 2 for other in row) > 1 for cell in cells):
        return False
    if not all(_may_wrap(above, item) for above, item in pairs):
        return False
    if len(pairs) < len(cells):
        # A cell of one line, centred beside one of several.
        return len(row) == 1 and _above(row, cells[0]) is None and all(_goes_on(*pair) for pair in pairs)
    going_on = [_goes_on(*pair) for pair in pairs]
    if is_tight or len(cells) < len(row):
        return any(going_on) if is_tight else all(going_on)
    is_lower = not any(cell[0].line.text[0].isupper() for cell in cells)
    return is_lower and going_on[-1] and _is_mid_sentence(row[-1])


def _is_mid_sentence(cell: Stack) -> bool:
    """Where cells begin with a capital, a line that has none is no new cell."""
    text = text_of(cell)
    return text[:1].isupper() and len(text.split()) >= LAYOUT.columns.least_words and not ends_sentence(text)


def _may_wrap(above: Placed, item: Placed) -> bool:
    is_close = item.y - above.y < _RULES.wrap_gap * max(item.height, above.height) and shared_width(above, item) > 0
    return is_close and all(map(_has_words, (above, item))) and not begins_item(item.line.text)


def _has_words(item: Placed) -> bool:
    return 2 * sum(map(str.isalpha, item.line.text)) >= max(1, len(item.line.text))


def _goes_on(above: Placed, item: Placed) -> bool:
    text = above.line.text
    if is_uncased(text):
        return len(text) >= LAYOUT.paragraphs.least_uncased and above.width > item.width - item.height / 2
    is_aside = item.line.text.startswith("(") and item.line.text.endswith(")")
    return (is_aside or runs_on(text, item.line.text)) and not ends_sentence(text)
