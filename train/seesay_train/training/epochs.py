"""The loop of epochs, with their validation and checkpoints. The run keeps its best epoch."""

import logging
import math
from dataclasses import dataclass, field, replace
from pathlib import Path
from time import perf_counter

import torch
from torch import Tensor
from tqdm import tqdm

from seesay.bundle.manifest import ValidationRecord
from seesay.errors import SeesayError
from seesay_train.data.annotations import CaptionSet
from seesay_train.data.corpus import Corpus
from seesay_train.data.photo_batches import in_batches, pixel_batches
from seesay_train.devices import ProcessGroup
from seesay_train.model.encoders import Encoder
from seesay_train.runs import (
    EpochRecord,
    Run,
    checkpoints,
)
from seesay_train.runs.checkpoints import Progress
from seesay_train.runs.curves import save_curves
from seesay_train.scoring.scores import validation_record
from seesay_train.training.initialization import initialize_words
from seesay_train.training.steps import Trainer
from seesay_train.training.warm_start import learning_rate

log = logging.getLogger(__name__)

# A checkpoint is due after so many steps and after each epoch, but on a GPU that could take longer than the steps do.
_STEPS_BETWEEN_CHECKPOINTS = 250
_LEAST_SECONDS_BETWEEN_CHECKPOINTS = 20
# Reading a loss waits for the GPU.
_STEPS_BETWEEN_LOSSES = 25
_FINE_TUNED_BATCH = 32
_BEST = "best/"


def _is_long_ago(moment: float) -> bool:
    return perf_counter() - moment >= _LEAST_SECONDS_BETWEEN_CHECKPOINTS


@dataclass
class EpochLoop:
    """The checkpoint is written before the run's other files, so it can always put them right."""

    run: Run
    encoder: Encoder
    corpus: Corpus
    processes: ProcessGroup
    out: Path
    _best_weights: dict[str, Tensor] = field(default_factory=dict)
    _checkpoint_written: float = 0.0
    _run_written: float = 0.0

    def finish(self) -> None:
        trainer, progress = self._begin()
        while not progress.record.finished:
            progress = self._end_epoch(self._train_epoch(trainer, progress), trainer.steps_per_epoch)
            record = progress.record
            if record.best is record.history[-1]:
                self._best_weights = self.run.weights()
            # A tuned encoder is not kept in memory, so its epoch is written at once.
            if record.finished or record.recipe.fine_tunes(len(record.history)) or _is_long_ago(self._run_written):
                self._save(trainer, progress)

    def _begin(self) -> tuple[Trainer, Progress]:
        decoder, corpus, saved = self.run.decoder, self.corpus, checkpoints.read_progress(self.out)
        if saved and (saved.data_sha256, saved.record.encoder) != (corpus.sha256, self.run.record.encoder):
            raise SeesayError(f"the run {self.out} can't resume: its captions, photos or encoder have changed")
        if not (saved or decoder.recipe.start_from or decoder.recipe.decoder_from):
            initialize_words(decoder, corpus)
        rate = learning_rate(decoder.recipe, self.run.record.start)
        trainer = Trainer(
            decoder, self.encoder, corpus.cache, corpus.examples, self.processes, corpus.texts, corpus.mentions, rate
        )
        if saved:
            tensors = checkpoints.read_tensors(self.out)
            trainer.restore(tensors)
            self._best_weights = {k.removeprefix(_BEST): v for k, v in tensors.items() if k.startswith(_BEST)}
            log.info("resuming after step %d of %d", saved.step, trainer.recipe.epochs * trainer.steps_per_epoch)
        progress = saved or Progress(self.run.record, corpus.sha256)
        self.processes.wait()
        self._save(trainer, progress)
        self._run_written = perf_counter()
        return trainer, progress

    def _train_epoch(self, trainer: Trainer, progress: Progress) -> Progress:
        recipe, epoch = trainer.recipe, len(progress.record.history) + 1
        batches = trainer.batches(epoch)
        done, began = progress.step % len(batches), perf_counter() - progress.seconds
        title, hidden = f"epoch {epoch} of {recipe.epochs}", None if self.processes.leads else True
        bar = tqdm(batches[done:], title, len(batches), initial=done, unit="batch", leave=False, disable=hidden)
        losses: list[Tensor] = []
        for count, batch in enumerate(bar, done + 1):
            losses.append(trainer.step(progress.step + len(losses), batch, progress.record.setbacks))
            may_save = count % _STEPS_BETWEEN_CHECKPOINTS == 0 and count < len(batches)
            if may_save or count % _STEPS_BETWEEN_LOSSES == 0 or count == len(batches):
                progress, losses = replace(self._add_losses(progress, losses), seconds=perf_counter() - began), []
                bar.set_postfix(loss=f"{progress.loss / count:.3f}", refresh=False)
            if may_save and _is_long_ago(self._checkpoint_written):
                self._save(trainer, progress)
        return progress

    def _add_losses(self, progress: Progress, losses: list[Tensor]) -> Progress:
        """A step at a time, so that the sum is the same wherever a run was stopped."""
        total = progress.loss
        for shares in zip(*self.processes.gather(torch.stack(losses).tolist()), strict=True):
            total += sum(shares)
        if not math.isfinite(total):
            raise SeesayError(
                f"training diverged in epoch {len(progress.record.history) + 1}; try a lower learning_rate"
            )
        return replace(progress, step=progress.step + len(losses), loss=total)

    def _end_epoch(self, progress: Progress, steps: int) -> Progress:
        record, began = progress.record, perf_counter() - progress.seconds
        epoch = len(record.history) + 1
        validation = tuple(self._validate(found, record.recipe.fine_tunes(epoch)) for found in self.corpus.val_sets)
        result = EpochRecord(epoch, round(progress.loss / steps, 4), round(perf_counter() - began, 1), validation)
        scores = ", ".join(f"{score.cider:.3f} on {score.file}" for score in validation)
        log.info("epoch %d of %d: loss %.3f, CIDEr %s", epoch, record.recipe.epochs, result.loss, scores)
        return replace(progress, record=replace(record, history=(*record.history, result)), loss=0.0, seconds=0.0)

    @torch.no_grad()
    def _validate(self, found: CaptionSet, fine_tuned: bool) -> ValidationRecord:
        photos, encoder = self.processes.share(list(found.captions)), self.encoder
        if fine_tuned:
            pixels = pixel_batches(in_batches(photos, _FINE_TUNED_BATCH), encoder.preprocessing, encoder.device)
            said = self.run.captions(map(encoder.network, pixels), found.lang)
        else:
            said = self.run.captions(self.corpus.cache.read_batches(photos), found.lang)
        mine = dict(zip(photos, said, strict=True))
        captions = {photo: caption for share in self.processes.gather(mine) for photo, caption in share.items()}
        return validation_record(captions, found)

    def _save(self, trainer: Trainer, progress: Progress) -> None:
        if not self.processes.leads:
            return
        best = {_BEST + name: value for name, value in self._best_weights.items()}
        checkpoints.write_checkpoint(self.out, progress, trainer.state() | best)
        if progress.step and progress.step % trainer.steps_per_epoch == 0:
            self.run.record = progress.record
            self.run.save(self.out, self.encoder, self._best_weights)
            save_curves(progress.record, self.out)
            self._run_written = perf_counter()
        self._checkpoint_written = perf_counter()
