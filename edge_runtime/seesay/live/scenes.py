"""Telling a new scene from the same one with a little shake, noise or change of exposure."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from seesay.live.cameras import Frame

_CELLS = 12
_CHANGED_LEVELS = 30
_CHANGED_SHARE = 0.1


class Scene:
    def __init__(self, frame: Frame) -> None:
        cells = Image.fromarray(frame[::4, ::4]).resize((_CELLS, _CELLS), Image.Resampling.BOX)
        self._cells: NDArray[np.int16] = np.asarray(cells).astype(np.int16)

    def differs_from(self, other: "Scene") -> bool:
        return bool((abs(self._cells - other._cells).max(axis=2) > _CHANGED_LEVELS).mean() >= _CHANGED_SHARE)
