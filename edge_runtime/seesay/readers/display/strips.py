"""A row of digits in the photo, the strip that is cut along it, and the characters that the network sees there."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from seesay.readers.display.rules import DISPLAY

Floats = NDArray[np.float32]
# Grey levels [height, width] to [columns, probabilities of characters and of marks, then a top and a bottom].
Network = Callable[[Floats], Floats]

_MARKS = len(DISPLAY.characters)
_WIDEST = 1200


@dataclass(frozen=True)
class Row:
    """Its middle, its `angle` clockwise in radians, and its digits' `height`. A `mirrored` one runs the other way."""

    x: float
    y: float
    angle: float
    length: float
    height: float
    mirrored: bool = False

    def at(self, along: float, down: float) -> tuple[float, float]:
        cos, sin, along = math.cos(self.angle), math.sin(self.angle), -along if self.mirrored else along
        return self.x + along * cos - down * sin, self.y + along * sin + down * cos

    def holds(self, other: "Row") -> bool:
        """Whether the other's middle is in it."""
        cos, sin, x, y = math.cos(self.angle), math.sin(self.angle), other.x - self.x, other.y - self.y
        return abs(x * cos + y * sin) < self.length / 2 and abs(y * cos - x * sin) < self.height / 2


@dataclass(frozen=True)
class Seen:
    """A character or a mark, placed from its row's middle. A mark is given even if its `chance` is slight."""

    text: str
    chance: float
    along: float
    top: float
    bottom: float


class Strips:
    """`image` is a photo of `size`, perhaps reduced. Rows are placed in the whole photo."""

    def __init__(self, image: Image.Image, size: tuple[int, int], network: Network) -> None:
        self.size, self._network, self._scale = size, network, max(image.size) / max(size)
        self._halved = [image.convert("L")]

    def see(self, row: Row, view: tuple[float, float]) -> tuple[list[Seen], list[Seen]]:
        """The characters and the marks, each from the left."""
        share, stretch = view
        down = row.height / (share * DISPLAY.strip_height)
        across = down / stretch
        width = DISPLAY.stride * max(8, math.ceil(min(_WIDEST, row.length / across) / DISPLAY.stride))
        output = self._network(self._cut(row, width, across, down))
        along = ((np.arange(len(output)) + 0.5) * DISPLAY.stride - width / 2) * across
        places = np.column_stack([along, (output[:, -2:] - 0.5) * DISPLAY.strip_height * down])
        characters = _peaks(output[:, :_MARKS], places, DISPLAY.characters, 0.4)
        return characters, _peaks(output[:, _MARKS:-2], places, DISPLAY.marks, 0.03)

    def _cut(self, row: Row, width: int, across: float, down: float) -> Floats:
        """Sampled twice as finely and then averaged, so that no thin segment is skipped."""
        level = max(0, math.floor(math.log2(self._scale * down / 1.5)))
        while len(self._halved) <= level:
            self._halved.append(self._halved[-1].reduce(2))
        pixels, scale = np.asarray(self._halved[level]), self._scale / 2**level
        left, top = -across * width / 2, -down * DISPLAY.strip_height / 2
        origin = np.array(row.at(left, top))
        steps = np.array([row.at(left + across / 2, top), row.at(left, top + down / 2)]) - origin
        return _sampled(pixels, scale * steps, scale * origin, width)


def _sampled(pixels: NDArray[np.uint8], steps: NDArray[np.float64], origin: NDArray[np.float64], width: int) -> Floats:
    move = np.column_stack([steps.T, origin + steps.sum(axis=0) / 2 - 0.5])
    size, flags = (2 * width, 2 * DISPLAY.strip_height), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    fine = cv2.warpAffine(pixels, move, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(cv2.resize(fine, (width, DISPLAY.strip_height), interpolation=cv2.INTER_AREA), np.float32)


def _peaks(chances: Floats, places: NDArray[np.float64], alphabet: str, least: float) -> list[Seen]:
    """One for each run of columns in which something is at least so likely."""
    found, present = [], 1 - chances[:, 0]
    for is_present, run in groupby(range(len(present)), key=(present >= least).tolist().__getitem__):
        if is_present:
            columns = list(run)
            best = 1 + int(chances[columns, 1:].sum(axis=0).argmax())
            place = np.average(places[columns], axis=0, weights=present[columns])
            found.append(Seen(alphabet[best], float(chances[columns, best].max()), *place.tolist()))
    return found
