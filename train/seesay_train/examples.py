"""Training captions turned into tokens, weights and batches."""

import logging
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from seesay.errors import SeesayError
from seesay.vocabulary import Vocabulary
from seesay_train.annotations import CaptionSet
from seesay_train.recipes import Recipe
from seesay_train.text import SPECIAL_TOKENS, build_vocabulary, split_tokens

log = logging.getLogger(__name__)

# However terse a data set is, this share of it follows the start token that captions are made from.
_LEAST_FULL_SHARE = 0.2


@dataclass(frozen=True, slots=True)
class Example:
    """`tokens` runs from a start token to the end token. `weight` scales its loss."""

    photo: Path
    lang: str
    tokens: tuple[int, ...]
    weight: float


def make_examples(sets: Sequence[CaptionSet], recipe: Recipe) -> tuple[list[Example], dict[str, Vocabulary]]:
    """Return every caption as an example, and each language's vocabulary."""
    examples: list[Example] = []
    vocabularies: dict[str, Vocabulary] = {}
    for lang in sorted({found.lang for found in sets}):
        captions = [
            (photo, split_tokens(caption, lang))
            for found in sets
            if found.lang == lang
            for photo, texts in found.captions.items()
            for caption in texts
        ]
        vocabulary = build_vocabulary(lang, (words for _, words in captions), recipe.min_word_count)
        if len(vocabulary) == len(SPECIAL_TOKENS) + len(vocabulary.function_tokens):
            log.warning("left out %d %s captions: too few to learn any word from", len(captions), lang)
            continue
        vocabularies[lang] = vocabulary
        examples += _encode(captions, lang, vocabulary, recipe)
    if not examples:
        raise SeesayError(f"no word is seen {recipe.min_word_count} times; add captions, or --set min_word_count=1")
    return examples, vocabularies


def _encode(captions: list[tuple[Path, list[str]]], lang: str, vocabulary: Vocabulary, recipe: Recipe) -> list[Example]:
    """Terse captions get their own start token, so they teach what things are called but not how little to say.

    Five captions of one photo say less than one each of five, so each weighs less.
    """
    token_of = {word: token for token, word in enumerate(vocabulary.words)}
    lengths = sorted(len(words) for _, words in captions)
    brief_below = min(recipe.brief_below.get(lang, 0), lengths[int(len(lengths) * (1 - _LEAST_FULL_SHARE))])
    per_photo = Counter(photo for photo, _ in captions)
    examples = []
    for photo, words in captions:
        start = SPECIAL_TOKENS["brief" if len(words) < brief_below else "start"]
        tokens = [token_of.get(word, SPECIAL_TOKENS["unknown"]) for word in words[: recipe.max_words]]
        # A caption that was cut short must not teach the model to stop there.
        end = [vocabulary.end] if len(words) <= recipe.max_words else []
        examples.append(Example(photo, lang, (start, *tokens, *end), per_photo[photo] ** -recipe.photo_balance))
    return examples


def make_batches(examples: Sequence[Example], size: int, rng: random.Random) -> list[list[Example]]:
    """One epoch's batches in random order, each of one language and of about one length, to spare padding."""
    batches = []
    for lang in sorted({example.lang for example in examples}):
        ordered = sorted((e for e in examples if e.lang == lang), key=lambda e: (len(e.tokens), rng.random()))
        batches += [ordered[first : first + size] for first in range(0, len(ordered), size)]
    rng.shuffle(batches)
    return batches
