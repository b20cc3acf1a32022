"""What layout gives: a page's lines, grouped as a person would read them."""

from dataclasses import dataclass
from typing import Literal

from seesay.layout.text import run_together
from seesay.readers.findings import Line

BlockKind = Literal["heading", "paragraph", "row", "unread"]


@dataclass(frozen=True)
class Cell:
    """Lines that are read as one text. `heading` is the cell at the top of its column, if the table has headings."""

    lines: tuple[Line, ...] = ()
    heading: "Cell | None" = None

    @property
    def text(self) -> str:
        return run_together([line.text for line in self.lines if line.text])


@dataclass(frozen=True)
class Block:
    """A row has its cells from the left, and any other block has one. Under headings, an empty cell keeps its place.

    A row is `doubtful` if its cells might belong to other rows or columns. It is `sparse` if its table has empty cells
    or bare tick boxes, so that a value needs its heading.
    """

    kind: BlockKind
    cells: tuple[Cell, ...]
    is_header: bool = False
    sparse: bool = False
    doubtful: bool = False

    @property
    def lines(self) -> tuple[Line, ...]:
        return tuple(line for cell in self.cells for line in cell.lines)

    @property
    def text(self) -> str:
        """The print alone. Wording adds headings and marks of doubt."""
        return " ".join(filter(None, (cell.text for cell in self.cells)))

    @property
    def page(self) -> int:
        return self.lines[0].page
