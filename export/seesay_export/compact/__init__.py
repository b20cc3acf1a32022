"""A SigLIP encoder made faster by merging tokens, and smaller by coarse weights. docs/export.md describes both."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

import torch

from seesay.errors import SeesayError
from seesay_export.compact.coarse_weights import coarsen, smooth
from seesay_export.compact.statistics import observe
from seesay_export.compact.tower import Tower
from seesay_export.verification.samples import FEWEST_TO_CALIBRATE, log, some_pixels
from seesay_train.model.encoders import Encoder
from seesay_train.model.encoders.siglip import EmbeddingAndGrid

_LEAST_BITS, _MOST_BITS = 3, 6
_MOST_PHOTOS = 200


def compacted(encoder: Encoder, merges: Sequence[int], bits: float | None, photos: Collection[Path]) -> Encoder:
    """Each block merges away its entry of `merges`, or the only one. Rounding to `bits` is fitted on the `photos`."""
    if not isinstance(network := encoder.network, EmbeddingAndGrid):
        raise SeesayError("--merge and --bits are only for a run whose encoder is SigLIP")
    merges = _by_block(merges, len(network.transformer.blocks), network.transformer.patch_embed.num_patches)
    if bits is not None and not _LEAST_BITS <= bits <= _MOST_BITS:
        raise SeesayError(f"--bits must be from {_LEAST_BITS} to {_MOST_BITS}, not {bits:g}")
    tower = Tower.of(network.transformer, network.grid, merges)
    if bits is not None:
        pixels = some_pixels(photos, encoder.preprocessing, _MOST_PHOTOS)[0] if photos else []
        if len(pixels) < FEWEST_TO_CALIBRATE:
            raise SeesayError(f"--bits needs --images with {FEWEST_TO_CALIBRATE} photos or more; 200 are best")
        log.info("fitting coarse weights on %d photos", len(pixels))
        statistics = observe(tower, [torch.from_numpy(photo[0]) for photo in pixels])
        smooth(tower, statistics)
        coarsen(tower, statistics, bits)
    return replace(encoder, network=tower)


def merges_tokens(encoder: Encoder) -> bool:
    return isinstance(encoder.network, Tower) and any(encoder.network.shape.merges)


def _by_block(merges: Sequence[int], blocks: int, tokens: int) -> tuple[int, ...]:
    if len(merges) not in (1, blocks):
        raise SeesayError(f"--merge takes one number, or one for each of this encoder's {blocks} blocks")
    counts = tuple(merges) * (blocks // len(merges))
    for block, count in enumerate(counts, 1):
        if not 0 <= count <= tokens // 2:
            raise SeesayError(f"--merge: block {block} can merge away from 0 to {tokens // 2} tokens, not {count}")
        tokens -= count
    return counts
