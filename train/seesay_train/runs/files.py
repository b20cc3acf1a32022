"""Where runs lie, and the files in a run's folder."""

import os
from collections.abc import Mapping
from pathlib import Path

from safetensors.torch import load_file, save
from torch import Tensor

from seesay.bundle.names import BUILT_IN_NAMES, DEFAULT_NAME
from seesay.errors import SeesayError
from seesay.files import replacing
from seesay.get.blueprint import RUNS, STEPS

RUN_FILE = "run.json"
WEIGHTS_FILE = "decoder.safetensors"
ENCODER_FILE = "encoder.safetensors"
HEADS_FILE = "heads.safetensors"
CHECKPOINT_FILE = "checkpoint.safetensors"
CALIBRATION_FILE = "calibration.json"
SHIPPED_RUNS = Path(__file__).parent / "shipped"
DEFAULT_RUN = SHIPPED_RUNS / DEFAULT_NAME


def find_run(path: str | os.PathLike[str]) -> Path:
    """A string may name a shipped run, but an existing folder wins over a name."""
    if not isinstance(path, str) or os.path.isdir(path):
        return Path(path)
    named = {run.name: run for folder in (SHIPPED_RUNS, RUNS) for run in folder.iterdir()}
    return DEFAULT_RUN if path in BUILT_IN_NAMES else named.get(path, Path(path))


def check_vacant(out: Path) -> None:
    """Runs and bundles take long to make, so neither is ever written over anything."""
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise SeesayError(f"{out} already exists; name a new or empty folder")


def vocabulary_file(lang: str) -> str:
    return f"vocabulary.{lang}.json"


def read_tensors(path: Path) -> dict[str, Tensor]:
    """A shipped run's int8 matrices come back as floats."""
    stored = load_file(path)
    steps = {name.removesuffix(STEPS): stored.pop(name) for name in list(stored) if name.endswith(STEPS)}
    return {name: values * steps[name] if name in steps else values for name, values in stored.items()}


def write_tensors(path: Path, tensors: Mapping[str, Tensor], metadata: dict[str, str] | None = None) -> None:
    copies = {name: value.detach().to("cpu", copy=True).contiguous() for name, value in tensors.items()}
    with replacing(path) as partial:
        partial.write_bytes(save(copies, metadata))
