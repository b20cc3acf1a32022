"""Training a recipe into a run: data, first weights, epochs, then heads and calibration."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import torch

from seesay.errors import SeesayError
from seesay_train.calibration.confidence import calibrate
from seesay_train.data.corpus import Corpus
from seesay_train.data.preparation import prepare_corpus
from seesay_train.data.splits import read_splits
from seesay_train.devices import join_process_group
from seesay_train.logs import only_errors_logged
from seesay_train.model.encoders import Encoder, SpeedUp, load_encoder
from seesay_train.recipes import Recipe
from seesay_train.runs import (
    Run,
    checkpoints,
    save_calibration,
)
from seesay_train.runs.files import CHECKPOINT_FILE
from seesay_train.runs.things import KnownThings
from seesay_train.things.catalogue import things_named
from seesay_train.training.epochs import EpochLoop
from seesay_train.training.head_fitting import fit_heads
from seesay_train.training.initialization import new_run
from seesay_train.training.warm_start import load_parent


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
    speed_up: SpeedUp | None = None,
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
            run = new_run(recipe, encoder, corpus, licences, parent)
            EpochLoop(run, encoder, corpus, processes, out).finish()
            if processes.leads:
                if calibrated:
                    _add_checks(run, corpus, out, parent)
                (out / CHECKPOINT_FILE).unlink()
        processes.wait()
    return Run.load(out)


def _add_checks(trained: Run, corpus: Corpus, out: Path, parent: Run | None) -> None:
    """Write the heads, and calibrate the best epoch as it was saved."""
    recipe, projector, cache = trained.record.recipe, trained.decoder.projector, corpus.cache
    device = cache.encoder.device
    if corpus.things and projector:
        (trained.things or KnownThings(corpus.things, fit_heads(corpus, projector, recipe.turned_photos))).save(out)
    run = Run.load(out).to(device)
    if recipe.fine_tune_epochs:
        cache = cache.for_encoder(run.load_encoder())
        cache.encoder.network.to(device)
    # Centroids mean nothing among the features of a tuned or resized encoder.
    sees_alike = parent and not recipe.fine_tune_epochs and parent.record.recipe.image_size == recipe.image_size
    inherited = parent.centroids if parent and recipe.start_from and sees_alike else None
    save_calibration(calibrate(run, cache, corpus.photos, corpus.val_sets, inherited), out)
