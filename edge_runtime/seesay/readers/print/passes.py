"""One photo's print, in two passes: a coarse one, and a fine one if that is not enough."""

from dataclasses import replace

from seesay.photo.loading import DecodedPhoto
from seesay.readers.findings import Line, Print
from seesay.readers.print.boxes import Box, area, overlap, sides
from seesay.readers.print.networks import Networks
from seesay.readers.print.page import Page, flatness
from seesay.readers.print.recognition import Recognised, Recogniser
from seesay.readers.print.rules import PRINT

_RULES = PRINT.passes


class Passes:
    """`coarse` is known at once. It has no lines yet."""

    def __init__(self, networks: Networks, photo: DecodedPhoto) -> None:
        self._networks, self._size, self._image = networks, photo.size, photo.detail(PRINT.page.detail_side)
        self._page = page = Page.of(self._image, photo.size)
        self._recogniser = Recogniser(networks, page.pixels)
        self._zoom = min(1.0, _RULES.coarse_side / page.short_side)
        self._boxes = [box for box in page.detect(networks, self._zoom) if not self._is_false_positive(box)]
        cover = self._cover(self._boxes)
        self.coarse = Print(photo.size, None, cover, cover, flatness(self._image))

    def finish(self, thorough: bool) -> Print:
        """Unless `thorough`, a photo whose coarse pass saw only large print, or none, is taken to have no other."""
        found, quarters = None if thorough else self._from_coarse(), 0
        if found is None:
            found, quarters = self._from_fine()
        if self.coarse.flat < _RULES.screen and not any(one.stands_alone for one in found):
            found = []
        lines = [Line(one.text, round(min(one.chances), 3), self._page.in_photo(one.box, self._size)) for one in found]
        cover = self._cover([one.box for one in found])
        return replace(self.coarse, lines=tuple(lines), cover=cover, turned=-90 * quarters % 360)

    def _is_false_positive(self, box: Box) -> bool:
        """At so small a size the detector takes whole objects for a letter."""
        return self._cover([box]) > _RULES.huge and not self._recogniser.read(box).is_print

    def _from_coarse(self) -> list[Recognised] | None:
        """The lines, or None if it takes the fine pass to know them."""
        if self.coarse.flat >= _RULES.screen or len(self._boxes) >= _RULES.many_boxes:
            return None
        found = []
        for box in self._boxes:
            if (one := self._recogniser.read(box)).is_print:
                if not (one.is_certain and self._is_tall(box) and (one.box == box).all()):
                    return None
                found.append(one)
        return found if len(found) in (0, len(self._boxes)) else None

    def _from_fine(self) -> tuple[list[Recognised], int]:
        """The lines, and how they are turned. The detector does best on level print, so a turned page is stood up."""
        page, large = self._page, self._boxes
        zoom = min(2.0, max(1.0, _RULES.small_side / page.short_side), _RULES.fine_side / page.short_side)
        if large and all(self._is_tall(box, 2 * _RULES.tall) for box in large):
            zoom = min(zoom, 1.0)
        boxes = large if zoom == self._zoom else page.detect(self._networks, zoom)
        missed = [box for box in large if sum(overlap(box, other) for other in boxes) < area(box) / 2]
        if quarters := self._recogniser.turn(boxes + missed):
            boxes, large = (page.detect(self._networks, each, quarters) for each in (zoom, self._zoom))
        found = [one for one in map(self._recogniser.read, boxes) if one.is_print]
        for box in large:
            found = self._with_large(found, box)
        return found, quarters

    def _with_large(self, found: list[Recognised], box: Box) -> list[Recognised]:
        """Up close the detector breaks up or misses very large letters, which the coarse pass saw whole."""
        parts = [one for one in found if overlap(box, one.box) > min(area(box), area(one.box)) / 2]
        if parts and (not self._is_tall(box) or max(sides(parts[0].box)) > 0.85 * max(sides(box))):
            return found
        whole = self._recogniser.read(box)
        # At a cut, each of two parts may have read the same character.
        least = sum(one.evidence for one in parts) - max(0.3, len(parts) - 0.7)
        if whole.is_print and whole.evidence > least:
            return [one for one in found if one not in parts] + [whole]
        return found

    def _is_tall(self, box: Box, least: int = _RULES.tall) -> bool:
        return min(sides(box)) * self._zoom >= least

    def _cover(self, boxes: list[Box]) -> float:
        return sum(map(area, boxes)) / (self._size[0] * self._size[1] * self._page.scale**2)
