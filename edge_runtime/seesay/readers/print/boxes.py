"""From the detector's map to a box for each line, and from a box to the strip that the recogniser reads."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from seesay.readers.print.networks import Pixels
from seesay.readers.print.rules import PRINT

# Four corners, clockwise from the print's top left: [4, 2].
Box = NDArray[np.float32]

_RULES = PRINT.boxes
_LONGEST_WARP = 32000


def find_boxes(likelihood: Pixels) -> list[Box]:
    """The detector marks a line's shrunken core, so each is grown again. Its top is the side nearest to level."""
    cores = cv2.dilate((likelihood > _RULES.in_core).astype(np.uint8), np.ones((2, 2), np.uint8))
    boxes = []
    for outline in cv2.findContours(cores, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        middle, (width, height), angle = cv2.minAreaRect(outline)
        if min(width, height) < _RULES.thinnest or _score(likelihood, outline) < _RULES.least_score:
            continue
        growth = _RULES.growth * width * height / (width + height)
        boxes.append(_to_box((middle, (width + growth, height + growth), angle)))
    return _joined(boxes)


def _to_box(rectangle: cv2.typing.RotatedRect) -> Box:
    box = cv2.boxPoints(rectangle).astype(np.float32)
    tops = np.roll(box, -1, axis=0) - box
    return turned(box, int((tops[:, 0] / np.hypot(*tops.T)).argmax()))


def _joined(boxes: list[Box]) -> list[Box]:
    """Two pieces of one line that overlap would both read the character between them, and double a digit."""
    whole: list[Box] = []
    for box in sorted(boxes, key=lambda box: float(box[0, 0])):
        for index, earlier in enumerate(whole):
            if overlap(earlier, box) and _in_one_row(earlier, box):
                whole[index] = _to_box(cv2.minAreaRect(np.concatenate([earlier, box])))
                break
        else:
            whole.append(box)
    return whole


def _in_one_row(left: Box, right: Box) -> bool:
    """Whether the second begins about where the first ends, and as tall."""
    (width, height), (other_width, other_height) = sides(left), sides(right)
    along, down = (left[1] - left[0]) / width, (left[3] - left[0]) / height
    steps = right[[0, 3]] - left[[1, 2]]
    is_level = width > 1.2 * height or other_width > 1.2 * other_height
    return bool(is_level and abs(steps @ down).max() < 0.25 * height and (steps @ along).mean() < -0.15 * height)


def _score(likelihood: Pixels, outline: cv2.typing.MatLike) -> float:
    left, top, width, height = cv2.boundingRect(outline)
    inside = np.zeros((height, width), np.uint8)
    cv2.fillPoly(inside, [outline], 1, offset=(-left, -top))
    return float(likelihood[top : top + height, left : left + width][inside > 0].mean())


def turned(box: Box, quarters: int) -> Box:
    """The same box, for print that is turned clockwise by so many quarters."""
    return np.roll(box, -quarters, axis=0)


def sides(box: Box) -> tuple[float, float]:
    """The width and the height."""
    return float(np.hypot(*(box[1] - box[0]))), float(np.hypot(*(box[3] - box[0])))


def area(box: Box) -> float:
    return float(cv2.contourArea(box))


def overlap(box: Box, other: Box) -> float:
    """The area that they share."""
    return float(cv2.intersectConvexConvex(box, other)[0])


def shared_area(box: Box, others: Sequence[Box]) -> float:
    return sum(overlap(box, other) for other in near(box, others))


def near(box: Box, boxes: Sequence[Box], reach: float = 0.0) -> list[Box]:
    """Those whose upright bounds come within reach of its own. A dense page has too many pairs to measure each."""
    corners = np.array(boxes).reshape(-1, 4, 2)
    meets = (corners.min(axis=1) <= box.max(axis=0) + reach) & (corners.max(axis=1) >= box.min(axis=0) - reach)
    return [boxes[index] for index in np.flatnonzero(meets.all(axis=1)).tolist()]


def part_of(box: Box, left: float, right: float, top: float = 0.0, bottom: float = 1.0) -> Box:
    """Its sides are given as shares of the box, and may lie outside it."""
    shares = np.array([[left, top], [right, top], [right, bottom], [left, bottom]], np.float32)
    return np.asarray(box[0] + shares @ (box[[1, 3]] - box[0]), np.float32)


def within(box: Box, other: Box) -> tuple[float, float, float, float]:
    """The inverse of `part_of`: the other's left, right, top and bottom, as shares of the box."""
    axes = box[[1, 3]] - box[0]
    across, down = ((other - box[0]) @ axes.T / (axes**2).sum(axis=1)).T.tolist()
    return min(across), max(across), min(down), max(down)


def cut_strip(pixels: Pixels, box: Box, height: int = PRINT.networks.line_height, stretch: float = 1.0) -> Pixels:
    """The box's content, level, at the recogniser's height unless another is given."""
    # Levelling a huge box at its own size takes longer than reading it.
    shrink = min(1.0, _RULES.tallest_cut / max(1.0, sides(box)[1]), _LONGEST_WARP / max(1.0, sides(box)[0]))
    columns, rows = (max(1, round(shrink * side)) for side in sides(box))
    # OpenCV warps no picture with a longer side than _LONGEST_WARP, so it is given only the part around the box.
    last = np.array(pixels.shape[1::-1]) - 1
    (left, top), (right, bottom) = np.clip([box.min(axis=0) - 3, box.max(axis=0) + 4], 0, last).astype(int)
    step = 1 + max(right - left, bottom - top) // _LONGEST_WARP
    around = pixels[top : bottom + 1 : step, left : right + 1 : step]
    corners = np.array([[0, 0], [columns, 0], [0, rows]], np.float32)
    level = cv2.getAffineTransform(((box[[0, 1, 3]] - (left, top)) / step).astype(np.float32), corners)
    strip = cv2.warpAffine(around, level, (columns, rows), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    length = min(max(round(stretch * columns * height / rows), _RULES.narrowest_strip), _RULES.widest_strip)
    return resized(strip.astype(np.uint8), length, height)


def resized(pixels: Pixels, width: int, height: int) -> Pixels:
    method = cv2.INTER_AREA if height < len(pixels) else cv2.INTER_LINEAR
    return cv2.resize(pixels, (width, height), interpolation=method).astype(np.uint8, copy=False)
