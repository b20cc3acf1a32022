"""How far a sentence can be trusted, by a model's own calibration. docs/trust.md says how that is fitted."""

import math
from dataclasses import dataclass

import numpy as np

from seesay.search import Floats

LANDMARKS_FILE = "landmarks.bin"


@dataclass(frozen=True)
class Fit:
    """One language's logistic curve, and the number of validation `photos` that it was fitted on."""

    bias: float
    fluency: float
    familiarity: float
    unsure_below: float
    photos: int

    def confidence(self, fluency: float, familiarity: float) -> float:
        """`fluency` is the sentence's mean log-probability per word."""
        return (1 + math.tanh((self.bias + self.fluency * fluency + self.familiarity * familiarity) / 2)) / 2


@dataclass(frozen=True)
class Calibration:
    """`file` has rows of int8, each as wide as a feature: `scenes` from training photos, then `pages` of text."""

    file: str
    scenes: int
    pages: int
    text_above: float
    languages: dict[str, Fit]

    def __post_init__(self) -> None:
        if min(self.scenes, self.pages) < 1:
            raise ValueError("its calibration has no landmarks")


class Landmarks:
    def __init__(self, calibration: Calibration, data: bytes, width: int) -> None:
        if len(data) != (calibration.scenes + calibration.pages) * width:
            raise ValueError(f"{calibration.file} does not fit its calibration")
        self.calibration, self.data = calibration, data
        self._rows = unit_rows(np.frombuffer(data, np.int8).reshape(-1, width).astype(np.float32))

    def place(self, features: Floats) -> tuple[float, bool]:
        """A photo's familiarity, which is its cosine to the nearest scene, and whether it is a page of text."""
        # Not a matrix product, whose library may wake threads that then spin on the encoder's cores.
        cosines = np.einsum("ij,j->i", self._rows, unit_rows(features[0, 0]))
        scene, page = (float(part.max()) for part in np.split(cosines, [self.calibration.scenes]))
        return scene, page > max(scene, self.calibration.text_above)


def unit_rows(rows: Floats) -> Floats:
    units: Floats = rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-12)
    return units
