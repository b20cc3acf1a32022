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
from PIL import Image
from torch import Tensor
from torch.nn import functional

from seesay.photo.loading import VIEW_SIZE, load_square
from seesay.photo.pixels import load_pixels
from seesay.readers.scene.calibration import CENTROIDS_FILE, Calibration, Centroids, Fit, Signals
from seesay_train.data.annotations import CaptionSet
from seesay_train.data.augmentation import degrade, distractor_pictures, text_pages
from seesay_train.data.features import FeatureCache
from seesay_train.data.photo_batches import in_batches
from seesay_train.fitting import cluster, logistic_weights
from seesay_train.model.encoders import Encoder
from seesay_train.runs import Run
from seesay_train.scoring.scores import cider_by_photo

_MOST_PHOTOS, _MOST_SCENES = 10_000, 512
_BATCH = 32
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
def calibrate(run: Run, cache: FeatureCache, trained_on: Sequence[Path], val_sets: Sequence[CaptionSet]) -> Centroids:
    """`cache` is of the run's own encoder, and has checked all these photos."""
    encoder, rng = cache.encoder, Random(0)
    known = rng.sample(trained_on, min(_MOST_PHOTOS, len(trained_on)))
    held_out = list(dict.fromkeys(photo for found in val_sets for photo in found.captions))
    cache.encode([*known, *held_out])
    scenes = cluster(_directions(cache, known), _MOST_SCENES)
    # A model with things tells print by its list.
    pages, distractors = (scenes[:0],) * 2 if run.things else _drawn_directions(encoder)
    rows = torch.cat([scenes, pages, distractors])
    data = (rows * 127 / rows.abs().amax(dim=1, keepdim=True)).round().to(torch.int8).cpu().numpy().tobytes()
    text_above = 1.0 if run.things else _text_threshold(pages, _directions(cache, known + held_out))
    calibration = Calibration(CENTROIDS_FILE, len(scenes), len(pages), len(distractors), text_above, {})

    centroids = Centroids(calibration, data, encoder.width)
    trials = {lang: list[list[_Trial]]() for lang in run.vocabularies}
    for found in val_sets:
        trials[found.lang].append(_try(run, cache, centroids, found, rng))
    # A language with no validation captions borrows the others' trials.
    everything = [file for own in trials.values() for file in own]
    fit = partial(_fit, unsure_share=run.record.recipe.unsure_share)
    fits = {lang: fit(*own) if own else replace(fit(*everything), photos=0) for lang, own in trials.items()}
    return Centroids(replace(calibration, languages=fits), data, encoder.width)


def _directions(cache: FeatureCache, photos: Sequence[Path]) -> Tensor:
    return torch.cat([functional.normalize(features[:, 0]) for features in cache.read_batches(photos)])


def _drawn_directions(encoder: Encoder) -> tuple[Tensor, ...]:
    """Those of pages of text, and of bare pictures that might be taken for one."""
    return tuple(functional.normalize(_encode(drawn, encoder)[:, 0]) for drawn in (text_pages(), distractor_pictures()))


def _encode(images: Sequence[Image.Image], encoder: Encoder) -> Tensor:
    pixels = torch.from_numpy(np.concatenate([load_pixels(image, encoder.preprocessing) for image in images]))
    return torch.cat([encoder.network(batch.to(encoder.device)) for batch in torch.split(pixels, _BATCH)])


def _text_threshold(pages: Tensor, photos: Tensor) -> float:
    """A quarter of the way from the cosine to a page that nearly no photo reaches to what nearly all other pages do."""
    of_photos = (photos @ pages.T).amax(dim=1).quantile(0.99)
    of_pages = (pages @ pages.T).fill_diagonal_(-1).amax(dim=1).quantile(0.05)
    return round(float(max(of_photos, (3 * of_photos + of_pages) / 4)), 4)


def _try(run: Run, cache: FeatureCache, centroids: Centroids, found: CaptionSet, rng: Random) -> list[_Trial]:
    """Degraded copies are scored against the whole photo's references. They show what an unfamiliar photo costs."""
    photos, vocabulary = list(found.captions), run.vocabularies[found.lang]
    signals, captions = {}, {}
    jobs = [(photo, False) for photo in photos] + [(photo, True) for photo in photos[::_DEGRADED_EVERY]]
    copies = (
        _encode([degrade(load_square(photo, VIEW_SIZE), rng) for photo in batch], cache.encoder)
        for batch in in_batches(photos[::_DEGRADED_EVERY], 4 * _BATCH)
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
