"""Print that could not be read. A run of it is one block, with the scraps that were made out in it."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from seesay.layout.blocks import Block, Cell
from seesay.layout.rules import LAYOUT
from seesay.readers.findings import Line
from seesay.readers.print.rules import PRINT

_OF_USE = re.compile(LAYOUT.of_use)


def with_gaps(blocks: Sequence[Block]) -> Iterator[Block]:
    for are_scraps, own in groupby(blocks, key=_is_scraps):
        run = list(own)
        lines = tuple(line for block in run for line in block.lines)
        if are_scraps and not all(line.text for line in lines):
            yield Block("unread", (Cell(lines),))
        else:
            yield from run


def _is_scraps(block: Block) -> bool:
    """A lone character means nothing if the rest of its row is unread."""
    is_whole = all(line.text for line in block.lines)
    return all(_is_scrap(line) or (len(line.text) == 1 and not is_whole) for line in block.lines)


def _is_scrap(line: Line) -> bool:
    return not line.text or (line.confidence < PRINT.wording.sure and not _OF_USE.search(line.text))
