"""Fitting the projector between photos and sentences, before the first epoch."""

import random
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from seesay_train.data.corpus import Corpus
from seesay_train.data.texts import Texts
from seesay_train.fitting import cluster, logistic_weights, ridge
from seesay_train.model.projector import Projector
from seesay_train.model.similarity import unit

_MOST_SCENES = 10_000
# In logits. Among a few photos, one would else lie right on the bar, and rounding would decide its side.
_MARGIN = 0.1
# Each of the router's four groups of examples weighs as much as this many, against a ridge of 1.
_GROUP_WEIGHT = 4000.0
# Strong, since a sentence's embedding has directions that no photo's has.
_RIDGE = 3.0


@torch.no_grad()
def fit_projector(projector: Projector, corpus: Corpus, texts: Texts, close_up_share: float) -> None:
    if projector.student and corpus.teacher:
        teacher, photos = corpus.teacher
        summaries = torch.cat([projector.student.summary(features) for features in corpus.cache.read_batches(photos)])
        projector.student.fit(summaries, torch.cat([unit(features[:, 0]) for features in teacher.read_batches(photos)]))
    captioned = [photo for photo in corpus.photos if photo not in corpus.close_ups]
    scenes = _embeddings(projector, corpus, random.Random(0).sample(captioned, min(len(captioned), _MOST_SCENES)))
    close_ups = _embeddings(projector, corpus, list(corpus.close_ups)) if corpus.close_ups else scenes[:0]
    projector.photo_mean.copy_(_mean_of_means(scenes, close_ups))
    projector.text_mean.copy_(texts.own.mean(dim=0))
    if isinstance(projector.to_token, nn.Linear):
        _begin_as_first_token(projector.to_token, projector, corpus)
    if projector.memory:
        projector.memory.fill(_memory(texts.own, len(projector.memory.keys)), projector.photo_mean, texts.logit_scale)

    centre = _mean_of_means(texts.captions, texts.own)
    captions, sentences = (unit(unit(rows - centre) + _noise(rows)) for rows in (texts.captions, texts.own))
    projector.router.copy_(_router([projector.centred(scenes), captions], [projector.centred(close_ups), sentences]))
    # The file with the most close-ups sets the bar, so that no file has more than its share sent that way.
    scores = [
        projector.centred(_embeddings(projector, corpus, list(found.captions))) @ projector.router
        for found in corpus.val_sets
    ]
    scores = [own for own in scores if 2 * len(own) >= max(map(len, scores))] + [
        projector.centred(scenes) @ projector.router
    ]
    bar = max(float(own.quantile(1 - close_up_share)) for own in scores)
    projector.router_bias.fill_(-bar - _MARGIN)


@torch.no_grad()
def remember(projector: Projector, texts: Texts) -> None:
    """Add a user's sentences to the memory that came with the run that this one starts from."""
    if memory := projector.memory:
        new = _memory(texts.own, min(len(texts.own), len(memory.keys) // 4 + 1))
        rows = torch.cat([new, functional.normalize(memory.texts)])
        memory.fill(cluster(rows, len(memory.keys)), projector.photo_mean, texts.logit_scale)


def _embeddings(projector: Projector, corpus: Corpus, photos: Sequence[Path]) -> Tensor:
    return torch.cat([unit(projector.embed(features)) for features in corpus.cache.read_batches(photos)])


def _begin_as_first_token(layer: nn.Linear, projector: Projector, corpus: Corpus) -> None:
    """So that a decoder which already knows the encoder's own features understands an embedding from the start."""
    photos = [*random.Random(0).sample(corpus.photos, min(len(corpus.photos), _MOST_SCENES)), *corpus.close_ups]
    inputs = projector.centred(_embeddings(projector, corpus, photos)) * layer.in_features**0.5
    tokens = torch.cat([features[:, 0].clone() for features in corpus.cache.read_batches(photos)])
    tokens = functional.layer_norm(tokens, tokens.shape[1:])
    layer.weight.copy_(ridge(inputs - inputs.mean(dim=0), tokens - tokens.mean(dim=0), _RIDGE).T)
    layer.bias.copy_((tokens - inputs @ layer.weight.T).mean(dim=0))


def _mean_of_means(*groups: Tensor) -> Tensor:
    return torch.stack([rows.mean(dim=0) for rows in groups if len(rows)]).mean(dim=0)


def _memory(rows: Tensor, count: int) -> Tensor:
    order = torch.randperm(len(rows), generator=torch.Generator().manual_seed(0))
    return cluster(rows[order.repeat(count // len(rows) + 1)[: max(count, len(rows))].to(rows.device)], count)


def _noise(like: Tensor) -> Tensor:
    """Without it, the router would tell sentences from captions by their style, which a photo doesn't have."""
    return unit(torch.randn(like.shape, generator=torch.Generator().manual_seed(0))).to(like.device)


def _router(scenes: Sequence[Tensor], close_ups: Sequence[Tensor]) -> Tensor:
    """The direction from scenes to close-ups, among photos and texts alike."""
    groups = [(rows.cpu(), label) for label, side in enumerate([scenes, close_ups]) for rows in side if len(rows)]
    inputs = functional.pad(torch.cat([rows for rows, _ in groups]), (1, 0), value=1.0).double()
    labels = torch.cat([torch.full((len(rows),), bool(label)) for rows, label in groups])
    shares = torch.cat([torch.full((len(rows),), _GROUP_WEIGHT / len(rows)) for rows, _ in groups]).double()
    return torch.from_numpy(logistic_weights(inputs.numpy(), labels.numpy(), 1.0, shares.numpy())[1:])
