"""Teaching a bridge's student to give the teacher's embedding of a photo. It needs no labels."""

import logging
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from seesay_train.data.corpus import Corpus
from seesay_train.data.features import FeatureCache
from seesay_train.data.photo_batches import in_batches, pixel_batches
from seesay_train.data.views import retake
from seesay_train.model.likeness import Likeness, unit
from seesay_train.model.student import Student, summary
from seesay_train.training.optimizing import minimize

log = logging.getLogger(__name__)

# Each costs a pass of the small encoder, and none of the teacher.
_VIEWS_OF_A_CLOSE_UP = 3
_ENCODED_AT_A_TIME = 32
_BATCH, _EPOCHS = 256, 40
_NAMES_WEIGHT, _INPUT_DROPOUT, _HIDDEN_DROPOUT = 0.1, 0.2, 0.1


def distil(student: Student, corpus: Corpus) -> None:
    assert corpus.teacher
    assert corpus.texts
    cache, (teacher, photos), close_ups = corpus.cache, corpus.teacher, list(corpus.close_ups)
    torch.manual_seed(0)
    with torch.no_grad():
        views = [view for _ in range(_VIEWS_OF_A_CLOSE_UP) for view in _views(cache, close_ups)]
        inputs = torch.cat([*map(summary, cache.read_batches(photos)), *views])
        taught = teacher.read_batches([*photos, *close_ups * _VIEWS_OF_A_CLOSE_UP])
        targets = torch.cat([unit(features[:, 0]) for features in taught])
    names = corpus.texts.own if corpus.names is None else corpus.names
    fit_student(student, inputs, targets, names, corpus.texts.logit_scale)


def fit_student(student: Student, inputs: Tensor, targets: Tensor, names: Tensor, logit_scale: float) -> None:
    """It learns the embedding, and with more weight those directions of it that tell one name from another."""
    student.mean.copy_(targets.mean(dim=0))
    likeness, spread = Likeness(*names.shape).to(inputs.device), targets.var(dim=0).sum()
    likeness.fill(names, student.mean, logit_scale)
    wanted = likeness(targets).log_softmax(dim=1)

    def loss(rows: list[int]) -> Tensor:
        found = student(functional.dropout(inputs[rows], _INPUT_DROPOUT), _HIDDEN_DROPOUT)
        named = likeness(found).log_softmax(dim=1)
        misnamed = functional.kl_div(named, wanted[rows], reduction="batchmean", log_target=True)
        return ((found - targets[rows]) ** 2).sum(dim=1).mean() / spread + _NAMES_WEIGHT * misnamed

    with torch.enable_grad():
        minimize("the student", student.requires_grad_().parameters(), loss, len(inputs), _BATCH, _EPOCHS)
    student.requires_grad_(False)


def _views(cache: FeatureCache, photos: Sequence[Path]) -> list[Tensor]:
    encoder, spec = cache.encoder, cache.encoder.preprocessing
    mean, std = (torch.tensor(colour, device=encoder.device)[:, None, None] for colour in (spec.mean, spec.std))
    batches = pixel_batches(in_batches(photos, _ENCODED_AT_A_TIME), spec, encoder.device)
    return [summary(encoder.network((retake(pixels * std + mean) - mean) / std)) for pixels in batches]
