"""A photo made ready for the detector: of bounded size, with pale print darkened, and with a margin."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image

from seesay.readers.print.boxes import Box, area, resized
from seesay.readers.print.networks import Pixels
from seesay.readers.print.rules import PRINT

_RULES = PRINT.page


@dataclass(frozen=True)
class Page:
    """`pixels` are those of a photo of `size`, times `scale`, inside a `margin`."""

    pixels: Pixels
    size: tuple[int, int]
    scale: float
    margin: float

    @classmethod
    def of(cls, image: Image.Image, size: tuple[int, int]) -> "Page":
        """`image` is a photo of `size`, perhaps reduced."""
        if image.width * image.height > _RULES.most_pixels:
            image = image.reduce(math.ceil(math.sqrt(image.width * image.height / _RULES.most_pixels)))
        pixels, margin = np.asarray(_with_contrast(image)), _RULES.margin if min(image.size) < _RULES.narrow_side else 0
        if margin:
            rim = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
            framed = np.full((image.height + 2 * margin, image.width + 2 * margin, 3), np.median(rim, 0), np.uint8)
            framed[margin:-margin, margin:-margin] = pixels
            pixels = framed
        return cls(pixels, size, max(image.size) / max(size), margin)

    @property
    def short_side(self) -> int:
        return int(min(self.pixels.shape[:2]))

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """The photo's own left, top, right and bottom."""
        height, width = self.pixels.shape[:2]
        return self.margin, self.margin, width - self.margin, height - self.margin

    def with_dots_joined(self, side: int) -> "Page":
        """Dark marks are spread and softened, by about two pixels of a picture whose shorter side is `side`."""
        zoom = min(1.0, _RULES.dot_detail * side / self.short_side)
        height, width = (max(1, round(zoom * length)) for length in self.pixels.shape[:2])
        reach = int(_RULES.dot_spread * min(width, height) / side) | 1
        spread = cv2.erode(resized(self.pixels, width, height), np.ones((reach, reach), np.uint8))
        pixels = cv2.GaussianBlur(spread, (reach, reach), 0).astype(np.uint8)
        return Page(pixels, self.size, zoom * self.scale, zoom * self.margin)

    def cover(self, boxes: list[Box]) -> float:
        return sum(map(area, boxes)) / (self.size[0] * self.size[1] * self.scale**2)

    def place(self, box: Box) -> Box:
        """As `in_photo`, but neither rounded nor kept within it."""
        return np.asarray((box - self.margin) / self.scale, np.float32)

    def in_photo(self, box: Box) -> tuple[tuple[int, int], ...]:
        corners = np.clip(self.place(box), 0, self.size).round().astype(int)
        return tuple((x, y) for x, y in corners.tolist())


def _with_contrast(image: Image.Image) -> Image.Image:
    counts = np.flatnonzero(image.histogram()) % 256
    darkest, lightest = int(counts.min()), int(counts.max())
    if lightest - darkest >= _RULES.pale_range:
        return image
    gain, middle = min(_RULES.most_gain, 255 / max(1, lightest - darkest)), (darkest + lightest) / 2
    return image.point(lambda level: round(128 + gain * (level - middle)))


def flatness(image: Image.Image) -> float:
    """The share of a picture that is in its four commonest colours: nearly all of a screen, and little of a photo."""
    points = np.asarray(image.resize((64, 64), Image.Resampling.NEAREST)).reshape(-1, 3) // 4
    counts = np.unique(points @ np.array([4096, 64, 1]), return_counts=True)[1]
    return float(np.sort(counts)[-4:].sum() / len(points))
