"""A recipe's settings, in groups by concern. docs/settings.md says what each one does.

A `Recipe` inherits every group, so it is flat on the command line and in run.json. Each type holds its bounds, which
`to_record` checks. The upper bounds of sizes are far past any use: beyond them, the system kills a run for its memory
before it can say why.

A run that lacks a setting takes the default given here, so a new setting's default must change nothing.
"""

from dataclasses import dataclass, field, fields
from enum import Enum, auto
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta

from seesay.languages import LANGUAGES
from seesay.readers.scene.search import SearchOptions
from seesay.readers.things.catalogue import Role

Count = Annotated[int, Meta(ge=1)]
Natural = Annotated[int, Meta(ge=0)]
Positive = Annotated[float, Meta(gt=0)]
NonNegative = Annotated[float, Meta(ge=0)]
Share = Annotated[float, Meta(ge=0, lt=1)]
Language = Annotated[str, "LANG"]
FileName = Annotated[str, "FILE"]


class FromParent(Enum):
    """Marks the settings that a run takes from the one that `start_from` names."""

    ALWAYS = auto()
    UNLESS_SET = auto()


ALWAYS, UNLESS_SET = FromParent.ALWAYS, FromParent.UNLESS_SET


@dataclass(frozen=True, kw_only=True)
class EncoderSettings:
    """How a photo becomes features."""

    encoder: Annotated[str, ALWAYS] = "facebook/dinov2-small"
    encoder_weights: Annotated[str, ALWAYS] = ""
    image_size: Annotated[int, Meta(ge=0, le=2048)] = 168
    grid: Annotated[int, Meta(ge=0, le=64), ALWAYS] = 6
    jpeg_quality: Annotated[int, Meta(ge=0, le=100), UNLESS_SET] = 75
    jpeg_size: Annotated[int, Meta(ge=0, le=4096), UNLESS_SET] = 0
    fine_tune_epochs: Natural = 0
    encoder_learning_rate: Positive = 2e-5


@dataclass(frozen=True, kw_only=True)
class DecoderSettings:
    """The design of the network that writes the sentence."""

    injection: Annotated[Literal["attention", "init", "pre", "par", "merge"], ALWAYS] = "attention"
    cell: Annotated[Literal["gru", "lstm"], ALWAYS] = "gru"
    layers: Annotated[int, Meta(ge=1, le=32), ALWAYS] = 2
    hidden_size: Annotated[int, Meta(ge=1, le=4096), ALWAYS] = 384
    heads: Annotated[Count, ALWAYS] = 6
    reduce_features: Annotated[bool, ALWAYS] = False
    normalize_features: Annotated[bool, ALWAYS] = False
    feature_scale: Annotated[Positive, ALWAYS] = 1.0
    language_model_epochs: Annotated[Natural, ALWAYS] = 0


@dataclass(frozen=True, kw_only=True)
class CaptionSettings:
    """Which words are learned, and what each caption weighs."""

    min_word_count: Annotated[Count, ALWAYS] = 5
    brief_below: dict[Language, int] = field(default_factory=lambda: {"zh": 7})
    photo_balance: dict[Language, Annotated[float, Meta(ge=0, le=1)]] = field(default_factory=lambda: {"en": 0.4})
    file_weight: dict[FileName, Positive] = field(default_factory=dict)
    val_photos: Count = 400


@dataclass(frozen=True, kw_only=True)
class OptimizerSettings:
    """How long and how fast the decoder learns, and what keeps it from overfitting."""

    epochs: Count = 5
    patience: Natural = 0
    batch_size: Annotated[int, Meta(ge=1, le=1_000_000)] = 128
    learning_rate: Positive = 2e-3
    schedule: Literal["linear", "constant", "plateau"] = "linear"
    beta2: Share = 0.98
    weight_decay: NonNegative = 0.1
    dropout: Share = 0.2
    feature_dropout: Share = 0.2
    patch_dropout: Share = 0.33
    label_smoothing: Share = 0.1
    precision: Literal["auto", "fp32", "bf16", "fp16"] = "auto"
    seed: Annotated[int, Meta(ge=0, lt=2**32)] = 0


@dataclass(frozen=True, kw_only=True)
class SelfCriticalSettings:
    """Last epochs in which the decoder learns from its own sentences' CIDEr."""

    self_critical_epochs: Natural = 0
    self_critical_learning_rate: Positive = 2e-4
    samples: Annotated[int, Meta(ge=2, le=1000)] = 5
    sample_temperature: Positive = 0.6
    anchor_share: Share = 0.0
    imitation_share: Share = 0.0
    invention_penalty: NonNegative = 0.0


@dataclass(frozen=True, kw_only=True)
class WarmStartSettings:
    """Starting from another run, the parent."""

    start_from: str = ""
    decoder_from: str = ""
    new_word_count: Count = 1
    kept_word_count: Natural = 0
    unfamiliar_rate: NonNegative = 0.0


@dataclass(frozen=True, kw_only=True)
class DistillationSettings:
    """Teaching a small encoder to stand in for SigLIP."""

    teacher: Annotated[str, ALWAYS] = ""
    teacher_share: Annotated[float, Meta(gt=0, le=1)] = 1.0
    taught_by: str = ""


@dataclass(frozen=True, kw_only=True)
class CloseUpSettings:
    """Learning from sentences with no photos, and from a list of things."""

    things: Annotated[str, ALWAYS] = ""
    thing_sentences: Natural = 10
    embedded_sentences: Count = 5
    sentence_memory: Annotated[Natural, ALWAYS] = 0
    close_up_share: Share = 0.03
    turned_photos: Count = 10_000


@dataclass(frozen=True, kw_only=True)
class SearchSettings:
    """The beam search, in validation and in the bundle. `SearchOptions` has their bounds."""

    beam: Annotated[int, UNLESS_SET] = 3
    max_words: int = 30
    length_penalty: Annotated[dict[Language, float], UNLESS_SET] = field(default_factory=lambda: {"en": 0.5, "zh": 1.3})

    def search(self, lang: str) -> SearchOptions:
        return SearchOptions(self.beam, self.max_words, self.length_penalty.get(lang, 1.0))


@dataclass(frozen=True, kw_only=True)
class ThresholdSettings:
    """When the bundle speaks outright, hedges or keeps silent. They change no weight."""

    unsure_share: Annotated[Share, UNLESS_SET] = 0.2
    withhold_unfamiliar: Annotated[bool, UNLESS_SET] = True
    sure_from: Annotated[dict[Role, float], UNLESS_SET] = field(
        default_factory=lambda: {"object": 0.7, "contents": 0.8, "medicine": 0.95}
    )
    likely_from: Annotated[dict[Role, float], UNLESS_SET] = field(
        default_factory=lambda: {"object": 0.35, "contents": 0.5, "medicine": 0.95}
    )
    present_from: Annotated[Share, UNLESS_SET] = 0.4
    grounded_from: Annotated[dict[Language, float], UNLESS_SET] = field(default_factory=lambda: {"en": 0.4})
    withhold_below: Annotated[Share, UNLESS_SET] = 0.015
    grounding_weight: Annotated[NonNegative, UNLESS_SET] = 0.1
    turn_above: Annotated[Share, UNLESS_SET] = 0.6


# A dataclass lists its last base's fields first.
@dataclass(frozen=True)
class Recipe(
    ThresholdSettings,
    SearchSettings,
    CloseUpSettings,
    DistillationSettings,
    WarmStartSettings,
    SelfCriticalSettings,
    OptimizerSettings,
    CaptionSettings,
    DecoderSettings,
    EncoderSettings,
):
    name: str

    def __post_init__(self) -> None:
        """The rules that no one setting's type can state."""
        if self.injection == "attention" and self.hidden_size % self.heads:
            raise ValueError(f"hidden_size must be a multiple of heads ({self.heads})")
        if self.injection == "attention" and not self.grid:
            raise ValueError("attention needs a grid of 1 or more")
        if self.injection == "attention" and self.feature_scale != 1:
            raise ValueError("feature_scale is for the papers' designs; attention normalizes its features")
        if self.schedule == "plateau" and self.self_critical_epochs:
            raise ValueError("self-critical epochs need a linear or constant schedule")
        if self.patience and any(0 < n < self.epochs for n in (self.fine_tune_epochs, self.self_critical_epochs)):
            raise ValueError(
                "patience could stop the run before its fine-tuning or self-critical epochs; use start_from"
            )
        if self.fine_tune_epochs and (self.teacher or self.things):
            raise ValueError("a student's or a things model's encoder stays frozen")
        if self.start_from and self.decoder_from:
            raise ValueError("set start_from or decoder_from, not both")
        for lang in LANGUAGES:
            self.search(lang)

    def passed_on(self, when: FromParent) -> dict[str, Any]:
        """The settings with that mark, as a run that starts from this one takes them."""
        return {each.name: getattr(self, each.name) for each in fields(self) if when in get_args(each.type)}

    def fine_tunes(self, epoch: int) -> bool:
        """Whether the encoder learns in this epoch, counted from 1."""
        return epoch > self.epochs - self.fine_tune_epochs

    def is_self_critical(self, epoch: int) -> bool:
        return epoch > self.epochs - self.self_critical_epochs

    @property
    def sampled_photos(self) -> int:
        """The photos in a self-critical step, whose samples fill a batch."""
        return max(1, self.batch_size // self.samples)
