"""From level lines to the rows of a table: cells that wrap, headings, and cells that are empty."""

from collections.abc import Iterator
from itertools import pairwise

from seesay.layout.blocks import Block, Cell
from seesay.layout.rows import Placed, Row, level_of, shared_width
from seesay.layout.rules import LAYOUT
from seesay.layout.text import begins_item, ends_sentence, has_tick_box, is_marker, is_uncased, runs_on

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
                found[-1] = sorted([*(c for c in found[-1] if c is not above), (above or []) + cell], key=_left)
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
        trails = _is_box(item) and not is_marker(text) and (at + 1 == len(gaps) or gap < gaps[at + 1])
        if is_broken or (gap < LAYOUT.rows.marker_gap and (leads or trails)):
            cells[-1].append(item)
        else:
            cells.append([item])
    return cells


def _is_box(item: Placed) -> bool:
    return len(item.line.text) == 1 and has_tick_box(item.line.text)


def _left(cell: Stack) -> float:
    return min(item.left for item in cell)


def _right(cell: Stack) -> float:
    return max(item.right for item in cell)


def _overlap(cell: Stack, other: Stack) -> float:
    return min(_right(cell), _right(other)) - max(_left(cell), _left(other))


def _above(row: Cells, cell: Stack) -> Stack | None:
    return next((other for other in row if _overlap(cell, other) > cell[0].height / 2), None)


def _wraps(row: Cells, cells: Cells, is_tight: bool) -> bool:
    """Whether `cells` hold further lines of `row`. It `is_tight` if they are closer to it than rows are here."""
    pairs = [(above[-1], cell[0]) for cell in cells if (above := _above(row, cell))]
    if len(row) + len(cells) == 2 or not pairs:
        return False
    if any(sum(_overlap(cell, other) > cell[0].height / 2 for other in row) > 1 for cell in cells):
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
    text = _cell(cell, None).text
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


def is_row(cells: Cells) -> bool:
    return len(cells) > 1 or any(has_tick_box(item.line.text) for item in cells[0])


def table_at(rows: list[Cells], start: int) -> list[Block]:
    """The table whose headings are `rows[start]`, or else that row alone."""
    header = rows[start]
    body = list(_body(header, rows[start + 1 :])) if _is_header(header) else []
    if not any(sum(map(bool, cells)) > 1 for cells, _ in body):
        return [_row(header, [None] * len(header))]
    # The corner above the rows' own names is often blank.
    if any(cells[0] for cells, _ in body):
        header = [[], *header]
    else:
        body = [(cells[1:], is_doubtful) for cells, is_doubtful in body]
    if len(header) < _RULES.least_headings:
        return [_row(rows[start], [None] * len(rows[start]))]
    headings = [_cell(cell, None) if cell else None for cell in header]
    sparse = not all(cell and not all(map(_is_box, cell)) for cells, _ in body for cell in cells)
    first = _row(header, [None] * len(header), is_header=True)
    return [first, *(_row(cells, headings, sparse=sparse, doubtful=is_doubtful) for cells, is_doubtful in body)]


def _is_header(row: Cells) -> bool:
    """Headings are words, times or years, and never amounts or the labels of a form."""
    return len(row) > 1 and all(_is_name(_cell(cell, None).text) for cell in row)


def _is_name(text: str) -> bool:
    if not 0 < len(text.split()) <= _RULES.heading_words or text.endswith((":", "：", ",")) or has_tick_box(text):
        return False
    is_time = len(text) in (4, 5) and text.replace(":", "").isdecimal() and (":" in text or text[:2] in ("19", "20"))
    return is_time or text[0].isalpha() or text.lower().endswith(("am", "pm")) or is_uncased(text) or text[0] in "%#"


def _body(header: Cells, rows: list[Cells]) -> Iterator[tuple[Cells, bool]]:
    """Each row that fits under the headings, with a place before the first; and whether a column had to be guessed."""
    columns, above = [list(cell) for cell in header], header
    for row, below in zip(rows, [*rows[1:], None], strict=False):
        gap = row[0][0].y - max(cell[-1].y for cell in above)
        places = [_column(cell, columns) for cell in row]
        indices = [index for index, _ in places]
        if gap > _RULES.row_gap * row[0][0].height or -1 in indices or len(set(indices)) < len(row):
            return
        # With nothing in the first column, words are more likely the rest of a cell than a row.
        if min(indices) > 1 and any(len(item.line.text.split()) > 2 for cell in row for item in cell):
            return
        # A name with no values is a row only in the midst of others.
        if len(row) == 1 and (below is None or len(below) == 1):
            return
        cells: Cells = [[] for _ in range(len(header) + 1)]
        for cell, (index, is_sure) in zip(row, places, strict=True):
            cells[index] = cell
            if index and is_sure:
                columns[index - 1] += cell
        yield cells, len(row) < len(header) and not all(is_sure for _, is_sure in places)
        above = row


def _column(cell: Stack, columns: Cells) -> tuple[int, bool]:
    """Its column from 1, or 0 if it is before them all, or -1 if it spans two; and whether that is sure."""
    under = [index for index, column in enumerate(columns, 1) if _overlap(cell, column) > cell[0].height / 4]
    if under:
        return (under[0] if len(under) == 1 else -1), True
    # Figures are often set to the right of a column whose heading is set to the left.
    before = sum(_left(column) < _left(cell) for column in columns)
    return before, before in (0, len(columns))


def _cell(cell: Stack, heading: Cell | None) -> Cell:
    return Cell(tuple(item.line for item in cell), heading)


def _row(
    cells: Cells, headings: list[Cell | None], is_header: bool = False, sparse: bool = False, doubtful: bool = False
) -> Block:
    doubtful = doubtful or any(item.doubtful for cell in cells for item in cell)
    return Block("row", tuple(map(_cell, cells, headings)), is_header, sparse, doubtful)
