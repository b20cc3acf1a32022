"""What run.json holds."""

from dataclasses import dataclass, field
from itertools import accumulate
from statistics import fmean

from seesay.bundle.manifest import DataRecord, ValidationRecord
from seesay_train.recipes import Recipe

FORMAT_VERSION = 4


@dataclass(frozen=True)
class EncoderRecord:
    weights_sha256: str
    tokens: int
    width: int


@dataclass(frozen=True)
class EpochRecord:
    epoch: int
    loss: float
    seconds: float
    validation: tuple[ValidationRecord, ...]

    @property
    def mean_cider(self) -> float:
        """Over photos, so that a small, noisy set has a small say."""
        return fmean([score.cider for score in self.validation], [score.photos for score in self.validation])


@dataclass(frozen=True)
class RunRecord:
    """The content of run.json. `averaged` has the runs, and their shares, that an average was made from.

    A decoder that `has_projector` learned from sentences alone too. `start` has the scores of the run that this one
    began from. `embedding_width` is that of the teacher's embedding, if a student gives it.
    """

    format_version: int
    recipe: Recipe
    encoder: EncoderRecord
    languages: tuple[str, ...]
    special_tokens: dict[str, int]
    data: tuple[DataRecord, ...]
    licences: tuple[str, ...]
    history: tuple[EpochRecord, ...] = ()
    averaged: dict[str, float] = field(default_factory=dict)
    has_projector: bool = False
    start: EpochRecord | None = None
    embedding_width: int = 0

    @property
    def best(self) -> EpochRecord:
        """The epoch whose weights the run holds. A tie goes to the later one."""
        return max(self.history, key=lambda epoch: (epoch.mean_cider, epoch.epoch))

    @property
    def setbacks(self) -> int:
        """How many epochs scored less on validation than one before them."""
        scores = [epoch.mean_cider for epoch in self.history]
        return sum(score < best for score, best in zip(scores, accumulate(scores, max), strict=True))

    @property
    def finished(self) -> bool:
        """Whether training has had all its epochs, or has reached a plateau."""
        done = len(self.history)
        return done >= self.recipe.epochs or (done > 0 and 0 < self.recipe.patience <= done - self.best.epoch)
