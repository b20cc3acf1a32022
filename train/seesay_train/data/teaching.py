"""What a run takes into its data from another: a teacher's sentences, and the words of the run that it starts from."""

import logging
import random
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path

from seesay.bundle.manifest import DataRecord
from seesay.readers.scene.vocabulary import Vocabulary
from seesay_train.data.annotations import CaptionSet
from seesay_train.data.examples import TAUGHT
from seesay_train.data.features import FeatureCache
from seesay_train.data.text import split_tokens
from seesay_train.model.encoders import Encoder
from seesay_train.recipes import Recipe
from seesay_train.runs import Run

log = logging.getLogger(__name__)

_MOST_PHOTOS = 6000


def captioned_by(run: Run, cache: FeatureCache, photos: Sequence[Path], langs: Collection[str]) -> list[CaptionSet]:
    """What the run says of the photos, in each of `langs` that it speaks. `cache` is of its encoder."""
    spoken = [lang for lang in run.vocabularies if lang in langs and photos]
    if spoken:
        cache.encode(photos)
    run = copy(run.to(cache.encoder.device))
    # Greedy, which takes a third of the time.
    run.record = replace(run.record, recipe=replace(run.record.recipe, beam=1))
    said = {lang: zip(photos, run.captions(cache.read_batches(photos), lang), strict=True) for lang in spoken}
    return [CaptionSet(TAUGHT, lang, {photo: [text] for photo, text in pairs}) for lang, pairs in said.items()]


def see_alike(one: Encoder, other: Encoder) -> bool:
    """Whether they differ at most in a JPEG pass, so that one's features can serve for both."""
    first, second = (
        (e.weights_sha256, e.architecture, e.tokens, replace(e.preprocessing, jpeg_pass=None)) for e in (one, other)
    )
    return first == second


def some_photos(sets: Sequence[CaptionSet]) -> list[Path]:
    photos = list(dict.fromkeys(photo for found in sets for photo in found.captions))
    return random.Random(0).sample(photos, min(len(photos), _MOST_PHOTOS))


def extended_vocabularies(parent: Run, sets: Sequence[CaptionSet], recipe: Recipe) -> dict[str, Vocabulary]:
    """The parent's words, then those of files that it never learned from. Its own files' rare words stay out."""
    vocabularies = {}
    for lang, known in parent.vocabularies.items():
        own = [found for found in sets if found.lang == lang]
        counts = _word_counts(s for s in own if s.source != TAUGHT and record_of(s) not in parent.record.data)
        kept = list(known.words)
        if recipe.kept_word_count:
            uses, special = _word_counts(own), known.special_tokens.values()
            kept = [word for at, word in enumerate(kept) if at in special or uses[word] >= recipe.kept_word_count]
        unknown = sorted(counts.keys() - known.words, key=lambda word: (-counts[word], word))
        added = [word for word in unknown if counts[word] >= recipe.new_word_count]
        if unknown:
            log.info("%s: added %d new words, and left out %d as too rare", lang, len(added), len(unknown) - len(added))
        vocabularies[lang] = Vocabulary(lang, [*kept, *added], known.special_tokens)
    return vocabularies


def _word_counts(sets: Iterable[CaptionSet]) -> Counter[str]:
    texts = ((text, found.lang) for found in sets for captions in found.captions.values() for text in captions)
    return Counter(word for text, lang in texts for word in split_tokens(text, lang))


def record_of(found: CaptionSet) -> DataRecord:
    photos = len(found.captions) if found.has_photos else 0
    return DataRecord(found.name, found.lang, photos, sum(map(len, found.captions.values())))
