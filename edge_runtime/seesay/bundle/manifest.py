"""The fields of a bundle's manifest.json. docs/bundle.md describes them."""

from dataclasses import dataclass
from typing import Any

from seesay.photo.pixels import Preprocessing
from seesay.readers.scene.calibration import Calibration
from seesay.readers.scene.search import SearchOptions
from seesay.readers.things.thresholds import OUTPUTS, ThingThresholds

FORMAT_VERSION = 3
MANIFEST_FILE = "manifest.json"
FORMATS = ("onnx", "tflite", "coreml")
PRECISIONS = ("int8", "fp16", "fp32")
# Stands in a tensor's shape for the number of beams, which changes from call to call.
BEAMS = -1


@dataclass(frozen=True)
class TensorSpec:
    name: str
    dtype: str
    shape: tuple[int, ...]


@dataclass(frozen=True)
class GraphSpec:
    """`file` is a folder in Core ML."""

    file: str
    inputs: tuple[TensorSpec, ...]
    outputs: tuple[TensorSpec, ...]

    @property
    def input_names(self) -> list[str]:
        return [tensor.name for tensor in self.inputs]

    @property
    def output_names(self) -> list[str]:
        return [tensor.name for tensor in self.outputs]


@dataclass(frozen=True)
class LanguageSpec:
    """All that decodes one language. Languages may name the same graph file."""

    vocabulary: str
    special_tokens: dict[str, int]
    search: SearchOptions
    start: GraphSpec
    step: GraphSpec


@dataclass(frozen=True)
class DataRecord:
    file: str
    lang: str
    photos: int
    captions: int


@dataclass(frozen=True)
class ValidationRecord:
    file: str
    lang: str
    photos: int
    cider: float


@dataclass(frozen=True)
class Provenance:
    """`scores` are the float run's, at the epoch that was kept."""

    recipe: dict[str, Any]
    encoder_sha256: str
    data: tuple[DataRecord, ...]
    scores: tuple[ValidationRecord, ...]
    licences: tuple[str, ...]


@dataclass(frozen=True)
class Drift:
    """How far from the float model: the outputs' worst cosine, and the next word's mean KL divergence, in nats."""

    cosine: float
    divergence: float


@dataclass(frozen=True)
class GraphCheck:
    """One saved graph, put in its place in the float model."""

    file: str
    size_bytes: int
    storage: str
    drift: Drift


@dataclass(frozen=True)
class ScoreCheck:
    """The bundle beside the float model: the share of photos with the same status, and the mean gap in confidence."""

    file: str
    lang: str
    photos: int
    cider: float
    float_cider: float
    least_cider: float
    same_status: float | None = None
    confidence_gap: float | None = None


@dataclass(frozen=True)
class Verification:
    """What export measured on the saved files. `whole` is of the logits, with every graph in use."""

    engine: str
    photos: int
    calibration_photos: int
    tolerance: Drift
    graphs: tuple[GraphCheck, ...]
    whole: Drift
    scores: tuple[ScoreCheck, ...]


@dataclass(frozen=True)
class Manifest:
    format_version: int
    format: str
    precision: str
    preprocessing: Preprocessing
    encode: GraphSpec
    languages: dict[str, LanguageSpec]
    sha256: dict[str, str]
    provenance: Provenance
    verification: Verification | None = None
    calibration: Calibration | None = None
    things: ThingThresholds | None = None
    turn_above: float | None = None

    def __post_init__(self) -> None:
        if not self.languages:
            raise ValueError("it has no language")
        files = {self.encode.file}
        for spec in self.languages.values():
            files |= {spec.vocabulary, spec.start.file, spec.step.file}
            self._check_contract(spec)
        if self.calibration:
            files.add(self.calibration.file)
            if uncalibrated := self.languages.keys() - self.calibration.languages.keys():
                raise ValueError(f"its calibration lacks the language {min(uncalibrated)}")
        if self.things:
            files.add(self.things.file)
            if unlimited := self.languages.keys() - self.things.languages.keys():
                raise ValueError(f"its things lack the language {min(unlimited)}")
        needed = [*(OUTPUTS if self.things else ()), *(() if self.turn_above is None else ["turns"])]
        if absent := set(needed) - set(self.encode.output_names):
            raise ValueError(f"its encoder lacks the output {min(absent)}")
        packages = {name.partition("/")[0] for name in self.sha256}
        if unlisted := files - self.sha256.keys() - packages:
            raise ValueError(f"it has no SHA-256 for {min(unlisted)}")

    def _check_contract(self, spec: LanguageSpec) -> None:
        counts = [(len(graph.inputs), len(graph.outputs)) for graph in (self.encode, spec.start, spec.step)]
        if counts != [(1, max(1, len(self.encode.outputs))), (1, 2), (3, 2)]:
            raise ValueError("its graphs do not have the tensors of encode, start and step")
        if self.encode.inputs[0].shape != self.preprocessing.shape:
            raise ValueError("its preprocessing does not fit the encoder's input")
