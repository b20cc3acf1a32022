"""The reward of self-critical training: CIDEr-D on tokens, with word weights from all the training captions.

pycocoevalcap takes its word weights from the photos being scored, which in one batch are far too few. It would also
keep a GPU waiting for most of each step, so this scores a whole batch as tensors.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import torch
from torch import Tensor

from seesay.readers.scene.token_filters import Tokens
from seesay_train.data.examples import pad_rows

_LONGEST_PHRASE = 4
# In words. CIDEr-D falls as a Gaussian of the difference in length.
_LENGTH_SPREAD = 6.0
# A phrase's key is its tokens as digits in this base. The keys of a larger vocabulary's phrases seldom collide.
_BASE = 55_001
_NO_TOKEN = -1


class CiderReward:
    """One language's reward. Give sentences with their end token, or stopping on "with a" would cost nothing."""

    def __init__(self, captions: Iterable[tuple[Path, Tokens]], device: torch.device | str = "cpu") -> None:
        self._device = device
        self._references: dict[Path, list[Tokens]] = defaultdict(list)
        for photo, tokens in captions:
            self._references[photo].append(tokens)
        groups = list(self._references.values())
        keys = _phrase_keys(pad_rows([tokens for group in groups for tokens in group], _NO_TOKEN).to(device))
        owners = torch.tensor([number for number, group in enumerate(groups) for _ in group], device=device)
        self._phrases, phrase = torch.unique(keys[keys != 0], return_inverse=True)
        pairs = (phrase * len(groups) + owners[:, None, None].expand_as(keys)[keys != 0]).unique()
        self._most_rarity = math.log(len(groups))
        self._rarities = self._most_rarity - (pairs // len(groups)).bincount().log()

    def __call__(self, photos: Sequence[Path], sentences: Sequence[Tokens]) -> list[list[float]]:
        """The rewards of each photo's sentences. `sentences` has as many for each photo, one photo after another."""
        groups = [self._references[photo] for photo in photos]
        most = max(map(len, groups))
        references = [tokens for group in groups for tokens in (*group, *[()] * (most - len(group)))]
        # Both are [photos, sentences, references, phrase lengths, words], once they are broadcast.
        said, wanted = self._keys(sentences, len(photos))[:, :, None], self._keys(references, len(photos))[:, None]
        times, rarity, times_wanted = _count(said, said), self._rarity(said), _count(said, wanted)
        # A phrase counts no more often than the reference has it. Each place where it stands adds its share.
        overlap = (times.minimum(times_wanted) * times_wanted * rarity**2 / times).sum(dim=-1)
        norms = (times * rarity**2).sum(dim=-1) * (_count(wanted, wanted) * self._rarity(wanted) ** 2).sum(dim=-1)
        lengths, wanted_lengths = (keys[..., 0, :].count_nonzero(dim=-1) for keys in (said, wanted))
        penalty = torch.exp(-((lengths - wanted_lengths) ** 2) / (2 * _LENGTH_SPREAD**2))
        similarity = (overlap / norms.sqrt().clamp(min=1e-12)).mean(dim=-1) * penalty
        rewards: list[list[float]] = (10 * similarity.sum(dim=-1) / wanted_lengths.count_nonzero(dim=-1)).tolist()
        return rewards

    def _keys(self, sentences: Sequence[Tokens], photos: int) -> Tensor:
        tokens = pad_rows(sentences, _NO_TOKEN).to(self._device, non_blocking=True)
        return _phrase_keys(tokens.view(photos, -1, tokens.shape[1]))

    def _rarity(self, keys: Tensor) -> Tensor:
        """A phrase of no photo weighs as much as a phrase of one."""
        at = torch.searchsorted(self._phrases, keys.contiguous()).clamp(max=len(self._phrases) - 1)
        return torch.where(self._phrases[at] == keys, self._rarities[at], self._most_rarity) * (keys != 0)


def _phrase_keys(tokens: Tensor) -> Tensor:
    """[..., words] -> [..., phrase lengths, words]: the key of the phrase that starts at each word, or 0 if none."""
    digits = torch.nn.functional.pad(tokens - _NO_TOKEN, (0, _LONGEST_PHRASE - 1)).unfold(-1, _LONGEST_PHRASE, 1)
    keys = [digits[..., 0]]
    for place in range(1, _LONGEST_PHRASE):
        keys.append((keys[-1] * _BASE + digits[..., place]) * (digits[..., place] != 0))
    return torch.stack(keys, dim=-2)


def _count(keys: Tensor, among: Tensor) -> Tensor:
    return (keys[..., :, None] == among[..., None, :]).sum(dim=-1, dtype=torch.float32)
