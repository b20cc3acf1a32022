"""Camera frames with nothing in them to describe, told from their pixels. docs/trust.md explains each rule.

The first rules look at the thumbnail's best part, so one lit, sharp subject is enough to pass. A thumbnail loses
small print and fine texture, so a picture that fails is looked at again, closely, before the camera is blamed.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from seesay.photo.loading import THUMBNAIL_SIZE, DecodedPhoto
from seesay.readers.base import Context, Reader
from seesay.records import load_rules
from seesay.request import Request

# "plain" is no fault of the camera: it is a surface whose weave is all that there is to see.
Fault = Literal["dark", "bright", "blank", "noise", "blurred", "plain"]
CAMERA_FAULTS = tuple(fault for fault in get_args(Fault) if fault != "plain")
_Grey = NDArray[np.int16]

# The best part is this many pixels, a thousandth of the thumbnail.
_FEW = 12
_CELL = 8
_FAR = 4
_DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))
_CLOSE_UP_SIDE = 720
_PATCH = 64
_LAGS = 16


@dataclass(frozen=True)
class QualityThresholds:
    # In grey levels, of 255.
    dark: int
    bright: int
    faintest_edge: int
    sensor_noise: int
    drawn_edge: int
    faintest_weave: int
    # Ratios, chosen on COCO's training and validation photos and on degraded copies of them.
    grain_to_shapes: float
    edge_to_grain: float
    blurred: float
    shaken: float
    one_sided: float
    drawn_background: float
    repeats: float
    white_noise: float
    colour_speckle: float


LIMITS = load_rules("quality", QualityThresholds)


class QualityReader(Reader):
    def is_wanted(self, request: Request) -> bool:
        return True

    def read(self, context: Context) -> Iterator[Fault | None]:
        yield find_fault(context.photo)


def find_fault(photo: DecodedPhoto) -> Fault | None:
    fault = _thumbnail_fault(_grey(photo.thumbnail))
    # An icon is smaller than its thumbnail, so the blur is our own.
    if fault is None or (fault == "blurred" and min(photo.size) < THUMBNAIL_SIZE):
        return None
    detail = photo.detail(_CLOSE_UP_SIDE)
    close_up = detail.convert("L").reduce(max(1, min(detail.size) // _CLOSE_UP_SIDE))
    if _is_drawn(close_up):
        return None
    if min(close_up.size) < _PATCH + _LAGS:
        return fault
    variograms = _variograms(close_up)
    if any(_repeats(variogram) for variogram in variograms):
        return None if fault in ("noise", "blurred") else "plain"
    if fault in ("noise", "blank") and _is_white_noise(variograms):
        return "noise"
    return None if fault == "noise" and not _is_speckled(photo.thumbnail) else fault


def _grey(image: Image.Image) -> _Grey:
    return np.asarray(image.convert("L")).astype(np.int16)


def _thumbnail_fault(grey: _Grey) -> Fault | None:
    if np.count_nonzero(grey >= LIMITS.dark) < _FEW:
        return "dark"
    if np.count_nonzero(grey <= LIMITS.bright) < _FEW:
        return "bright"
    edges = _bends(grey, _FAR)
    if max(edges) < LIMITS.faintest_edge:
        return "blank"
    if _is_even_grain(grey, max(edges)):
        return "noise"
    return "blurred" if _is_blurred(_bends(grey, 1), edges) else None


def _peak(values: _Grey) -> int:
    """The `_FEW`th largest. Nearly all lie far below the largest, so only the rest are sorted."""
    top = values[values >= values.max() // 2]
    return int(np.sort(top if top.size >= _FEW else values, axis=None)[-_FEW])


def _bends(grey: _Grey, reach: int) -> list[int]:
    """The peak second difference in each direction. A sharp edge bends about as much over one pixel as over four."""
    height, width = (side - 2 * _FAR for side in grey.shape)

    def moved(down: int, right: int) -> _Grey:
        return grey[_FAR + down :, _FAR + right :][:height, :width]

    twice = 2 * moved(0, 0)
    return [_peak(abs(moved(reach * y, reach * x) + moved(-reach * y, -reach * x) - twice)) for y, x in _DIRECTIONS]


def _is_even_grain(grey: _Grey, edge: int) -> bool:
    """Even the calmer cells vary as much inside as the cells do among themselves, and no edge stands out."""
    count = len(grey) // _CELL
    cells = grey.reshape(count, _CELL, count, _CELL).swapaxes(1, 2).reshape(count**2, -1).astype(np.float64)
    grain = np.sort(cells.std(axis=1))[count**2 // 4]
    return bool(grain > LIMITS.grain_to_shapes * cells.mean(axis=1).std() and edge < LIMITS.edge_to_grain * grain)


def _is_blurred(fine: list[int], edges: list[int]) -> bool:
    """Out of focus in all directions, or smeared in one by a moving camera."""
    if sum(fine) - len(fine) * LIMITS.sensor_noise < LIMITS.blurred * sum(edges):
        return True
    sharpness = [near / far for near, far in zip(fine, edges, strict=True) if far >= LIMITS.faintest_edge]
    return min(sharpness) < min(LIMITS.shaken, LIMITS.one_sided * max(sharpness))


def _is_drawn(close_up: Image.Image) -> bool:
    """A screenshot or a scan: crisp marks on a background of exactly one level, which a sensor never gives."""
    counts = close_up.histogram()
    if min(close_up.size) < 3 * _FAR or max(counts) < LIMITS.drawn_background * sum(counts):
        return False
    return max(_bends(_grey(close_up), 1)) >= LIMITS.drawn_edge


def _variograms(close_up: Image.Image) -> list[list[int]]:
    """Down and across the middle patch, the summed squares of the differences between pixels 1 to `_LAGS` apart."""
    side = _PATCH + _LAGS
    left, top = ((length - side) // 2 for length in close_up.size)
    patch = np.asarray(close_up.crop((left, top, left + side, top + side)), np.int32)
    return [
        [int(((rows[lag : lag + _PATCH] - rows[:_PATCH]) ** 2).sum()) for lag in range(1, _LAGS + 1)]
        for rows in (patch[:, :_PATCH], patch.T[:, :_PATCH])
    ]


def _repeats(variogram: list[int]) -> bool:
    """Pixels a whole thread apart are more alike than nearer ones. In noise and in blur they never are."""
    faintest = (LIMITS.faintest_weave * _PATCH) ** 2
    pairs = zip(variogram, accumulate(variogram, max), strict=True)
    return any(nearer >= faintest and here < LIMITS.repeats * nearer for here, nearer in pairs)


def _is_white_noise(variograms: list[list[int]]) -> bool:
    """Neighbours differ much, and as much as far pixels do. In grass and gravel they are more alike."""
    faintest = (LIMITS.sensor_noise * _PATCH) ** 2
    return all(variogram[0] > max(faintest, LIMITS.white_noise * max(variogram)) for variogram in variograms)


def _is_speckled(thumbnail: Image.Image) -> bool:
    """A sensor's colours vary each on its own, however coarse its noise. A surface's vary together."""
    red, green, _ = (_grey(band) for band in thumbnail.split())
    return bool(abs(np.diff(red - green)).sum() > LIMITS.colour_speckle * abs(np.diff(_grey(thumbnail))).sum())
