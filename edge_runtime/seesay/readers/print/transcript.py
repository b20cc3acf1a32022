"""A photo's finished lines, gathered a few at a time so that the first can be said early."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from seesay.readers.findings import Line, Print
from seesay.readers.print.boxes import Box, area, shared_area
from seesay.readers.print.checks import Checks
from seesay.readers.print.lookalikes import without_lookalikes
from seesay.readers.print.networks import Networks
from seesay.readers.print.page import Page
from seesay.readers.print.recognition import Recognised, Recogniser
from seesay.readers.print.rules import PRINT

_RULES = PRINT.passes


class Transcript:
    """It may be given one part of a page and then the whole, at another size. So it keeps places in the photo."""

    def __init__(self, networks: Networks, printed: Print) -> None:
        self._networks, self._printed = networks, printed
        self._is_print = printed.flat >= _RULES.screen
        self._lines: list[Line] = []
        self._done: list[Box] = []

    def read(
        self, page: Page, recogniser: Recogniser, boxes: Sequence[Box], later: Sequence[Box] = ()
    ) -> Iterator[Print]:
        """The lines so far, after each batch of those `boxes` that are new. `later` ones are left pending."""
        boxes = [box for box in boxes if _is_new(page.place(box), self._done, 0.5)]
        self._done += [page.place(box) for box in boxes]
        waiting = [page.place(box) for box in later]
        for start in range(0, len(boxes), _RULES.batch):
            batch = [recogniser.read(box) for box in boxes[start : start + _RULES.batch]]
            lines = [line for found in batch for line in self._checked(page, found, waiting)]
            self._lines += without_lookalikes(lines, self._lines)
            self._is_print |= any(found.stands_alone for found in batch)
            pending = tuple(Line("", 0.0, page.in_photo(box)) for box in [*boxes[start + _RULES.batch :], *later])
            if self._is_print and pending:
                yield replace(self._printed, lines=tuple(self._lines), pending=pending)

    def whole(self) -> Print:
        """In a photo, lines count only if one is plainly print."""
        lines = tuple(line for line in self._lines if self._is_print or (line.cause == "script" and not line.text))
        width, height = self._printed.size
        cover = sum(line.width * line.height for line in lines if line.text) / (width * height)
        return replace(self._printed, lines=lines, cover=cover)

    def _checked(self, page: Page, found: Recognised, waiting: list[Box]) -> list[Line]:
        """A box's lines, and the smudges beside it that no box has taken."""
        checks = Checks(self._networks, page, found)
        lines = checks.lines()
        for smudge in checks.smudges():
            if _is_new(page.place(smudge), self._done + waiting, 0.25):
                self._done.append(page.place(smudge))
                lines.append(Line("", 0.0, page.in_photo(smudge)))
        return lines


def _is_new(box: Box, others: Sequence[Box], most_shared: float) -> bool:
    return shared_area(box, others) < most_shared * area(box)
