"""RapidOCR's detector and recogniser, run from the files in its wheel.

Its own pipeline is not used: that gives no confidence for each character, enlarges small photos at great cost, and
downloads a model that it misses.
"""

from functools import cached_property
from importlib.resources import files
from itertools import product

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from seesay.backends.onnx import open_session
from seesay.readers.print.rules import PRINT

Pixels = NDArray[np.uint8]

_RULES = PRINT.networks


class Networks:
    """Both take RGB. Each is loaded when it is first used."""

    def __init__(self, threads: int | None) -> None:
        self._threads = threads

    @cached_property
    def _detector(self) -> onnxruntime.InferenceSession:
        return self._open("PP-OCRv6_det_small.onnx")

    @cached_property
    def _recogniser(self) -> onnxruntime.InferenceSession:
        return self._open("PP-OCRv6_rec_small.onnx")

    @cached_property
    def _alphabet(self) -> list[str]:
        """CTC's blank comes first."""
        return ["", *self._recogniser.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]

    def _open(self, name: str) -> onnxruntime.InferenceSession:
        return open_session(str(files("rapidocr") / "models" / name), self._threads, any_size=True)

    def likelihood(self, pixels: Pixels) -> Pixels:
        """How likely each pixel is to lie in the core of a line, of 255."""
        found = np.empty(pixels.shape[:2], np.uint8)
        for (rows, own_rows), (columns, own_columns) in product(*map(_tiles, found.shape)):
            tile = pixels[rows, columns]
            whole = np.pad(
                tile, [(0, -tile.shape[0] % _RULES.stride), (0, -tile.shape[1] % _RULES.stride), (0, 0)], "edge"
            )
            chances = _run(self._detector, whole)[0, : tile.shape[0], : tile.shape[1]]
            found[rows, columns][own_rows, own_columns] = 255 * chances[own_rows, own_columns]
        return found

    def characters(self, strip: Pixels) -> list[tuple[str, float]]:
        """What a strip of `line_height` says, with each character's probability."""
        chances = _run(self._recogniser, strip)
        best = chances.argmax(axis=1)
        starts = np.flatnonzero(np.diff(best, prepend=-1))
        peaks = np.maximum.reduceat(chances[np.arange(len(best)), best], starts)
        return [(self._alphabet[token], float(peak)) for token, peak in zip(best[starts], peaks, strict=True) if token]


def _run(session: onnxruntime.InferenceSession, pixels: Pixels) -> NDArray[np.float32]:
    """The networks were trained on BGR, from -1 to 1."""
    planes = pixels.transpose(2, 0, 1)[None, ::-1].astype(np.float32, order="C") / 127.5 - 1
    output: NDArray[np.float32] = session.run(None, {"x": planes})[0][0]
    return output


def _tiles(length: int) -> list[tuple[slice, slice]]:
    """Each tile's span of a side, and the part of the tile that it answers for."""
    count = max(1, -(-(length - 2 * _RULES.tile_margin) // (_RULES.tile - 2 * _RULES.tile_margin)))
    cuts = [length * index // count for index in range(count + 1)]
    starts = [max(0, cut - _RULES.tile_margin) for cut in cuts]
    return [
        (slice(start, stop + _RULES.tile_margin), slice(cut - start, stop - start))
        for start, cut, stop in zip(starts, cuts, cuts[1:], strict=False)
    ]
