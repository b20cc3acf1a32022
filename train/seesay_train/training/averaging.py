"""One run from the mean of several runs' weights (Wortsman et al. 2022), scored and calibrated afresh."""

import logging
import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import isfinite
from pathlib import Path

from seesay.bundle.manifest import ValidationRecord
from seesay.errors import SeesayError
from seesay_train.calibration.confidence import calibrate
from seesay_train.data.annotations import CaptionSet
from seesay_train.data.features import FeatureCache
from seesay_train.data.splits import read_splits, sample_photos
from seesay_train.devices import best_device
from seesay_train.model.encoders import SpeedUp
from seesay_train.recipes import FromParent, with_settings
from seesay_train.runs import EpochRecord, Run, check_vacant, save_calibration
from seesay_train.scoring.scores import validation_record

log = logging.getLogger(__name__)

_SETTINGS = ("beam", "max_words", "length_penalty", "val_photos")


def average_runs(
    sources: Sequence[str | os.PathLike[str]],
    weights: Sequence[float],
    train_files: Sequence[Path],
    val_files: Sequence[Path],
    image_folders: Sequence[Path],
    out: Path,
    settings: Iterable[str] = (),
    speed_up: SpeedUp | None = None,
) -> Run:
    """The first run gives the recipe. No `weights` means equal ones. The runs must share a start.

    `speed_up` is as in training.
    """
    weights = weights or [1.0] * len(sources)
    if len(weights) != len(sources) or not all(weight > 0 and isfinite(weight) for weight in weights):
        raise SeesayError(f"give a weight above 0 for each of the {len(sources)} runs, or none")
    if len({os.fspath(source) for source in sources}) < len(sources):
        raise SeesayError("name each run once; --weights says how much it counts")
    check_vacant(out)
    run = _mean(sources, [weight / sum(weights) for weight in weights], list(settings))
    recipe = run.record.recipe

    splits = read_splits(replace(recipe, file_weight={}), train_files, val_files, image_folders)
    encoder, held_out = run.load_encoder(), {photo for found in splits.val for photo in found.captions}
    cache = FeatureCache(speed_up(encoder, held_out) if speed_up else encoder)
    for network in (cache.encoder.network, run.decoder):
        network.to(best_device())
    val_sets = [sample_photos(cache.check(s), recipe.val_photos) for s in splits.val if s.lang in run.vocabularies]
    if not val_sets:
        raise SeesayError(f"no validation caption is in a language of these runs ({', '.join(run.vocabularies)})")
    trained_on = list(dict.fromkeys(photo for found in splits.train for photo in cache.check(found).captions))
    validation = tuple(_validate(run, cache, found) for found in val_sets)
    run.record = replace(run.record, history=(EpochRecord(1, 0.0, 0.0, validation),))
    centroids = calibrate(run, cache, trained_on, val_sets, run.centroids if recipe.start_from else None)

    check_vacant(out)
    out.mkdir(parents=True, exist_ok=True)
    save_calibration(centroids, out)
    if run.things:
        run.things.save(out)
    run.save(out)
    return Run.load(out)


def _mean(sources: Sequence[str | os.PathLike[str]], shares: Sequence[float], settings: Sequence[str]) -> Run:
    runs = [Run.load(source) for source in sources]
    for source, run in zip(sources, runs, strict=True):
        if run.record.recipe.fine_tunes(run.record.best.epoch):
            raise SeesayError(f"cannot average {source}: its encoder was fine-tuned")
        if _design(run) != _design(runs[0]):
            raise SeesayError(f"cannot average {source} with {sources[0]}: their encoders, decoders or words differ")
    for setting in settings:
        if not setting.startswith(_SETTINGS):
            raise SeesayError(f"cannot set {setting!r}: an average takes only {', '.join(_SETTINGS)}")
    record = replace(
        runs[0].record,
        recipe=replace(with_settings(runs[0].record.recipe, settings), fine_tune_epochs=0),
        data=tuple(dict.fromkeys(data for run in runs for data in run.record.data)),
        licences=tuple(dict.fromkeys(licence for run in runs for licence in run.record.licences)),
        averaged={os.fspath(source): round(share, 4) for source, share in zip(sources, shares, strict=True)},
    )
    mean, states = Run(record, runs[0].vocabularies), [run.decoder.state_dict() for run in runs]
    mean.things, mean.centroids = runs[0].things, runs[0].centroids
    # Rounded as it will be saved, so that the calibration is of the very weights in the run.
    mean.decoder.load_state_dict(
        {
            name: sum((share * state[name] for share, state in zip(shares, states, strict=True)), 0 * first).half()
            for name, first in states[0].items()
        }
    )
    return mean


def _design(run: Run) -> object:
    words = {lang: vocabulary.words for lang, vocabulary in run.vocabularies.items()}
    return run.record.encoder, run.record.has_projector, run.record.recipe.passed_on(FromParent.ALWAYS), words


def _validate(run: Run, cache: FeatureCache, found: CaptionSet) -> ValidationRecord:
    cache.encode(found.captions)
    captions = dict(zip(found.captions, run.captions(cache.read_batches(found.captions), found.lang), strict=True))
    record = validation_record(captions, found)
    log.info("CIDEr %.3f on %s", record.cider, found.name)
    return record
