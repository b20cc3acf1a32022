"""One photo's print, in passes: a coarse one, and finer ones if that is not enough."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import median

from PIL import ImageOps

from seesay.photo.loading import DecodedPhoto
from seesay.readers.findings import Print
from seesay.readers.print.boxes import Box, area, cut_strip, shared_area, sides
from seesay.readers.print.detection import Detection
from seesay.readers.print.ink import Ink
from seesay.readers.print.networks import Networks
from seesay.readers.print.page import Page, flatness
from seesay.readers.print.pieces import from_the_top, with_large, with_prices_whole, without_doubles
from seesay.readers.print.recognition import Recognised, Recogniser
from seesay.readers.print.rules import PRINT
from seesay.readers.print.transcript import Transcript

_RULES = PRINT.passes


class Passes:
    """`coarse` is known at once. It has no lines yet."""

    def __init__(self, networks: Networks, photo: DecodedPhoto) -> None:
        self._networks, self._photo, self._mirrored = networks, photo, False
        self._open(PRINT.page.detail_side)
        self._large = [box for box in self._detect_large() if not self._is_false_positive(box)]
        cover = self._page.cover(self._large)
        self.coarse = Print(photo.size, None, cover, cover, flatness(photo.detail(PRINT.page.detail_side)))

    def finish(self, thorough: bool) -> Iterator[Print]:
        """Unless `thorough`, a photo in which the coarse pass saw no print is taken to have none."""
        is_busy = self.coarse.flat >= _RULES.screen or len(self._large) >= _RULES.many_boxes
        if not (thorough or is_busy or any(self._recogniser.read(box).is_print for box in self._large)):
            yield replace(self.coarse, lines=(), cover=0.0)
            return
        zoom = self._fine_zoom(thorough)
        fine = Detection(self._networks, self._page.pixels, zoom)
        if thorough and (top := self._top(fine, zoom)):
            transcript = Transcript(self._networks, self.coarse)
            yield from transcript.read(self._page, self._recogniser, *top)
            boxes, quarters = fine.boxes(), 0
        else:
            boxes, quarters = self._stood_up(fine, zoom)
            printed = replace(self.coarse, turned=-90 * quarters % 360, mirrored=self._mirrored)
            transcript = Transcript(self._networks, printed)
        boxes = from_the_top(self._one_for_each_line(boxes, zoom, quarters, thorough), quarters)
        yield from transcript.read(self._page, self._recogniser, boxes)
        yield transcript.whole()

    def _open(self, side: int) -> None:
        image = self._photo.detail(side)
        self._page = Page.of(ImageOps.mirror(image) if self._mirrored else image, self._photo.size)
        self._recogniser = Recogniser(self._networks, self._page.pixels)

    def _detect(self, zoom: float, quarters: int = 0) -> list[Box]:
        return Detection(self._networks, self._page.pixels, zoom, quarters).boxes()

    def _detect_large(self, quarters: int = 0) -> list[Box]:
        return self._detect(min(1.0, _RULES.coarse_side / self._page.short_side), quarters)

    def _is_false_positive(self, box: Box) -> bool:
        """At so small a size the detector takes whole objects for a letter."""
        is_letter = max(sides(box)) < _RULES.letter_shape * min(sides(box))
        return is_letter and self._page.cover([box]) > _RULES.huge and not self._recogniser.read(box).is_print

    def _top(self, fine: Detection, zoom: float) -> tuple[list[Box], list[Box]] | None:
        """The lines at the top of a long, upright page, to read before the rest is looked at, and those below them."""
        if len(self._large) < _RULES.many_boxes or not (seen := fine.top()):
            return None
        boxes, foot = seen

        def is_above(box: Box) -> bool:
            return bool(box[:, 1].max() + min(sides(box)) < foot)

        top = from_the_top([box for box in boxes if is_above(box)], 0)
        if self._side_for_small_print(boxes, zoom) or not self._recogniser.are_upright(top):
            return None
        top = self._whole(top, [box for box in self._large if is_above(box)])
        below = [box for box in self._large if not is_above(box) and shared_area(box, boxes) < area(box) / 2]
        later = below + [box for box in boxes if not is_above(box)]
        return from_the_top(with_prices_whole(top, self._tall(), self._recogniser), 0), later

    def _stood_up(self, fine: Detection, zoom: float) -> tuple[list[Box], int]:
        """The fine pass's boxes, and how they are turned. The detector does best on level print, so it is stood up."""
        boxes = self._large if zoom == 1 and self._page.short_side <= _RULES.coarse_side else fine.boxes()
        voters = boxes + [box for box in self._large if shared_area(box, boxes) < area(box) / 2]
        quarters = self._recogniser.turn(voters)
        if quarters % 2 == 0 and self._recogniser.is_mirrored(voters):
            self._mirrored, quarters = True, 0
            self._open(PRINT.page.detail_side)
        if quarters or self._mirrored:
            boxes, self._large = self._detect(zoom, quarters), self._detect_large(quarters)
        return boxes, quarters

    def _one_for_each_line(self, boxes: list[Box], zoom: float, quarters: int, thorough: bool) -> list[Box]:
        if side := self._side_for_small_print(boxes, zoom):
            self._open(max(PRINT.page.detail_side, round(side)))
            return without_doubles(self._detect(side / self._page.short_side, quarters), self._recogniser)
        boxes = self._whole(boxes, self._large)
        if thorough and (joined := self._dot_matrix(boxes, quarters)):
            return joined
        return with_prices_whole(boxes, self._tall(), self._recogniser)

    def _whole(self, boxes: list[Box], large: list[Box]) -> list[Box]:
        return with_large(without_doubles(boxes, self._recogniser), large, self._tall(), self._recogniser)

    def _fine_zoom(self, thorough: bool) -> float:
        """Large print is not enlarged, and a description looks at it only closely enough to see a small line by it."""
        short_side, least = self._page.short_side, min((min(sides(box)) for box in self._large), default=0)
        side = _RULES.fine_side if thorough or least < self._tall() else _RULES.small_side
        return min(
            1.0 if least >= 2 * self._tall() else 2.0, max(1.0, _RULES.small_side / short_side), side / short_side
        )

    def _tall(self) -> float:
        return _RULES.tall * max(1.0, self._page.short_side / _RULES.coarse_side)

    def _side_for_small_print(self, boxes: list[Box], zoom: float) -> float | None:
        """The size to look again at, if the lines were small at `zoom` and the photo has more to show."""
        if len(boxes) < _RULES.many_boxes:
            return None
        height, seen = zoom * median(min(sides(box)) for box in boxes), zoom * self._page.short_side
        side = min(seen * _RULES.enlarged / height, 2 * min(self._photo.size))
        return None if height >= _RULES.small or side < _RULES.worth_enlarging * seen else side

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
            detection = Detection(self._networks, page.pixels, side / page.short_side, quarters)
            again = list(map(recogniser.read, detection.boxes()))
            sure = [one for one in again if one.is_certain]
            is_better = sum(one.evidence for one in sure) > sum(one.evidence for one in found) - 1
            scale = self._page.scale / page.scale
            if is_better and any(not found or self._is_dotted(one.box * scale, one) for one in sure):
                self._page, self._recogniser = page, recogniser
                return [one.box for one in again]
        return None

    def _is_dotted(self, box: Box, found: Recognised) -> bool:
        return len(Ink(cut_strip(self._page.pixels, box, PRINT.ink.height)).blobs) >= _RULES.dots * len(found.chances)
