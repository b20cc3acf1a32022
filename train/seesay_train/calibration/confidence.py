"""Fitting a run's confidence to the quality of its captions, on validation photos. See docs/trust.md."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path
from random import Random
from statistics import fmean

import numpy as np
import torch

from seesay.photo.loading import VIEW_SIZE, load_square
from seesay.readers.scene.calibration import Centroids, Fit, Signals
from seesay_train.calibration.centroids import encode_images, fit_centroids
from seesay_train.data.annotations import CaptionSet
from seesay_train.data.augmentation import degrade
from seesay_train.data.features import FeatureCache
from seesay_train.data.photo_batches import in_batches
from seesay_train.fitting import logistic_weights
from seesay_train.runs import Run
from seesay_train.scoring.scores import cider_by_photo

_MOST_PHOTOS = 10_000
_BATCH = 128
# One validation photo in this many is also captioned degraded.
_DEGRADED_EVERY = 3
# A caption is good if it scores this share of its file's mean CIDEr.
_GOOD = 0.5
# Familiarity counts only below the value that all but this share of the validation photos reach.
_UNFAMILIAR_SHARE = 0.05
# A model that is nearly always right need not hedge that share.
_SURE_ENOUGH = 0.7
# The weight of the penalty on each squared coefficient, and the least spread that a signal is taken to have.
_RIDGE, _LEAST_SPREAD = 0.1, 0.05


@dataclass(frozen=True)
class _Trial:
    """One caption: the signals that the runtime sees, and how it turned out."""

    signals: Signals
    good: bool
    degraded: bool


@torch.no_grad()
def calibrate(
    run: Run,
    cache: FeatureCache,
    trained_on: Sequence[Path],
    val_sets: Sequence[CaptionSet],
    inherited: Centroids | None = None,
) -> Centroids:
    """`cache` is of the run's own encoder, and has checked all these photos. `inherited` are its parent's."""
    encoder, rng = cache.encoder, Random(0)
    known = rng.sample(trained_on, min(_MOST_PHOTOS, len(trained_on)))
    held_out = list(dict.fromkeys(photo for found in val_sets for photo in found.captions))
    cache.encode([*known, *held_out])
    centroids = fit_centroids(run, cache, known, held_out, inherited)
    trials = {lang: list[list[_Trial]]() for lang in run.vocabularies}
    for found in val_sets:
        trials[found.lang].append(_try(run, cache, centroids, found, rng))
    # A language with no validation captions borrows the others' trials.
    everything = [file for own in trials.values() for file in own]
    fit = partial(_fit, unsure_share=run.record.recipe.unsure_share)
    fits = {lang: fit(*own) if own else replace(fit(*everything), photos=0) for lang, own in trials.items()}
    return Centroids(replace(centroids.calibration, languages=fits), centroids.data, encoder.width)


def _try(run: Run, cache: FeatureCache, centroids: Centroids, found: CaptionSet, rng: Random) -> list[_Trial]:
    """Degraded copies are scored against the whole photo's references. They show what an unfamiliar photo costs."""
    photos, vocabulary = list(found.captions), run.vocabularies[found.lang]
    signals, captions = {}, {}
    jobs = [(photo, False) for photo in photos] + [(photo, True) for photo in photos[::_DEGRADED_EVERY]]
    copies = (
        encode_images([degrade(load_square(photo, VIEW_SIZE), rng) for photo in batch], cache.encoder)
        for batch in in_batches(photos[::_DEGRADED_EVERY], _BATCH)
    )
    outcomes = (
        (best, row)
        for features in chain(cache.read_batches(photos), copies)
        for best, row in zip(run.sentences(features, found.lang), features.cpu().numpy(), strict=True)
    )
    for job, (best, row) in zip(jobs, outcomes, strict=True):
        signals[job] = Signals.of(best, vocabulary, centroids.place(row[None])[0])
        captions[job] = vocabulary.sentence(best.tokens)
    # Both are scored among all the file's photos, from which CIDEr takes its word weights.
    scores = {
        degraded: cider_by_photo({p: captions.get((p, degraded), captions[p, False]) for p in photos}, found)
        for degraded in (False, True)
    }
    enough = _GOOD * fmean(scores[False].values())
    return [_Trial(signals[photo, degraded], scores[degraded][photo] > enough, degraded) for photo, degraded in jobs]


def _fit(*files: Sequence[_Trial], unsure_share: float = 0.2) -> Fit:
    """Logistic regression on standardized signals, and the confidence below which a caption is hedged."""
    trials = [trial for file in files for trial in file]
    real = [trial.signals for trial in trials if not trial.degraded]
    familiar_from = round(float(np.quantile([signals.familiarity for signals in real], _UNFAMILIAR_SHARE)), 4)
    signals = np.array([[1.0, *trial.signals.inputs(familiar_from)] for trial in trials])
    good = np.array([trial.good for trial in trials])
    mean = np.array([0, *signals.mean(axis=0)[1:]])
    spread = np.array([1, *np.maximum(signals.std(axis=0)[1:], _LEAST_SPREAD)])
    # A signal that seems to work backwards is chance.
    weights = logistic_weights((signals - mean) / spread, good, _RIDGE, least=0)
    bias, *slopes = (float(value) for value in weights / spread)
    rounded = Signals(*(round(slope, 4) for slope in slopes))
    fit = Fit(round(bias - float(mean @ (weights / spread)), 4), rounded, familiar_from, 0.0, len(real))
    # Each file counts alike, or a large one of easy photos would have most of a small, hard one hedged.
    confidences = [[fit.confidence(trial.signals) for trial in file if not trial.degraded] for file in files]
    threshold = fmean(float(np.quantile(own, unsure_share)) for own in confidences)
    return replace(fit, unsure_below=round(min(threshold, _SURE_ENOUGH), 4))
