"""The fields of a bundle's manifest.json. docs/bundle.md describes them."""

from dataclasses import dataclass
from typing import Any

from seesay.image import Preprocessing
from seesay.search import SearchOptions

FORMAT_VERSION = 1
MANIFEST_FILE = "manifest.json"
# Stands in a tensor's shape for the number of beams, which changes from call to call.
BEAMS = -1


@dataclass(frozen=True)
class TensorSpec:
    name: str
    dtype: str
    shape: tuple[int, ...]


@dataclass(frozen=True)
class GraphSpec:
    file: str
    inputs: tuple[TensorSpec, ...]
    outputs: tuple[TensorSpec, ...]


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
class Manifest:
    format_version: int
    format: str
    precision: str
    preprocessing: Preprocessing
    encode: GraphSpec
    languages: dict[str, LanguageSpec]
    sha256: dict[str, str]
    provenance: Provenance

    def __post_init__(self) -> None:
        if not self.languages:
            raise ValueError("it has no language")
        files = {self.encode.file}
        for spec in self.languages.values():
            files |= {spec.vocabulary, spec.start.file, spec.step.file}
            self._check_contract(spec)
        if unlisted := files - self.sha256.keys():
            raise ValueError(f"it has no SHA-256 for {min(unlisted)}")

    def _check_contract(self, spec: LanguageSpec) -> None:
        counts = [(len(graph.inputs), len(graph.outputs)) for graph in (self.encode, spec.start, spec.step)]
        if counts != [(1, 1), (1, 2), (3, 2)]:
            raise ValueError("its graphs do not have the tensors of encode, start and step")
        if self.encode.inputs[0].shape != self.preprocessing.shape:
            raise ValueError("its preprocessing does not fit the encoder's input")
