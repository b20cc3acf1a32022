"""RapidOCR's detector and recogniser, run from the files in its wheel.

Its own pipeline is not used: that gives no confidence for each character, enlarges small photos at great cost, and
downloads a model that it misses.
"""

import unicodedata
from collections import defaultdict
from functools import cached_property
from importlib.resources import files
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from seesay.backends.onnx import open_session
from seesay.readers.print.rules import PRINT

Pixels = NDArray[np.uint8]

_RULES = PRINT.networks
TWINS = {"0": "o", "1": "l"}
_ALIKE = {"×": "x", "℃": "C", "℉": "F"}


class Character(NamedTuple):
    """`place` is about where it stands, from 0 at the line's start to 1 at its end.

    `space` is the chance that a space before it was passed over, and `twin` that of the letter O or l, for a 0 or a 1.
    """

    text: str
    chance: float
    place: float
    space: float = 0.0
    twin: float = 0.0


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

    @cached_property
    def _alike(self) -> dict[str, list[int]]:
        """A doubt between x, X and × changes nothing that is heard, so such tokens pool their chances."""
        alike = defaultdict(list)
        for token, text in enumerate(self._alphabet):
            alike[_plain(text)].append(token)
        return alike

    def _open(self, name: str) -> onnxruntime.InferenceSession:
        return open_session(str(files("rapidocr") / "models" / name), self._threads, any_size=True)

    def likelihood(self, tile: Pixels) -> Pixels:
        """How likely each pixel is to lie in the core of a line, of 255."""
        height, width = tile.shape[:2]
        whole = np.pad(tile, [(0, -height % _RULES.stride), (0, -width % _RULES.stride), (0, 0)], "edge")
        return (255 * _run(self._detector, whole)[0, :height, :width]).astype(np.uint8)

    def characters(self, strip: Pixels) -> list[Character]:
        """What a strip of `line_height` says."""
        chances = _run(self._recogniser, strip)
        best = chances.argmax(axis=1)
        characters, last = [], 0
        for start, stop in pairwise([*np.flatnonzero(np.diff(best, prepend=-1)).tolist(), len(best)]):
            if text := self._alphabet[best[start]]:
                chance = float(chances[start:stop, self._alike[_plain(text)]].sum(axis=1).max())
                place, space = (start + stop) / 2 * _RULES.step / strip.shape[1], float(chances[last:stop, -1].max())
                twin = float(chances[start:stop, self._alike[TWINS[text]]].sum(axis=1).max()) if text in TWINS else 0.0
                characters.append(Character(text, min(1.0, chance), place, space, twin))
                last = stop
        return characters


def _plain(text: str) -> str:
    """A character less its case and width. A power stays apart from its digit."""
    return text if text.isnumeric() else unicodedata.normalize("NFKC", _ALIKE.get(text, text)).lower()


def _run(session: onnxruntime.InferenceSession, pixels: Pixels) -> NDArray[np.float32]:
    """The networks were trained on BGR, from -1 to 1."""
    planes = pixels.transpose(2, 0, 1)[None, ::-1].astype(np.float32, order="C") / 127.5 - 1
    output: NDArray[np.float32] = session.run(None, {"x": planes})[0][0]
    return output
