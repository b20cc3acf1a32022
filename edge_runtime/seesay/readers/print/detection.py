"""The detector's look at a page, in tiles, from the top."""

import math

import numpy as np

from seesay.readers.print.boxes import Box, find_boxes, resized
from seesay.readers.print.networks import Networks, Pixels
from seesay.readers.print.rules import PRINT

_RULES = PRINT.detection


class Detection:
    """Of `pixels` at `zoom`, whose print is turned clockwise by so many quarters. No tile is looked at twice."""

    def __init__(self, networks: Networks, pixels: Pixels, zoom: float, quarters: int = 0) -> None:
        height, width = pixels.shape[:2]
        zoom = min(zoom, math.sqrt(_RULES.most_pixels / (width * height)))
        size = np.maximum(1, np.round([zoom * width, zoom * height])).astype(int)
        self._networks, self._quarters, self._scale = networks, quarters, (width, height) / size
        self._upright = np.rot90(resized(pixels, *size.tolist()), quarters)
        self._found = np.zeros(self._upright.shape[:2], np.uint8)
        self._rows = _tiles(len(self._found))

    def top(self) -> tuple[list[Box], float] | None:
        """The lines in the first row of tiles, and how far down that goes. None if it is the only row."""
        if len(self._rows) < 2:
            return None
        rows, own = self._rows.pop(0)
        self._look(rows, own)
        return self._in_page(find_boxes(self._found[own])), float(own.stop * self._scale[1])

    def boxes(self) -> list[Box]:
        while self._rows:
            self._look(*self._rows.pop(0))
        return self._in_page(find_boxes(self._found))

    def _look(self, rows: slice, own_rows: slice) -> None:
        for columns, own_columns in _tiles(len(self._found[0])):
            tile = self._upright[rows, columns]
            if int(tile.max()) - int(tile.min()) > _RULES.blank:
                likelihood = self._networks.likelihood(tile)
                self._found[rows, columns][own_rows, own_columns] = likelihood[own_rows, own_columns]

    def _in_page(self, boxes: list[Box]) -> list[Box]:
        for step in range(self._quarters):
            boxes = [np.stack([self._found.shape[step % 2] - 1 - box[:, 1], box[:, 0]], axis=1) for box in boxes]
        return [((box + 0.5) * self._scale - 0.5).astype(np.float32) for box in boxes]


def _tiles(length: int) -> list[tuple[slice, slice]]:
    """Each tile's span of a side, and the part of the tile that it answers for."""
    count = max(1, -(-(length - 2 * _RULES.tile_margin) // (_RULES.tile - 2 * _RULES.tile_margin)))
    cuts = [length * index // count for index in range(count + 1)]
    starts = [max(0, cut - _RULES.tile_margin) for cut in cuts]
    return [
        (slice(start, stop + _RULES.tile_margin), slice(cut - start, stop - start))
        for start, cut, stop in zip(starts, cuts, cuts[1:], strict=False)
    ]
