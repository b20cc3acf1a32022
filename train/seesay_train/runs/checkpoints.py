"""The folder of a run in training: who may write to it, and the checkpoint from which it resumes."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from filelock import FileLock, Timeout
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file
from torch import Tensor

from seesay.errors import SeesayError, first_line
from seesay.files import is_partial
from seesay.records import to_record
from seesay_train.recipes import Recipe
from seesay_train.runs.files import CHECKPOINT_FILE, RUN_FILE, write_tensors
from seesay_train.runs.migrations import upgrade_names, upgrade_record
from seesay_train.runs.records import RunRecord
from seesay_train.runs.run import Run

_LOCK_FILE = ".lock"


@dataclass(frozen=True)
class Progress:
    """`step` steps are done. `loss` and `seconds` are sums over those of the unfinished epoch."""

    record: RunRecord
    data_sha256: str
    step: int = 0
    loss: float = 0.0
    seconds: float = 0.0


def write_checkpoint(folder: Path, progress: Progress, tensors: dict[str, Tensor]) -> None:
    write_tensors(folder / CHECKPOINT_FILE, tensors, {"progress": json.dumps(asdict(progress))})


def read_progress(folder: Path) -> Progress | None:
    if not (folder / CHECKPOINT_FILE).is_file():
        return None
    try:
        with safe_open(folder / CHECKPOINT_FILE, "pt") as file:
            data = json.loads(file.metadata()["progress"])
            return to_record(Progress, data | {"record": upgrade_record(data["record"], file.keys())})
    except (SafetensorError, ValueError, KeyError, TypeError) as error:
        raise SeesayError(f"{folder / CHECKPOINT_FILE} is damaged: {first_line(error)}") from error


def read_tensors(folder: Path) -> dict[str, Tensor]:
    # Copies, since the file that they would be mapped from is about to be replaced.
    return {name: value.clone() for name, value in upgrade_names(load_file(folder / CHECKPOINT_FILE)).items()}


def earlier_record(folder: Path, resume: bool) -> RunRecord | None:
    """The record of the run to resume, or None if the folder is free. Anything else is refused."""
    # A job that was killed before its first checkpoint leaves nothing of worth.
    if not folder.exists() or (
        folder.is_dir() and all(f.name == _LOCK_FILE or is_partial(f) for f in folder.iterdir())
    ):
        return None
    if not resume:
        unfinished = ", or add --resume to finish its run" if (folder / CHECKPOINT_FILE).is_file() else ""
        raise SeesayError(f"{folder} already exists; name a new or empty folder{unfinished}")
    if progress := read_progress(folder):
        return progress.record
    if not (folder / RUN_FILE).is_file():
        raise SeesayError(f"{folder} holds no run to resume; name a new or empty folder")
    record = Run.load(folder).record
    if not record.finished:
        raise SeesayError(f"the run {folder} can't resume: it has no {CHECKPOINT_FILE}")
    return record


def check_same_recipe(folder: Path, earlier: Recipe, recipe: Recipe) -> None:
    before, now = asdict(earlier), asdict(recipe)
    if changes := [f"{key} was {before[key]}, not {now[key]}" for key in now if before[key] != now[key]]:
        raise SeesayError(f"the run {folder} resumes only with its own settings: {'; '.join(changes)}")


@contextmanager
def claim(folder: Path) -> Iterator[None]:
    """Keep other jobs out of the folder. The system frees the lock if this one is killed."""
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / _LOCK_FILE)
    try:
        lock.acquire(timeout=0)
    except Timeout as error:
        raise SeesayError(f"another job is training into {folder}") from error
    try:
        yield
    finally:
        lock.release()
        (folder / _LOCK_FILE).unlink(missing_ok=True)
