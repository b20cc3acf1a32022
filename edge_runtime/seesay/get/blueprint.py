"""A blueprint: a bundle's float graphs without their weights, and where each weight is to be found.

Its folder has blueprint.json, the bundle's manifest, the graphs, any other file that the run lacks, and a photo with
the outputs that it must give. `python -m seesay_export.blueprints` writes one.
"""

from dataclasses import dataclass

from seesay.bundle.names import MODELS

BLUEPRINTS = MODELS / "blueprints"
# The runs that blueprints take weights from. Training reads them here too.
RUNS = MODELS / "runs"
BLUEPRINT_FILE = "blueprint.json"
PHOTO_FILE = "known.jpg"
OUTPUTS_FILE = "known.npz"
# What `Rows.file` calls the hub's file.
HUB = "hub"
# A shipped run's matrix may be int8. The tensor with this after its name then has each row's step.
STEPS = ".steps"


@dataclass(frozen=True)
class HubFile:
    """`revision` is a commit, so that the file can still be had after its publisher has replaced it."""

    repository: str
    revision: str
    name: str
    size_bytes: int
    sha256: str


@dataclass(frozen=True)
class Rows:
    """Part of a tensor in a safetensors file, where a row runs along the last axis."""

    file: str
    tensor: str
    start: int
    stop: int


@dataclass(frozen=True)
class Weight:
    """An initializer is these rows, one after another, or their transpose."""

    name: str
    rows: tuple[Rows, ...]
    transposed: bool


@dataclass(frozen=True)
class Blueprint:
    """`weights` is by the graph's file, and `run_files` has the SHA-256 of each file that is read from the run."""

    hub: HubFile
    run_files: dict[str, str]
    weights: dict[str, tuple[Weight, ...]]
    bundle_bytes: int
