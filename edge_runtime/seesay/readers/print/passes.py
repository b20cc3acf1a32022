"""One photo's print, in passes: a coarse one, and finer ones if that is not enough."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import median

from PIL import ImageOps

from seesay.photo.loading import DecodedPhoto
from seesay.readers.findings import Line, Print
from seesay.readers.print.boxes import Box, area, cut_strip, overlap, sides
from seesay.readers.print.checks import Checks
from seesay.readers.print.ink import Ink
from seesay.readers.print.lookalikes import without_lookalikes
from seesay.readers.print.networks import Networks
from seesay.readers.print.page import Page, flatness
from seesay.readers.print.pieces import from_the_top, with_large, with_prices_whole, without_doubles
from seesay.readers.print.recognition import Recognised, Recogniser
from seesay.readers.print.rules import PRINT

_RULES = PRINT.passes


class Passes:
    """`coarse` is known at once. It has no lines yet."""

    def __init__(self, networks: Networks, photo: DecodedPhoto) -> None:
        self._networks, self._photo, self._mirrored = networks, photo, False
        self._open(PRINT.page.detail_side)
        self._large = [box for box in self._detect(_RULES.coarse_side) if not self._is_false_positive(box)]
        cover = self._page.cover(self._large)
        self.coarse = Print(photo.size, None, cover, cover, flatness(photo.detail(PRINT.page.detail_side)))

    def finish(self, thorough: bool) -> Iterator[Print]:
        """Unless `thorough`, a photo in which the coarse pass saw no print is taken to have none."""
        is_busy = self.coarse.flat >= _RULES.screen or len(self._large) >= _RULES.many_boxes
        if thorough or is_busy or any(self._recogniser.read(box).is_print for box in self._large):
            yield from self._read(*self._find(thorough))
        else:
            yield replace(self.coarse, lines=(), cover=0.0)

    def _open(self, side: int) -> None:
        image = self._photo.detail(side)
        self._page = Page.of(ImageOps.mirror(image) if self._mirrored else image, self._photo.size)
        self._recogniser = Recogniser(self._networks, self._page.pixels)

    def _detect(self, side: float, quarters: int = 0) -> list[Box]:
        return self._page.detect(self._networks, min(1.0, side / self._page.short_side), quarters)

    def _is_false_positive(self, box: Box) -> bool:
        """At so small a size the detector takes whole objects for a letter."""
        is_letter = max(sides(box)) < _RULES.letter_shape * min(sides(box))
        return is_letter and self._page.cover([box]) > _RULES.huge and not self._recogniser.read(box).is_print

    def _find(self, thorough: bool) -> tuple[list[Box], int]:
        """A box for each line, and how they are turned. The detector does best on level print, so it is stood up."""
        large, zoom, short_side = self._large, self._fine_zoom(thorough), self._page.short_side
        boxes = large if zoom == 1 and short_side <= _RULES.coarse_side else self._page.detect(self._networks, zoom)
        missed = [box for box in large if sum(overlap(box, other) for other in boxes) < area(box) / 2]
        quarters = self._recogniser.turn(boxes + missed)
        if quarters % 2 == 0 and self._recogniser.is_mirrored(boxes + missed):
            self._mirrored, quarters = True, 0
            self._open(PRINT.page.detail_side)
        if quarters or self._mirrored:
            boxes, large = self._page.detect(self._networks, zoom, quarters), self._detect(_RULES.coarse_side, quarters)
        if (closer := self._small_print(boxes, zoom, quarters)) is not None:
            return without_doubles(closer, self._recogniser), quarters
        boxes = with_large(without_doubles(boxes, self._recogniser), large, self._tall(), self._recogniser)
        if thorough and (joined := self._dot_matrix(boxes, quarters)):
            return joined, quarters
        return with_prices_whole(boxes, self._recogniser), quarters

    def _fine_zoom(self, thorough: bool) -> float:
        """Large print is not enlarged, and a description looks at it only closely enough to see a small line by it."""
        short_side, least = self._page.short_side, min((min(sides(box)) for box in self._large), default=0)
        side = _RULES.fine_side if thorough or least < self._tall() else _RULES.small_side
        return min(
            1.0 if least >= 2 * self._tall() else 2.0, max(1.0, _RULES.small_side / short_side), side / short_side
        )

    def _tall(self) -> float:
        return _RULES.tall * max(1.0, self._page.short_side / _RULES.coarse_side)

    def _small_print(self, boxes: list[Box], zoom: float, quarters: int) -> list[Box] | None:
        """The lines found again from closer, if they were small at `zoom` and the photo has more to show."""
        if len(boxes) < _RULES.many_boxes:
            return None
        height, seen = zoom * median(min(sides(box)) for box in boxes), zoom * self._page.short_side
        side = min(seen * _RULES.enlarged / height, 2 * min(self._photo.size))
        if height >= _RULES.small or side < _RULES.worth_enlarging * seen:
            return None
        self._open(max(PRINT.page.detail_side, round(side)))
        return self._page.detect(self._networks, side / self._page.short_side, quarters)

    def _dot_matrix(self, boxes: list[Box], quarters: int) -> list[Box] | None:
        """Up close, print made of dots is missed or broken up. Its dots are joined, if it then reads better."""
        if len(boxes) > _RULES.most_dotted:
            return None
        found = [one for one in map(self._recogniser.read, boxes) if one.is_print]
        if any(one.is_certain for one in found) and not any(self._is_dotted(one.box, one) for one in found):
            return None
        for side in _RULES.far_sides:
            page = self._page.with_dots_joined(side)
            recogniser = Recogniser(self._networks, page.pixels)
            again = list(map(recogniser.read, page.detect(self._networks, side / page.short_side, quarters)))
            sure = [one for one in again if one.is_certain]
            is_better = sum(one.evidence for one in sure) > sum(one.evidence for one in found) - 1
            if is_better and any(self._is_dotted(one.box * (self._page.scale / page.scale), one) for one in sure):
                self._page, self._recogniser = page, recogniser
                return [one.box for one in again]
        return None

    def _is_dotted(self, box: Box, found: Recognised) -> bool:
        return len(Ink(cut_strip(self._page.pixels, box, PRINT.ink.height)).blobs) >= _RULES.dots * len(found.chances)

    def _read(self, boxes: list[Box], quarters: int) -> Iterator[Print]:
        """The lines so far, after each batch. In a photo, they count only once one is plainly print."""
        page, boxes = self._page, from_the_top(boxes, quarters)
        printed = replace(self.coarse, turned=-90 * quarters % 360, mirrored=self._mirrored)
        is_print, taken = self.coarse.flat >= _RULES.screen, list(boxes)
        lines: list[Line] = []
        for start in range(0, len(boxes), _RULES.batch):
            batch, rest = boxes[start : start + _RULES.batch], boxes[start + _RULES.batch :]
            lines += without_lookalikes([line for box in batch for line in self._lines(box, taken)])
            is_print |= any(self._recogniser.read(box).stands_alone for box in batch)
            if is_print and rest:
                pending = tuple(Line("", 0.0, page.in_photo(box)) for box in rest)
                yield replace(printed, lines=tuple(lines), pending=pending)
        if not is_print:
            lines = [line for line in lines if line.cause == "script" and not line.text]
        cover = sum(line.width * line.height for line in lines if line.text) / (page.size[0] * page.size[1])
        yield replace(printed, lines=tuple(lines), cover=cover)

    def _lines(self, box: Box, taken: list[Box]) -> list[Line]:
        """A box's lines, and the smudges beside it that no box has `taken` yet."""
        checks = Checks(self._networks, self._page, self._recogniser.read(box))
        lines = checks.lines()
        for smudge in checks.smudges():
            if sum(overlap(smudge, other) for other in taken) < area(smudge) / 4:
                taken.append(smudge)
                lines.append(Line("", 0.0, self._page.in_photo(smudge)))
        return lines
