"""The photo's main colour: points near its middle are each given a plain name, and the commonest name wins."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from seesay.readers.base import Context, Reader
from seesay.readers.findings import Colour
from seesay.records import load_rules
from seesay.request import Request

# Of the 112 by 112 thumbnail: every third pixel, from 21 to 90. Averaging would call red stripes pink.
_POINTS = (24, 24)
_MIDDLE = (20, 20, 92, 92)
# The light is judged by every fourth pixel of all of it, from 2.
_ALL_POINTS = (28, 28)


@dataclass(frozen=True)
class ColourRange:
    """Hue is in degrees, saturation and value in hundredths, all rounded down. Both ends are inside."""

    name: str
    hue: tuple[int, int]
    saturation: tuple[int, int]
    value: tuple[int, int]

    def share(self, points: NDArray[np.int16]) -> float:
        lows, highs = _bounds((self,))
        return float(((lows <= points) & (points <= highs)).all(axis=1).mean())


@dataclass(frozen=True)
class ColourRules:
    """A point gets the name of the first of `ranges` that holds it. Between names, too, the earlier wins a tie."""

    ranges: tuple[ColourRange, ...]
    # Grey under a lamp has the very pixels of brown in daylight. So where most points are `lamplit`, one of
    # `lamplit_names` is said with that doubt, unless `neutral_share` of the picture shows that the light is white.
    lamplit: ColourRange
    lamplit_names: tuple[str, ...]
    neutral: ColourRange
    neutral_share: float
    # Dim light makes anything dark, so a colour is named only if `lit_share` of the points reach `lit_value`.
    lit_value: int
    lit_share: float
    # The share of the points above which a colour is worth saying.
    plain_share: float
    second_share: float


COLOUR = load_rules("colour", ColourRules)


class ColourReader(Reader):
    def is_wanted(self, request: Request) -> bool:
        return True

    def read(self, context: Context) -> Iterator[Colour | None]:
        yield main_colour(context.photo.thumbnail)


def main_colour(thumbnail: Image.Image) -> Colour | None:
    """None in light too poor to judge by."""
    points = _to_hsv(np.asarray(thumbnail.resize(_POINTS, Image.Resampling.NEAREST, _MIDDLE)).reshape(-1, 3))
    count = points.shape[1]
    if np.count_nonzero(points[2] >= COLOUR.lit_value) < COLOUR.lit_share * count:
        return None
    lows, highs = _bounds(COLOUR.ranges)
    firsts = ((lows <= points) & (points <= highs)).all(axis=1).argmax(axis=0)
    votes: dict[str, int] = {}
    for found, held in zip(COLOUR.ranges, np.bincount(firsts, minlength=len(lows)).tolist(), strict=True):
        votes[found.name] = votes.get(found.name, 0) + held
    name = max(votes, key=votes.__getitem__)
    is_lamplit = name in COLOUR.lamplit_names and COLOUR.lamplit.share(points) > 0.5 and _may_be_lamplit(thumbnail)
    other = max((other for other in votes if other != name), key=votes.__getitem__)
    second = other if votes[other] >= COLOUR.second_share * count else None
    return Colour(f"lamplit_{name}" if is_lamplit else name, votes[name] / count, second)


def _may_be_lamplit(thumbnail: Image.Image) -> bool:
    """A picture of exactly one colour was drawn, and has no light."""
    rgb = np.asarray(thumbnail.resize(_ALL_POINTS, Image.Resampling.NEAREST)).reshape(-1, 3)
    return bool((rgb != rgb[0]).any()) and COLOUR.neutral.share(_to_hsv(rgb)) < COLOUR.neutral_share


def _to_hsv(rgb: NDArray[np.uint8]) -> NDArray[np.int16]:
    """[points, 3] to [3, points], in whole numbers so that every port gets the same."""
    red, green, blue = rgb.T.astype(np.int16)
    top = np.maximum(np.maximum(red, green), blue)
    spread = top - np.minimum(np.minimum(red, green), blue)
    sector = np.where(top == red, 0, np.where(top == green, 120, 240))
    lean = np.where(top == red, green - blue, np.where(top == green, blue - red, red - green))
    hue = (sector + 60 * lean // np.maximum(spread, 1)) % 360
    return np.array([hue, 100 * spread // np.maximum(top, 1), 100 * top // 255], np.int16)


@cache
def _bounds(ranges: tuple[ColourRange, ...]) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
    """The lows and the highs, each [ranges, 3, 1]."""
    ends = np.array([[found.hue, found.saturation, found.value] for found in ranges], np.int16)
    return ends[:, :, :1], ends[:, :, 1:]
