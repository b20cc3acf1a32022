"""Layout: a pure function from lines and their boxes to headings, paragraphs, rows and gaps. See docs/documents.md."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from statistics import median

from seesay.layout.blocks import Block
from seesay.layout.cells import find_cells
from seesay.layout.columns import find_regions
from seesay.layout.gaps import with_gaps
from seesay.layout.paragraphs import find_paragraphs
from seesay.layout.perspective import by_direction, flatten
from seesay.layout.rows import Placed, find_rows
from seesay.layout.tables import is_row, table_at
from seesay.readers.findings import Line


@lru_cache(maxsize=2)
def lay_out(lines: tuple[Line, ...]) -> tuple[Block, ...]:
    """The blocks, in reading order. Each line is in just one, and the order of `lines` does not matter.

    Wording and the result both ask for the same lines, so the last answers are kept.
    """
    pages = groupby(sorted(lines, key=lambda line: (line.page, line.box, line.text)), key=lambda line: line.page)
    return tuple(block for _, own in pages for block in _lay_out_page(list(own)))


def in_reading_order(lines: Sequence[Line]) -> list[Line]:
    return [line for block in lay_out(tuple(lines)) for line in block.lines]


def _lay_out_page(lines: list[Line]) -> Iterator[Block]:
    blocks: list[Block] = []
    for own, angle in by_direction(lines):
        page = flatten(own, angle)
        usual_height = median(item.height for item in page)
        blocks += [block for region in find_regions(page) for block in _blocks(region, usual_height)]
    return with_gaps(blocks)


def _blocks(region: list[Placed], usual_height: float) -> Iterator[Block]:
    rows, index, prose = find_cells(find_rows(region)), 0, list[Placed]()
    while index < len(rows):
        if is_row(rows[index]):
            table = table_at(rows, index)
            yield from [*find_paragraphs(prose, usual_height), *table]
            index, prose = index + len(table), []
        else:
            index, prose = index + 1, prose + rows[index][0]
    yield from find_paragraphs(prose, usual_height)
