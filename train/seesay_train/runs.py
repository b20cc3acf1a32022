"""A run: a trained decoder with all that is needed to score or export it. No pickle."""

import os
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import fmean

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import Tensor

from seesay.bundle import DEFAULT_NAME
from seesay.errors import SeesayError, first_line
from seesay.manifest import DataRecord, ValidationRecord
from seesay.records import read_json, to_record, write_json
from seesay.search import Decoding, Floats, search
from seesay.vocabulary import Vocabulary
from seesay_train.decoder import Decoder
from seesay_train.encoders import Encoder, load_encoder
from seesay_train.recipes import Recipe

FORMAT_VERSION = 1
RUN_FILE = "run.json"
WEIGHTS_FILE = "decoder.safetensors"
DEFAULT_RUN = Path(__file__).parent / "default_run"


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
    """The content of run.json."""

    format_version: int
    recipe: Recipe
    encoder: EncoderRecord
    languages: tuple[str, ...]
    special_tokens: dict[str, int]
    data: tuple[DataRecord, ...]
    licences: tuple[str, ...]
    history: tuple[EpochRecord, ...] = ()

    @property
    def best(self) -> EpochRecord:
        """The epoch whose weights the run holds. A tie goes to the later one."""
        return max(self.history, key=lambda epoch: (epoch.mean_cider, epoch.epoch))


class Run:
    """A new Run has an untrained decoder; `Run.load` fills it."""

    def __init__(self, record: RunRecord, vocabularies: dict[str, Vocabulary]) -> None:
        self.record = record
        self.vocabularies = vocabularies
        sizes = {lang: len(vocabulary) for lang, vocabulary in vocabularies.items()}
        self.decoder = Decoder(record.recipe, record.encoder.tokens, record.encoder.width, sizes).eval()

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Run":
        """Open a run's folder. The string "default" means the shipped model's run."""
        folder = DEFAULT_RUN if path == DEFAULT_NAME else Path(path)
        if not (folder / RUN_FILE).is_file():
            raise SeesayError(f"there is no run at {folder}: a run is a folder with a {RUN_FILE}")
        try:
            record = _read_record(folder)
            words = {lang: read_json(folder / vocabulary_file(lang)) for lang in record.languages}
            run = cls(record, {lang: Vocabulary(lang, words[lang], record.special_tokens) for lang in words})
            run.decoder.load_state_dict(load_file(folder / WEIGHTS_FILE))
        except FileNotFoundError as error:
            missing = Path(error.filename or WEIGHTS_FILE).name
            raise SeesayError(f"the run {folder} is incomplete: {missing} is missing") from error
        except (OSError, ValueError, RuntimeError, SafetensorError) as error:
            raise SeesayError(f"the run {folder} is damaged: {first_line(error)}") from error
        return run

    def save(self, folder: Path) -> None:
        """Write the record, and the weights if the last epoch is the best. Each file is replaced whole."""
        partial = folder / ".partial"
        if self.record.best is self.record.history[-1]:
            for lang, vocabulary in self.vocabularies.items():
                write_json(partial, vocabulary.words)
                partial.replace(folder / vocabulary_file(lang))
            # float16 halves the file, and is far finer than the int8 that ships.
            partial.write_bytes(save({name: value.half() for name, value in self.decoder.state_dict().items()}))
            partial.replace(folder / WEIGHTS_FILE)
        write_json(partial, asdict(self.record))
        partial.replace(folder / RUN_FILE)

    def load_encoder(self) -> Encoder:
        """The encoder that the decoder was trained on, and no other under the same name."""
        encoder = load_encoder(self.record.recipe)
        if encoder.weights_sha256 != self.record.encoder.weights_sha256:
            raise SeesayError(f"the weights of {self.record.recipe.encoder} have changed since this run was trained")
        return encoder

    @torch.inference_mode()
    def caption(self, features: Tensor, lang: str) -> str:
        """Caption one photo's features [1, tokens, width] with the runtime's search."""

        def step(token: NDArray[np.int32], memory: Floats, hidden: Floats) -> list[Floats]:
            outputs = self.decoder.step(
                torch.from_numpy(token), torch.from_numpy(memory), torch.from_numpy(hidden), lang
            )
            return [output.numpy() for output in outputs]

        memory, hidden = self.decoder.start(features)
        vocabulary = self.vocabularies[lang]
        best = search(Decoding(step, memory.numpy(), hidden.numpy(), vocabulary), self.record.recipe.search(lang))
        return vocabulary.sentence(best.tokens)


def check_vacant(out: Path) -> None:
    """Runs and bundles take long to make, so neither is ever written over anything."""
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise SeesayError(f"{out} already exists; name a new or empty folder")


def vocabulary_file(lang: str) -> str:
    return f"vocabulary.{lang}.json"


def _read_record(folder: Path) -> RunRecord:
    data = read_json(folder / RUN_FILE)
    version = data.get("format_version") if isinstance(data, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise SeesayError(
            f"the run {folder} has format version {version}, newer than the {FORMAT_VERSION} "
            "that this seesay reads; upgrade seesay"
        )
    record = to_record(RunRecord, data)
    if not record.history or not all(epoch.validation for epoch in record.history):
        raise ValueError("it records no validated epoch")
    return record
