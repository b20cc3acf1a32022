"""The directions, among an encoder's features, by which a bundle tells how familiar a photo is, and if it is a page."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from torch import Tensor
from torch.nn import functional

from seesay.photo.pixels import load_pixels
from seesay.readers.scene.calibration import CENTROIDS_FILE, Calibration, Centroids
from seesay_train.data.augmentation import distractor_pictures, text_pages
from seesay_train.data.features import FeatureCache
from seesay_train.fitting import cluster
from seesay_train.model.encoders import Encoder
from seesay_train.runs import Run

_MOST_SCENES = 512
_BATCH = 32
# A sentence is withheld this far along the way from a drawing's familiarity to that of a usual photo of the run's
# own, but for no more than this share of its own photos.
_WAY_TO_FAMILIAR, _MOST_WITHHELD = 0.4, 0.02


def fit_centroids(
    run: Run, cache: FeatureCache, known: Sequence[Path], held_out: Sequence[Path], inherited: Centroids | None = None
) -> Centroids:
    """`known` are training photos in random order. `inherited` are those of the run that this one started from."""
    own, unseen = _directions(cache, known), _directions(cache, held_out)
    scenes = cluster(own, _MOST_SCENES)
    if run.things:  # Its list tells print, and grounding tells what it does not know.
        return _stored(scenes, scenes[:0], scenes[:0], 1.0)
    pages, plains = (
        functional.normalize(encode_images(drawn, cache.encoder)[:, 0])
        for drawn in (text_pages(), distractor_pictures())
    )
    recipe, text_above = run.record.recipe, _text_threshold(pages, torch.cat([own, unseen]))
    # A parent has learned photos that are not at hand. Only one that withholds says which.
    parent_withholds = inherited and inherited.calibration.withhold_below > -1
    if not recipe.withhold_unfamiliar or recipe.decoder_from or (recipe.start_from and not parent_withholds):
        return _stored(scenes, pages, plains, text_above)
    least = least_familiarity(scenes, len(scenes) == len(own), unseen, torch.cat([pages, plains]))
    if inherited:
        rows = torch.tensor(np.frombuffer(inherited.data, np.int8)).view(-1, own.shape[1]).to(own)
        scenes = torch.cat([scenes, functional.normalize(rows[: inherited.calibration.scenes])])
        least = min(least, inherited.calibration.withhold_below)
    centroids = _stored(scenes, pages, plains, text_above)
    return Centroids(replace(centroids.calibration, withhold_below=least), centroids.data, own.shape[1])


def least_familiarity(scenes: Tensor, are_photos: bool, unseen: Tensor, unrelated: Tensor) -> float:
    """Where `scenes` are the training photos themselves, each also shows how a new photo fares against the others."""
    familiar = (unseen @ scenes.T).amax(dim=1)
    if are_photos:
        familiar = torch.cat([familiar, (scenes @ scenes.T).fill_diagonal_(-1).amax(dim=1)])
    between = (unrelated @ scenes.T).amax(dim=1).median().lerp(familiar.median(), _WAY_TO_FAMILIAR)
    return round(float(min(between, familiar.quantile(_MOST_WITHHELD))), 4)


def encode_images(images: Sequence[Image.Image], encoder: Encoder) -> Tensor:
    pixels = torch.from_numpy(np.concatenate([load_pixels(image, encoder.preprocessing) for image in images]))
    return torch.cat([encoder.network(batch.to(encoder.device)) for batch in torch.split(pixels, _BATCH)])


def _stored(scenes: Tensor, pages: Tensor, plains: Tensor, text_above: float) -> Centroids:
    rows = torch.cat([scenes, pages, plains])
    data = (rows * 127 / rows.abs().amax(dim=1, keepdim=True)).round().to(torch.int8).cpu().numpy().tobytes()
    calibration = Calibration(CENTROIDS_FILE, len(scenes), len(pages), len(plains), text_above, {})
    return Centroids(calibration, data, rows.shape[1])


def _directions(cache: FeatureCache, photos: Sequence[Path]) -> Tensor:
    return torch.cat([functional.normalize(features[:, 0]) for features in cache.read_batches(photos)])


def _text_threshold(pages: Tensor, photos: Tensor) -> float:
    """A quarter of the way from the cosine to a page that nearly no photo reaches to what nearly all other pages do."""
    of_photos = (photos @ pages.T).amax(dim=1).quantile(0.99)
    of_pages = (pages @ pages.T).fill_diagonal_(-1).amax(dim=1).quantile(0.05)
    return round(float(max(of_photos, (3 * of_photos + of_pages) / 4)), 4)
