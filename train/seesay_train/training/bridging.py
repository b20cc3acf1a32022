"""Fitting the bridge between photos and sentences, before the first epoch."""

import random
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from seesay_train.calibration.fitting import cluster, logistic_weights, ridge
from seesay_train.data.corpus import Corpus
from seesay_train.data.texts import Texts
from seesay_train.model.bridge import Bridge
from seesay_train.model.likeness import unit

_MOST_SCENES = 10_000
# In logits. Among a few photos, one would else lie right on the bar, and rounding would decide its side.
_MARGIN = 0.1
# Each of the router's four groups of examples weighs as much as this many, against a ridge of 1.
_GROUP_WEIGHT = 4000.0
# Strong, since a sentence's embedding has directions that no photo's has.
_RIDGE = 3.0


@torch.no_grad()
def fit_bridge(bridge: Bridge, corpus: Corpus, texts: Texts, close_up_share: float) -> None:
    if bridge.student and corpus.teacher:
        teacher, photos = corpus.teacher
        summaries = torch.cat([bridge.student.summary(features) for features in corpus.cache.read_batches(photos)])
        bridge.student.fit(summaries, torch.cat([unit(features[:, 0]) for features in teacher.read_batches(photos)]))
    captioned = [photo for photo in corpus.photos if photo not in corpus.close_ups]
    scenes = _embeddings(bridge, corpus, random.Random(0).sample(captioned, min(len(captioned), _MOST_SCENES)))
    close_ups = _embeddings(bridge, corpus, list(corpus.close_ups)) if corpus.close_ups else scenes[:0]
    bridge.photo_mean.copy_(_mean_of_means(scenes, close_ups))
    bridge.text_mean.copy_(texts.own.mean(dim=0))
    if isinstance(bridge.to_token, nn.Linear):
        _begin_as_first_token(bridge.to_token, bridge, corpus)
    if bridge.memory:
        bridge.memory.fill(_memory(texts.own, len(bridge.memory.keys)), bridge.photo_mean, texts.logit_scale)

    centre = _mean_of_means(texts.captions, texts.own)
    captions, sentences = (unit(unit(rows - centre) + _noise(rows)) for rows in (texts.captions, texts.own))
    bridge.router.copy_(_router([bridge.centred(scenes), captions], [bridge.centred(close_ups), sentences]))
    # The file with the most close-ups sets the bar, so that no file has more than its share sent that way.
    scores = [
        bridge.centred(_embeddings(bridge, corpus, list(found.captions))) @ bridge.router for found in corpus.val_sets
    ]
    scores = [own for own in scores if 2 * len(own) >= max(map(len, scores))] + [bridge.centred(scenes) @ bridge.router]
    bar = max(float(own.quantile(1 - close_up_share)) for own in scores)
    bridge.router_bias.fill_(-bar - _MARGIN)


@torch.no_grad()
def remember(bridge: Bridge, texts: Texts) -> None:
    """Add a user's sentences to the memory that came with the run that this one starts from."""
    if memory := bridge.memory:
        new = _memory(texts.own, min(len(texts.own), len(memory.keys) // 4 + 1))
        rows = torch.cat([new, functional.normalize(memory.texts)])
        memory.fill(cluster(rows, len(memory.keys)), bridge.photo_mean, texts.logit_scale)


def _embeddings(bridge: Bridge, corpus: Corpus, photos: Sequence[Path]) -> Tensor:
    return torch.cat([unit(bridge.embed(features)) for features in corpus.cache.read_batches(photos)])


def _begin_as_first_token(layer: nn.Linear, bridge: Bridge, corpus: Corpus) -> None:
    """So that a decoder which already knows the encoder's own features understands an embedding from the start."""
    photos = [*random.Random(0).sample(corpus.photos, min(len(corpus.photos), _MOST_SCENES)), *corpus.close_ups]
    inputs = bridge.centred(_embeddings(bridge, corpus, photos)) * layer.in_features**0.5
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
