"""Training a recipe into a run: epochs, validation and checkpoints. The run keeps its best epoch."""

import logging
import math
import os
from collections.abc import Callable, Collection, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path
from time import perf_counter

import torch
from torch import Tensor
from tqdm import tqdm

from seesay.bundle.manifest import ValidationRecord
from seesay.errors import SeesayError
from seesay_train.calibration.confidence import calibrate
from seesay_train.data.annotations import CaptionSet
from seesay_train.data.corpus import Corpus, prepare_corpus, read_splits
from seesay_train.data.photo_batches import in_batches, pixel_batches
from seesay_train.data.text import SPECIAL_TOKENS
from seesay_train.logs import only_errors_logged
from seesay_train.model.encoders import Encoder, encoder_licence, load_encoder
from seesay_train.recipes import Recipe
from seesay_train.runs import (
    FORMAT_VERSION,
    EncoderRecord,
    EpochRecord,
    Run,
    RunRecord,
    checkpoints,
    save_calibration,
    save_things,
)
from seesay_train.runs.checkpoints import CHECKPOINT_FILE, Progress
from seesay_train.runs.curves import save_curves
from seesay_train.runs.things import KnownThings
from seesay_train.scoring.scores import mean_cider
from seesay_train.things.catalogue import things_named
from seesay_train.training.bridging import fit_bridge, remember
from seesay_train.training.devices import ProcessGroup, join_process_group
from seesay_train.training.head_fitting import fit_heads
from seesay_train.training.language_model import pretrain_embeddings, start_at_word_frequencies
from seesay_train.training.steps import Trainer
from seesay_train.training.warm_start import adopt, learning_rate, load_parent, transplant

log = logging.getLogger(__name__)

# A checkpoint is due after so many steps and after each epoch, but on a GPU that could take longer than the steps do.
_STEPS_BETWEEN_CHECKPOINTS = 250
_LEAST_SECONDS_BETWEEN_CHECKPOINTS = 20
# Reading a loss waits for the GPU.
_STEPS_BETWEEN_LOSSES = 25
_FINE_TUNED_BATCH = 32
_BEST = "best/"


def train(
    recipe: Recipe,
    train_files: Sequence[Path],
    val_files: Sequence[Path],
    image_folders: Sequence[Path],
    out: Path,
    licences: Sequence[str] = (),
    resume: bool = False,
    sentence_files: Sequence[Path] = (),
    close_up_folders: Sequence[Path] = (),
    speed_up: Callable[[Encoder, Collection[Path]], Encoder] | None = None,
    calibrated: bool = True,
) -> Run:
    """Train into the new or empty folder `out`, and return the run at its best epoch.

    With `resume`, a run that is already there goes on from its checkpoint. With no `val_files`, validation
    takes a tenth of the training photos. `sentence_files` have no photos, and `close_up_folders` no captions.
    `speed_up` gives a faster form of the frozen encoder, and may tune it on the validation photos.
    A run that is only to be scored need not be `calibrated`.
    """
    with join_process_group() as processes, ExitStack() as stack:
        earlier = checkpoints.earlier_record(out, resume)
        processes.wait()
        # The leader says all that the other processes would.
        stack.enter_context(checkpoints.claim(out) if processes.leads else only_errors_logged())
        recipe, parent = load_parent(recipe)
        things = things_named(recipe.things) if recipe.things and not recipe.start_from else []
        splits = read_splits(recipe, train_files, val_files, image_folders, sentence_files, close_up_folders, things)
        if speed_up and recipe.fine_tune_epochs:
            raise SeesayError("an encoder in int8 can't be fine-tuned")
        held_out = {photo for found in splits.val for photo in found.captions}

        def faster(frozen: Encoder) -> Encoder:
            return speed_up(frozen, held_out) if speed_up else frozen

        encoder = faster(load_encoder(recipe))
        weights = recipe.encoder_weights and os.path.abspath(recipe.encoder_weights)
        recipe = replace(recipe, image_size=encoder.preprocessing.size, encoder_weights=weights)
        if earlier:
            checkpoints.check_same_recipe(out, earlier.recipe, recipe)
        if not earlier or (out / CHECKPOINT_FILE).is_file():
            encoder.network.to(processes.device)
            corpus = prepare_corpus(recipe, splits, encoder, processes, parent, faster)
            del splits
            torch.manual_seed(recipe.seed)
            run = _new_run(recipe, encoder, corpus, licences, parent)
            _Job(run, encoder, corpus, processes, out).finish(calibrated)
        processes.wait()
    return Run.load(out)


def _is_long_ago(moment: float) -> bool:
    return perf_counter() - moment >= _LEAST_SECONDS_BETWEEN_CHECKPOINTS


def _new_run(recipe: Recipe, encoder: Encoder, corpus: Corpus, licences: Sequence[str], parent: Run | None) -> Run:
    inherits_bridge = bool(parent and recipe.start_from and parent.record.bridged)
    teachers = [recipe.teacher] if corpus.teacher else []
    taught_width = corpus.teacher.cache.encoder.width if corpus.teacher else 0
    record = RunRecord(
        format_version=FORMAT_VERSION,
        recipe=recipe,
        encoder=EncoderRecord(encoder.weights_sha256, encoder.tokens, encoder.width),
        languages=tuple(corpus.vocabularies),
        special_tokens=SPECIAL_TOKENS,
        data=corpus.sources,
        licences=(encoder_licence(recipe.encoder, recipe.encoder_weights), *map(encoder_licence, teachers), *licences),
        bridged=inherits_bridge or corpus.texts is not None,
        embedding_width=parent.record.embedding_width if parent and inherits_bridge else taught_width,
    )
    run = Run(record, corpus.vocabularies).to(encoder.device)
    if encoder.device.type == "cuda":
        held_out = (photo for found in corpus.val_sets for photo in found.captions)
        corpus.cache.hold([*corpus.photos, *corpus.close_ups, *held_out], encoder.device)
    if parent:
        (adopt if recipe.start_from else transplant)(run, parent.to(encoder.device), corpus)
    if run.decoder.bridge and corpus.texts:
        if inherits_bridge:
            remember(run.decoder.bridge, corpus.texts)
        else:
            fit_bridge(run.decoder.bridge, corpus, corpus.texts, recipe.close_up_share)
    return run


@dataclass
class _Job:
    """The checkpoint is written before the run's other files, so it can always put them right."""

    run: Run
    encoder: Encoder
    corpus: Corpus
    processes: ProcessGroup
    out: Path
    _best_weights: dict[str, Tensor] = field(default_factory=dict)
    _checkpoint_written: float = 0.0
    _run_written: float = 0.0

    def finish(self, calibrated: bool) -> None:
        trainer, progress = self._begin()
        while not progress.record.finished:
            progress = self._end_epoch(self._train_epoch(trainer, progress), trainer.steps_per_epoch)
            record = progress.record
            if record.best is record.history[-1]:
                self._best_weights = self.run.weights()
            # A tuned encoder is not kept in memory, so its epoch is written at once.
            if record.finished or record.recipe.fine_tunes(len(record.history)) or _is_long_ago(self._run_written):
                self._save(trainer, progress)
        if self.processes.leads:
            if calibrated:
                self._calibrate()
            (self.out / CHECKPOINT_FILE).unlink()

    def _calibrate(self) -> None:
        """On the best epoch, as it was saved."""
        corpus, cache, bridge = self.corpus, self.corpus.cache, self.run.decoder.bridge
        if corpus.things and bridge:
            save_things(
                self.run.things
                or KnownThings(corpus.things, fit_heads(corpus, bridge, self.run.record.recipe.turned_photos)),
                self.out,
            )
        run = Run.load(self.out).to(self.processes.device)
        if run.record.recipe.fine_tune_epochs:
            cache = cache.for_encoder(run.load_encoder())
            cache.encoder.network.to(self.processes.device)
        save_calibration(calibrate(run, cache, corpus.photos, corpus.val_sets), self.out)

    def _begin(self) -> tuple[Trainer, Progress]:
        decoder, corpus, saved = (
            self.run.decoder.to(self.processes.device),
            self.corpus,
            checkpoints.read_progress(self.out),
        )
        if saved and (saved.data_sha256, saved.record.encoder) != (corpus.sha256, self.run.record.encoder):
            raise SeesayError(f"the run {self.out} can't resume: its captions, photos or encoder have changed")
        for lang in () if saved or decoder.recipe.start_from or decoder.recipe.decoder_from else corpus.vocabularies:
            words, examples = decoder.words_of(lang), [example for example in corpus.examples if example.lang == lang]
            if not decoder.injection.ties_embeddings:
                start_at_word_frequencies(words, examples)
            if decoder.recipe.language_model_epochs:
                pretrain_embeddings(words, examples, decoder.recipe)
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
            losses.append(trainer.step(progress.step + len(losses), batch))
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
        return ValidationRecord(found.name, found.lang, len(captions), round(mean_cider(captions, found), 4))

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
