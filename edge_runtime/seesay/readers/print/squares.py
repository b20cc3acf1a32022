"""The small square frames in a picture, which may be tick boxes, and whether each has a mark in it."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from seesay.photo.rules import DOCUMENTS

_RULES = DOCUMENTS.ticks


@dataclass(frozen=True)
class Square:
    """Its middle and outer side, in the photo's pixels."""

    x: float
    y: float
    side: float
    is_ticked: bool


def find_squares(image: Image.Image, size: tuple[int, int], line_height: float) -> list[Square]:
    """`image` is a photo of `size`, perhaps reduced, whose print is usually `line_height` tall."""
    scale = min(image.width / size[0], _RULES.line_height / line_height)
    small = (max(1, round(scale * size[0])), max(1, round(scale * size[1])))
    grey = cv2.resize(np.asarray(image.convert("L")), small, interpolation=cv2.INTER_AREA)
    height = scale * line_height
    window = 2 * round(1.5 * height) + 3
    ink = cv2.adaptiveThreshold(grey, 1, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, window, _RULES.contrast)
    found = _squares(np.asarray(ink, np.uint8), height)
    return [Square(one.x / scale, one.y / scale, one.side / scale, one.is_ticked) for one in found]


def _squares(ink: NDArray[np.uint8], height: float) -> Iterator[Square]:
    """A tick may spoil a frame's outline, and a cross cuts up its hole. One of the two still spans a square."""
    outlines, tree = cv2.findContours(ink, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    holes: dict[int, list[cv2.typing.MatLike]] = {}
    for index, outline in enumerate(outlines):
        if (parent := int(tree[0][index][3])) >= 0:
            holes.setdefault(parent, []).append(outline)
    for index, outline in enumerate(outlines):
        sides = cv2.boundingRect(outline)[2:]
        if tree[0][index][3] >= 0 or min(sides) < _RULES.least_side * height or max(sides) > _RULES.most_side * height:
            continue
        own = holes.get(index, [])
        shapes = [cv2.convexHull(np.concatenate(own)), outline] if own else [outline]
        if len(own) > 2 and cv2.contourArea(outline) > _RULES.least_crossed_fill * sides[0] * sides[1]:
            shapes.append(cv2.convexHull(outline))
        if frame := next(filter(None, (_as_square(shape, max(sides)) for shape in shapes)), None):
            (x, y), (across, down), angle = frame
            core = cv2.boxPoints(((x, y), (_RULES.core * across, _RULES.core * down), angle))
            yield Square(x, y, (across + down) / 2 + 2, _inked(ink, core) > _RULES.ticked)


def _as_square(shape: cv2.typing.MatLike, whole: int) -> cv2.typing.RotatedRect | None:
    frame = cv2.minAreaRect(shape)
    short, long = sorted(frame[1])
    is_square = short >= _RULES.least_aspect * long and short >= _RULES.least_of_whole * whole
    return frame if is_square and cv2.contourArea(shape) >= _RULES.least_fill * short * long else None


def _inked(ink: NDArray[np.uint8], corners: cv2.typing.MatLike) -> float:
    """The share of a square that is ink, from a grid of points."""
    steps = (np.arange(12) + 0.5) / 12
    points = corners[0] + steps[:, None, None] * (corners[1] - corners[0]) + steps[:, None] * (corners[3] - corners[0])
    x, y = np.floor(points + 0.5).astype(int).reshape(-1, 2).T
    return float(ink[y.clip(0, len(ink) - 1), x.clip(0, ink.shape[1] - 1)].mean())
