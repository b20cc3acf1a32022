"""How far a sentence can be trusted, by a model's own calibration. docs/trust.md says how that is fitted."""

import math
from dataclasses import dataclass

import numpy as np

from seesay.readers.scene.search import Floats, Hypothesis
from seesay.readers.scene.vocabulary import Vocabulary

CENTROIDS_FILE = "landmarks.bin"


@dataclass(frozen=True)
class Signals:
    """What foretells a good caption. Each does so by being high. `fluency` is a word's mean log-probability."""

    fluency: float
    certainty: float
    rarity: float
    familiarity: float

    @classmethod
    def of(cls, best: Hypothesis, vocabulary: Vocabulary, familiarity: float) -> "Signals":
        """Certainty and rarity are of the words that name something. A vocabulary has its commonest words first."""
        named = [at for at, token in enumerate(best.tokens) if token not in vocabulary.function_tokens]
        certainty = -sum(best.entropies[at] for at in named) / len(named)
        rarity = sum(math.log1p(best.tokens[at]) for at in named) / len(named)
        return cls(best.mean_log_probability, certainty, rarity, familiarity)

    def inputs(self, familiar_from: float = math.inf) -> list[float]:
        """Among photos like the training ones, being more like them makes a caption no better."""
        return [self.fluency, self.certainty, self.rarity, min(self.familiarity, familiar_from)]


@dataclass(frozen=True)
class Fit:
    """One language's logistic curve, and the number of validation `photos` that it was fitted on."""

    bias: float
    weights: Signals
    familiar_from: float
    unsure_below: float
    photos: int

    def confidence(self, signals: Signals) -> float:
        terms = zip(self.weights.inputs(), signals.inputs(self.familiar_from), strict=True)
        return (1 + math.tanh((self.bias + sum(weight * value for weight, value in terms)) / 2)) / 2


@dataclass(frozen=True)
class Calibration:
    """`file` has rows of int8, each as wide as a feature.

    They are `scenes` from training photos, then `pages` of text, then `plains`: bare pictures that are not text.
    A page must lead those by `page_margin`, in cosine, so that a near tie gets a description. A model with a list of
    things tells pages by that, and needs neither kind.
    A photo whose familiarity is under `withhold_below` is unlike all that the model learned, and gets no sentence.
    """

    file: str
    scenes: int
    pages: int
    plains: int
    text_above: float
    languages: dict[str, Fit]
    page_margin: float = 0.05
    withhold_below: float = -1.0

    def __post_init__(self) -> None:
        if self.scenes < 1 or min(self.pages, self.plains) < 0:
            raise ValueError("its calibration has no centroids")


class Centroids:
    def __init__(self, calibration: Calibration, data: bytes, width: int) -> None:
        if len(data) != (calibration.scenes + calibration.pages + calibration.plains) * width:
            raise ValueError(f"{calibration.file} does not fit its calibration")
        self.calibration, self.data = calibration, data
        self._rows = unit_rows(np.frombuffer(data, np.int8).reshape(-1, width).astype(np.float32))

    def place(self, features: Floats) -> tuple[float, bool]:
        """A photo's familiarity, which is its cosine to the nearest scene, and whether it is a page of text."""
        # Not a matrix product, whose library may wake threads that then spin on the encoder's cores.
        cosines = np.einsum("ij,j->i", self._rows, unit_rows(features[0, 0]))
        scenes, pages = self.calibration.scenes, self.calibration.pages
        scene, page, plain = (float(part.max(initial=-1)) for part in np.split(cosines, [scenes, scenes + pages]))
        return scene, page > max(scene, plain + self.calibration.page_margin, self.calibration.text_above)


def unit_rows(rows: Floats) -> Floats:
    units: Floats = rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-12)
    return units
