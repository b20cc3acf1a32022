"""Training the heads that check a sentence's things and tell which way is up. The encoder stays frozen."""

import logging
import math
import random
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from seesay_train.data.corpus import Corpus
from seesay_train.data.features import FeatureCache
from seesay_train.data.mentions import Mentions
from seesay_train.data.photo_batches import in_batches, pixel_batches
from seesay_train.model.heads import Heads
from seesay_train.model.projector import Projector

log = logging.getLogger(__name__)

_BATCH, _EPOCHS, _LEAST_STEPS = 64, 8, 200
_LEARNING_RATE, _WEIGHT_DECAY = 2e-3, 0.1
# Most things are absent from most photos.
_FIRST_LOGIT = -9.0
_LEAST_TURNED, _ENCODED_AT_A_TIME = 200, 32
# One turned batch in this many is also cut down to its middle, which has no up.
_ZOOMED_EVERY, _ZOOM = 6, 4


def fit_heads(corpus: Corpus, projector: Projector, turned_photos: int) -> Heads:
    assert corpus.texts
    assert corpus.mentions
    assert corpus.names is not None
    encoder = corpus.cache.encoder
    torch.manual_seed(0)
    heads = Heads(len(corpus.names), encoder.tokens, encoder.width, corpus.names.shape[1]).to(encoder.device)
    heads.names.fill(corpus.names, projector.photo_mean, corpus.texts.logit_scale)
    captioned = [photo for photo in corpus.photos if photo not in corpus.close_ups]
    _fit_presence(heads.train(), projector, corpus.cache, captioned, corpus.mentions)
    photos = list(dict.fromkeys([*captioned, *corpus.close_ups]))
    # A small set is shown several times, so that each photo is seen in every turn.
    photos *= math.ceil(_LEAST_TURNED / len(photos))
    _fit_turns(heads, projector, corpus.cache, random.Random(0).sample(photos, min(len(photos), turned_photos)))
    return heads.eval()


def _fit_presence(
    heads: Heads, projector: Projector, cache: FeatureCache, photos: Sequence[Path], mentions: Mentions
) -> None:
    presence, device = heads.presence, cache.encoder.device
    named = torch.zeros(len(photos), len(mentions.catalogue), dtype=torch.bool)
    pairs = [(row, thing) for row, photo in enumerate(photos) for thing in mentions.named[photo]]
    named[tuple(torch.tensor(pairs, dtype=torch.long).view(-1, 2).T)] = True
    named = named.to(device)
    completeness = torch.tensor([mentions.completeness(photo) for photo in photos], device=device)
    own = nn.Parameter(torch.zeros_like(presence.rows_for(heads.names.keys)))
    presence.to_key.bias.data[-1] = _FIRST_LOGIT * presence.keys.shape[1] ** 0.5

    def loss(rows: list[int]) -> Tensor:
        features = cache.read([photos[row] for row in rows])
        logits = presence(features, heads.names(projector.embed(features)), presence.rows_for(heads.names.keys) + own)
        weights = torch.where(named[rows], 1.0, completeness[rows, None])
        total = functional.binary_cross_entropy_with_logits(logits, named[rows].float(), weights, reduction="sum")
        return total / len(rows)

    _fit("presence", [own, *presence.parameters()], loss, len(photos))
    presence.keep(presence.rows_for(heads.names.keys) + own)


def _fit_turns(heads: Heads, projector: Projector, cache: FeatureCache, photos: Sequence[Path]) -> None:
    """A close-up is labelled upright however it lies, since a thing in the hand or seen from above has no up."""
    encoder, batches = cache.encoder, in_batches(photos, _ENCODED_AT_A_TIME)
    seen, labels = [], []
    with torch.no_grad():
        for number, pixels in enumerate(pixel_batches(batches, encoder.preprocessing, encoder.device), 1):
            upright, quarters = cache.read(batches[number - 1]), torch.randint(1, 4, (len(pixels),)).to(pixels.device)
            has_up = projector.close_up_logit(projector.embed(upright))[:, 0] <= 0
            if number % _ZOOMED_EVERY == 0:
                pixels, has_up = _middle(pixels), torch.zeros_like(has_up)
            seen += [upright.half(), encoder.network(turn(pixels, quarters)).half()]
            labels += [0 * quarters, has_up * quarters]
    features, wanted = torch.cat(seen), torch.cat(labels)

    def loss(rows: list[int]) -> Tensor:
        return functional.cross_entropy(heads.turns(features[rows].float()), wanted[rows], label_smoothing=0.02)

    _fit("turns", heads.turns.parameters(), loss, len(features))


def turn(pixels: Tensor, quarters: Tensor) -> Tensor:
    """Turn each photo anticlockwise, so that it needs its number of `quarters` clockwise to stand upright."""
    turned = pixels
    for count in (1, 2, 3):
        turned = torch.where(quarters.view(-1, 1, 1, 1) == count, pixels.rot90(count, (2, 3)), turned)
    return turned


def _middle(pixels: Tensor) -> Tensor:
    side = pixels.shape[2]
    first, last = (side - side // _ZOOM) // 2, (side + side // _ZOOM) // 2
    return functional.interpolate(pixels[:, :, first:last, first:last], (side, side), mode="bilinear")


def _fit(name: str, parameters: Iterable[nn.Parameter], loss_of: Callable[[list[int]], Tensor], count: int) -> None:
    steps, rng = max(_LEAST_STEPS, _EPOCHS * count // _BATCH), random.Random(0)
    optimizer = torch.optim.AdamW(parameters, _LEARNING_RATE, weight_decay=_WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, _LEARNING_RATE, steps, pct_start=0.1)
    for _ in range(steps):
        loss = loss_of(rng.sample(range(count), min(count, _BATCH)))
        torch.autograd.backward(loss)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
    log.info("the head for %s: loss %.3f", name, loss.item())
