"""Where runs lie, and the files in a run's folder."""

import os
from collections.abc import Mapping
from pathlib import Path

from safetensors.torch import save
from torch import Tensor

from seesay.bundle import DEFAULT_NAME
from seesay.errors import SeesayError
from seesay.files import replacing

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
    is_name = isinstance(path, str) and path in os.listdir(SHIPPED_RUNS) and not os.path.isdir(path)
    return SHIPPED_RUNS / path if is_name else Path(path)


def check_vacant(out: Path) -> None:
    """Runs and bundles take long to make, so neither is ever written over anything."""
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise SeesayError(f"{out} already exists; name a new or empty folder")


def vocabulary_file(lang: str) -> str:
    return f"vocabulary.{lang}.json"


def write_tensors(path: Path, tensors: Mapping[str, Tensor], metadata: dict[str, str] | None = None) -> None:
    copies = {name: value.detach().to("cpu", copy=True).contiguous() for name, value in tensors.items()}
    with replacing(path) as partial:
        partial.write_bytes(save(copies, metadata))
