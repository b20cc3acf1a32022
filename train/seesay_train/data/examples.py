"""Training captions turned into tokens, weights and batches."""

import logging
import math
import random
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import numpy as np
import torch
from torch import Tensor

from seesay.errors import SeesayError
from seesay.readers.scene.vocabulary import Vocabulary
from seesay_train.data.annotations import CaptionSet
from seesay_train.data.text import SPECIAL_TOKENS, build_vocabulary, split_tokens, to_tokens
from seesay_train.recipes import Recipe

log = logging.getLogger(__name__)

# The name by which `file_weight` and a run's record know the sentences that another run wrote.
TAUGHT = Path("/teacher")


@dataclass(frozen=True, slots=True)
class _Caption:
    photo: Path
    words: tuple[str, ...]
    brief: bool
    file_weight: float
    has_photo: bool
    taught: bool


@dataclass(frozen=True, slots=True)
class Example:
    """`tokens` runs from a start token to the end token. `weight` scales its loss.

    A sentence that has no photo has a key of `Texts` as its `photo`.
    """

    photo: Path
    lang: str
    tokens: tuple[int, ...]
    weight: float
    has_photo: bool = True
    # With `imitation_share`, it is learned word by word even in a self-critical epoch.
    imitated: bool = False

    @property
    def pool(self) -> tuple[str, bool, bool]:
        """Only examples of one pool share a batch."""
        return self.lang, self.has_photo, self.imitated


def make_examples(
    sets: Sequence[CaptionSet], recipe: Recipe, known: Mapping[str, Vocabulary] | None = None
) -> tuple[list[Example], dict[str, Vocabulary]]:
    """Return every caption as an example, and each language's vocabulary, which is new unless it is `known`."""
    examples: list[Example] = []
    vocabularies: dict[str, Vocabulary] = {}
    for lang in sorted({found.lang for found in sets}):
        captions = [caption for found in sets if found.lang == lang for caption in _split(found, recipe)]
        words = (caption.words for caption in captions)
        vocabulary = known[lang] if known else build_vocabulary(lang, words, recipe.min_word_count)
        if len(vocabulary) == len(SPECIAL_TOKENS) + len(vocabulary.function_tokens):
            log.warning("left out %d %s captions: too few to learn any word from", len(captions), lang)
            continue
        vocabularies[lang] = vocabulary
        examples += _encode(captions, lang, vocabulary, recipe)
    if not examples:
        raise SeesayError(f"no word is seen {recipe.min_word_count} times; add captions, or --set min_word_count=1")
    return examples, vocabularies


def _split(found: CaptionSet, recipe: Recipe) -> list[_Caption]:
    """A caption is brief only if it is also short for its own file, so no data set is brief throughout."""
    # Interned, so that memory holds each word once and not once a caption.
    split = [
        (photo, tuple(map(sys.intern, split_tokens(text, found.lang))))
        for photo, texts in found.captions.items()
        for text in texts
    ]
    brief_below = min(recipe.brief_below.get(found.lang, 0), fmean(len(words) for _, words in split))
    weight = recipe.file_weight.get(found.name, 1.0)
    kind = found.has_photos, found.source == TAUGHT
    return [_Caption(photo, words, len(words) < brief_below, weight, *kind) for photo, words in split]


def _encode(captions: list[_Caption], lang: str, vocabulary: Vocabulary, recipe: Recipe) -> list[Example]:
    """Brief captions get their own start token, so they teach what things are called but not how little to say.

    Five captions of one photo say less than one each of five, so each weighs less.
    """
    per_photo = Counter(caption.photo for caption in captions)
    weights = [per_photo[caption.photo] ** -recipe.photo_balance.get(lang, 0) for caption in captions]
    mean_weight = fmean(weights)
    examples = []
    for caption, weight in zip(captions, weights, strict=True):
        start = SPECIAL_TOKENS["brief" if caption.brief else "start"]
        tokens = to_tokens(caption.words[: recipe.max_words], vocabulary)
        # A caption that was cut short must not teach the model to stop there.
        end = [vocabulary.end] if len(caption.words) <= recipe.max_words else []
        examples.append(
            Example(
                caption.photo,
                lang,
                (start, *tokens, *end),
                caption.file_weight * weight / mean_weight,
                caption.has_photo,
                recipe.imitation_share > 0 and (caption.taught or not caption.has_photo),
            )
        )
    return examples


def make_batches(examples: Sequence[Example], size: int, rng: random.Random) -> list[list[Example]]:
    """One epoch's batches in random order, each of one language and of about one length, to spare padding."""
    batches = []
    for pool in sorted({example.pool for example in examples}):
        ordered = sorted((e for e in examples if e.pool == pool), key=lambda e: (len(e.tokens), rng.random()))
        batches += [ordered[first : first + size] for first in range(0, len(ordered), size)]
    rng.shuffle(batches)
    return batches


def count_batches(examples: Sequence[Example], size: int) -> int:
    return sum(math.ceil(count / size) for count in Counter(example.pool for example in examples).values())


def pad_tokens(batch: Sequence[Example]) -> Tensor:
    """[examples, longest], filled out with the pad token."""
    return pad_rows([example.tokens for example in batch], SPECIAL_TOKENS["pad"])


def pad_rows(rows: Sequence[tuple[int, ...]], filler: int) -> Tensor:
    longest = max(map(len, rows))
    return torch.from_numpy(np.array([row + (filler,) * (longest - len(row)) for row in rows], np.int64))
