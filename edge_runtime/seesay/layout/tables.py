"""Rows under headings, where each cell has its column even if others are empty."""

from collections.abc import Iterator

from seesay.layout.blocks import Block, Cell
from seesay.layout.cells import Cells, Stack, is_box, left_of, overlap, text_of
from seesay.layout.rules import LAYOUT
from seesay.layout.text import has_tick_box, is_uncased

_RULES = LAYOUT.tables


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
    sparse = not all(cell and not all(map(is_box, cell)) for cells, _ in body for cell in cells)
    first = _row(header, [None] * len(header), is_header=True)
    return [first, *(_row(cells, headings, sparse=sparse, doubtful=is_doubtful) for cells, is_doubtful in body)]


def _is_header(row: Cells) -> bool:
    """Headings are words, times or years, and never amounts or the labels of a form."""
    return len(row) > 1 and all(_is_name(text_of(cell)) for cell in row)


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
                own = columns[index - 1] + cell
                columns[index - 1] = [min(own, key=lambda item: item.left), max(own, key=lambda item: item.right)]
        yield cells, len(row) < len(header) and not all(is_sure for _, is_sure in places)
        above = row


def _column(cell: Stack, columns: Cells) -> tuple[int, bool]:
    """Its column from 1, or 0 if it is before them all, or -1 if it spans two; and whether that is sure."""
    under = [index for index, column in enumerate(columns, 1) if overlap(cell, column) > cell[0].height / 4]
    if under:
        return (under[0] if len(under) == 1 else -1), True
    # Figures are often set to the right of a column whose heading is set to the left.
    before = sum(left_of(column) < left_of(cell) for column in columns)
    return before, before in (0, len(columns))


def _cell(cell: Stack, heading: Cell | None) -> Cell:
    return Cell(tuple(item.line for item in cell), heading)


def _row(
    cells: Cells, headings: list[Cell | None], is_header: bool = False, sparse: bool = False, doubtful: bool = False
) -> Block:
    doubtful = doubtful or any(item.doubtful for cell in cells for item in cell)
    return Block("row", tuple(map(_cell, cells, headings)), is_header, sparse, doubtful)
