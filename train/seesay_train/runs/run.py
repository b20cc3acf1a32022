"""A run: a trained decoder with all that is needed to score or export it. No pickle."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

import torch
from safetensors import SafetensorError
from torch import Tensor

from seesay.bundle import sha256_of
from seesay.errors import SeesayError, first_line
from seesay.files import replacing
from seesay.readers.scene.calibration import CENTROIDS_FILE, Calibration, Centroids
from seesay.readers.scene.grounding import best_grounded
from seesay.readers.scene.search import Decoding, Hypothesis
from seesay.readers.scene.vocabulary import Vocabulary
from seesay.records import read_json, read_versioned, to_record, write_json
from seesay_train.model.decoder import Decoder
from seesay_train.model.encoders import Encoder, load_encoder
from seesay_train.runs.decoding import decoding, n_best_many
from seesay_train.runs.files import (
    CALIBRATION_FILE,
    ENCODER_FILE,
    HEADS_FILE,
    RUN_FILE,
    WEIGHTS_FILE,
    find_run,
    read_tensors,
    vocabulary_file,
    write_tensors,
)
from seesay_train.runs.migrations import upgrade_decoder, upgrade_record
from seesay_train.runs.records import FORMAT_VERSION, RunRecord
from seesay_train.runs.things import KnownThings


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
        self.decoder = Decoder(record.recipe, *shape, sizes, record.has_projector, record.embedding_width).eval()

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Run":
        """Open a run by its folder, or a shipped one by its name."""
        folder = find_run(path)
        if not (folder / RUN_FILE).is_file():
            raise SeesayError(f"there is no run at {folder}: a run is a folder with a {RUN_FILE}")
        try:
            data = read_versioned(folder / RUN_FILE, "run", FORMAT_VERSION)
            weights = upgrade_decoder(read_tensors(folder / WEIGHTS_FILE), data["format_version"])
            record = to_record(RunRecord, upgrade_record(data, weights))
            if not record.history or not all(epoch.validation for epoch in record.history):
                raise ValueError("it records no validated epoch")
            words = {lang: read_json(folder / vocabulary_file(lang)) for lang in record.languages}
            run = cls(record, {lang: Vocabulary(lang, words[lang], record.special_tokens) for lang in words})
            run.decoder.load_state_dict(weights)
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
            encoder.network.load_state_dict(read_tensors(self._tuned_encoder))
        except (RuntimeError, SafetensorError) as error:
            raise SeesayError(f"{self._tuned_encoder} is damaged: {first_line(error)}") from error
        return replace(encoder, weights_sha256=sha256_of(self._tuned_encoder))

    def decoding(self, features: Tensor, lang: str) -> Decoding:
        return decoding(self.decoder, features, self.vocabularies[lang])

    def n_best_many(self, features: Tensor, lang: str) -> list[list[Hypothesis]]:
        return n_best_many(self.decoder, features, self.vocabularies[lang], self.record.recipe.search(lang))

    @torch.inference_mode()
    def sentences(self, features: Tensor, lang: str) -> list[Hypothesis]:
        """The sentence that the runtime would choose for each photo."""
        found, recipe, projector = self.n_best_many(features, lang), self.record.recipe, self.decoder.projector
        if not (self.things and projector):
            return [sentences[0] for sentences in found]
        features = features.to(projector.router.device)
        presence = self.things.heads(features, projector)["presence"].cpu().numpy()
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


def save_calibration(centroids: Centroids, folder: Path) -> None:
    with replacing(folder / CENTROIDS_FILE) as partial:
        partial.write_bytes(centroids.data)
    with replacing(folder / CALIBRATION_FILE) as partial:
        write_json(partial, centroids.calibration)
