"""A run: a trained decoder with all that is needed to score or export it. No pickle."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import fmean

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import Tensor

from seesay.bundle import DEFAULT_NAME, sha256_of
from seesay.bundle.manifest import DataRecord, ValidationRecord
from seesay.errors import SeesayError, first_line
from seesay.files import replacing
from seesay.readers.scene.calibration import CENTROIDS_FILE, Calibration, Centroids
from seesay.readers.scene.grounding import best_grounded
from seesay.readers.scene.search import BeamSearch, Decoding, Floats, Hypothesis
from seesay.readers.scene.vocabulary import Vocabulary
from seesay.readers.things.catalogue import THINGS_FILE
from seesay.records import read_json, read_versioned, to_record, write_json
from seesay_train.model.decoder import Decoder
from seesay_train.model.encoders import Encoder, load_encoder
from seesay_train.recipes import Recipe
from seesay_train.runs.things import HEADS_FILE, KnownThings

FORMAT_VERSION = 3
RUN_FILE = "run.json"
WEIGHTS_FILE = "decoder.safetensors"
ENCODER_FILE = "encoder.safetensors"
CALIBRATION_FILE = "calibration.json"
SHIPPED_RUNS = Path(__file__).parent / "shipped"
DEFAULT_RUN = SHIPPED_RUNS / DEFAULT_NAME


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

    A `bridged` decoder learned from sentences alone too. `start` has the scores of the run that this one began from.
    `embedding_width` is that of the teacher's embedding, if a student gives it.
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
    bridged: bool = False
    start: EpochRecord | None = None
    embedding_width: int = 0

    @property
    def best(self) -> EpochRecord:
        """The epoch whose weights the run holds. A tie goes to the later one."""
        return max(self.history, key=lambda epoch: (epoch.mean_cider, epoch.epoch))

    @property
    def finished(self) -> bool:
        """Whether training has had all its epochs, or has reached a plateau."""
        done = len(self.history)
        return done >= self.recipe.epochs or (done > 0 and 0 < self.recipe.patience <= done - self.best.epoch)


class Run:
    """A new Run has an untrained decoder; `Run.load` fills it. Only a finished run has `centroids` and `things`."""

    def __init__(self, record: RunRecord, vocabularies: dict[str, Vocabulary]) -> None:
        self.record = record
        self.vocabularies = vocabularies
        self.centroids: Centroids | None = None
        self.things: KnownThings | None = None
        self._tuned_encoder: Path | None = None
        sizes = {lang: len(vocabulary) for lang, vocabulary in vocabularies.items()}
        shape = record.encoder.tokens, record.encoder.width
        self.decoder = Decoder(record.recipe, *shape, sizes, record.bridged, record.embedding_width).eval()

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Run":
        """Open a run by its folder, or a shipped one by its name."""
        folder = find_run(path)
        if not (folder / RUN_FILE).is_file():
            raise SeesayError(f"there is no run at {folder}: a run is a folder with a {RUN_FILE}")
        try:
            record = _read_record(folder)
            words = {lang: read_json(folder / vocabulary_file(lang)) for lang in record.languages}
            weights = load_file(folder / WEIGHTS_FILE)
            if not any(name.startswith("injection.reduce.") for name in weights):
                # Runs of the attention design were once written with this setting on, and ignored.
                record = replace(record, recipe=replace(record.recipe, reduce_features=False))
            run = cls(record, {lang: Vocabulary(lang, words[lang], record.special_tokens) for lang in words})
            run.decoder.load_state_dict(_from_format_1(weights) if record.format_version == 1 else weights)
            if record.recipe.fine_tunes(record.best.epoch):
                run._tuned_encoder = (folder / ENCODER_FILE).resolve(strict=True)
            if (folder / HEADS_FILE).exists():
                run.things = KnownThings.load(
                    folder, *run.decoder.feature_shape, record.embedding_width or record.encoder.width
                )
            if (folder / CALIBRATION_FILE).exists():
                calibration = to_record(Calibration, read_json(folder / CALIBRATION_FILE))
                run.centroids = Centroids(calibration, (folder / CENTROIDS_FILE).read_bytes(), record.encoder.width)
        except FileNotFoundError as error:
            missing = Path(error.filename or WEIGHTS_FILE).name
            raise SeesayError(f"the run {folder} is incomplete: {missing} is missing") from error
        except (OSError, ValueError, RuntimeError, SafetensorError) as error:
            raise SeesayError(f"the run {folder} is damaged: {first_line(error)}") from error
        return run

    def save(self, folder: Path, encoder: Encoder | None = None, best: Mapping[str, Tensor] | None = None) -> None:
        """Write the record, and the weights if the last epoch is the best or they are given. Each file is whole.

        `encoder` is written too if the last epoch is the best and fine-tuned it.
        """
        last_is_best = self.record.best is self.record.history[-1]
        if weights := self.weights() if last_is_best else best:
            for lang, vocabulary in self.vocabularies.items():
                with replacing(folder / vocabulary_file(lang)) as partial:
                    write_json(partial, vocabulary.words)
            write_tensors(folder / WEIGHTS_FILE, weights)
        if last_is_best and self.record.recipe.fine_tunes(self.record.best.epoch):
            # Fine-tuning moves a weight by less than float16 can tell.
            write_tensors(folder / ENCODER_FILE, (encoder or self.load_encoder()).network.state_dict())
        with replacing(folder / RUN_FILE) as partial:
            write_json(partial, replace(self.record, format_version=FORMAT_VERSION))

    def to(self, device: torch.device) -> "Run":
        self.decoder.to(device)
        if self.things:
            self.things.heads.to(device)
        return self

    def weights(self) -> dict[str, Tensor]:
        """A copy of the decoder's, as they are saved. float16 halves the file, and is far finer than int8."""
        return {name: value.half() for name, value in self.decoder.state_dict().items()}

    def load_encoder(self) -> Encoder:
        """The encoder that the decoder was trained on, fine-tuned if it was, and no other under the same name."""
        encoder = load_encoder(self.record.recipe)
        if encoder.weights_sha256 != self.record.encoder.weights_sha256:
            raise SeesayError(f"the weights of {self.record.recipe.encoder} have changed since this run was trained")
        if self._tuned_encoder is None:
            return encoder
        try:
            encoder.network.load_state_dict(load_file(self._tuned_encoder))
        except (RuntimeError, SafetensorError) as error:
            raise SeesayError(f"{self._tuned_encoder} is damaged: {first_line(error)}") from error
        return replace(encoder, weights_sha256=sha256_of(self._tuned_encoder))

    @torch.inference_mode()
    def decoding(self, features: Tensor, lang: str) -> Decoding:
        """Show features [photos, tokens, width] to the decoder, and give it the form that the runtime takes."""
        device = next(self.decoder.parameters()).device

        @torch.inference_mode()
        def step(token: NDArray[np.int32], memory: Floats, hidden: Floats) -> list[Floats]:
            tokens, memories, hiddens = (torch.from_numpy(array).to(device) for array in (token, memory, hidden))
            return [output.cpu().numpy() for output in self.decoder.step(tokens, memories, hiddens, lang)]

        memory, hidden = self.decoder.start(features.to(device))
        return Decoding(step, memory.cpu().numpy(), hidden.cpu().numpy(), self.vocabularies[lang])

    @torch.inference_mode()
    def n_best_many(self, features: Tensor, lang: str) -> list[list[Hypothesis]]:
        """Each photo's sentences, best first. The runtime's searches go in lockstep, one decoder step to a word."""
        device = next(self.decoder.parameters()).device
        memory, hidden = self.decoder.start(features.to(device))
        searches = [BeamSearch(self.vocabularies[lang], self.record.recipe.search(lang)) for _ in range(len(features))]
        going = searches
        while going:
            tokens = torch.from_numpy(np.concatenate([beams.last_tokens for beams in going]))
            outputs, hidden = self.decoder.step(tokens.to(device, non_blocking=True), memory, hidden, lang)
            logits, first, kept = outputs.cpu().numpy(), 0, list[int]()
            for beams in going:
                count = len(beams.alive)
                parents = beams.advance(logits[first : first + count])
                kept += [] if beams.done else [first + parent for parent in parents]
                first += count
            rows = torch.tensor(kept, dtype=torch.long).to(device, non_blocking=True)
            going, memory, hidden = [beams for beams in going if not beams.done], memory[rows], hidden[rows]
        return [beams.ranked() for beams in searches]

    @torch.inference_mode()
    def sentences(self, features: Tensor, lang: str) -> list[Hypothesis]:
        """The sentence that the runtime would choose for each photo."""
        found, recipe, bridge = self.n_best_many(features, lang), self.record.recipe, self.decoder.bridge
        if not (self.things and bridge):
            return [sentences[0] for sentences in found]
        features = features.to(bridge.router.device)
        presence = self.things.heads(features, bridge)["presence"].cpu().numpy()
        options, vocabulary, catalogue = recipe.search(lang), self.vocabularies[lang], self.things.catalogue
        return [
            best_grounded(sentences, options, vocabulary, row, catalogue, recipe.grounding_weight).sentence
            for sentences, row in zip(found, presence, strict=True)
        ]

    def captions(self, batches: Iterable[Tensor], lang: str) -> list[str]:
        """The best sentence for each photo of each batch of features."""
        sentence = self.vocabularies[lang].sentence
        return [sentence(best.tokens) for features in batches for best in self.sentences(features, lang)]

    def caption(self, features: Tensor, lang: str) -> str:
        """Caption one photo's features."""
        return self.captions([features], lang)[0]


def find_run(path: str | os.PathLike[str]) -> Path:
    """A string may name a shipped run, but an existing folder wins over a name."""
    is_name = isinstance(path, str) and path in os.listdir(SHIPPED_RUNS) and not os.path.isdir(path)
    return SHIPPED_RUNS / path if is_name else Path(path)


def save_things(things: KnownThings, folder: Path) -> None:
    with replacing(folder / THINGS_FILE) as partial:
        write_json(partial, things.entries, compact=True)
    write_tensors(folder / HEADS_FILE, {name: value.half() for name, value in things.heads.state_dict().items()})


def save_calibration(centroids: Centroids, folder: Path) -> None:
    with replacing(folder / CENTROIDS_FILE) as partial:
        partial.write_bytes(centroids.data)
    with replacing(folder / CALIBRATION_FILE) as partial:
        write_json(partial, centroids.calibration)


def check_vacant(out: Path) -> None:
    """Runs and bundles take long to make, so neither is ever written over anything."""
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise SeesayError(f"{out} already exists; name a new or empty folder")


def vocabulary_file(lang: str) -> str:
    return f"vocabulary.{lang}.json"


def _read_record(folder: Path) -> RunRecord:
    record = to_record(RunRecord, read_versioned(folder / RUN_FILE, "run", FORMAT_VERSION))
    if not record.history or not all(epoch.validation for epoch in record.history):
        raise ValueError("it records no validated epoch")
    return record


def write_tensors(path: Path, tensors: Mapping[str, Tensor], metadata: dict[str, str] | None = None) -> None:
    copies = {name: value.detach().to("cpu", copy=True).contiguous() for name, value in tensors.items()}
    with replacing(path) as partial:
        partial.write_bytes(save(copies, metadata))


def _from_format_1(weights: dict[str, Tensor]) -> dict[str, Tensor]:
    """Format 1 had only the attention design, with all its parts at the top of the decoder."""

    def rename(name: str) -> str:
        if name.startswith("grus."):
            return re.sub(r"^grus\.(\d+)", r"cells.\1.rnn", name)
        return name if name.startswith("words.") else f"injection.{name}"

    return {rename(name): value for name, value in weights.items()}
