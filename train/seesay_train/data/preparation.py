"""From splits to a corpus. Every fault in the photos is named here, before the first epoch."""

import hashlib
import logging
import math
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from seesay.errors import SeesayError, check_language
from seesay.readers.scene.vocabulary import Vocabulary
from seesay.readers.things.catalogue import Catalogue
from seesay_train.data.annotations import CaptionSet, name_some
from seesay_train.data.corpus import Corpus, Teacher
from seesay_train.data.examples import Example, make_examples
from seesay_train.data.features import FeatureCache
from seesay_train.data.mentions import Mentions
from seesay_train.data.splits import Splits, in_languages, sample_photos
from seesay_train.data.teaching import captioned_by, extended_vocabularies, record_of, see_alike, some_photos
from seesay_train.data.texts import TextEmbedder, embed_texts
from seesay_train.devices import ProcessGroup
from seesay_train.model.encoders import Encoder, load_teacher
from seesay_train.recipes import Recipe
from seesay_train.runs import Run

log = logging.getLogger(__name__)


def prepare_corpus(
    recipe: Recipe,
    splits: Splits,
    encoder: Encoder,
    processes: ProcessGroup,
    parent: Run | None = None,
    faster: Callable[[Encoder], Encoder] = lambda encoder: encoder,
) -> Corpus:
    """Check every photo, and only then start the long work of encoding them. `parent` is the run to start from."""
    for found in splits.train:
        check_language(found.lang, parent.vocabularies if parent else [found.lang])
    if splits.things and not splits.sentences:
        raise SeesayError("a list of things needs sentences; give --sentences, or set thing_sentences above 0")
    embedder = TextEmbedder(recipe, encoder.device) if splits.sentences else None
    author = Run.load(recipe.taught_by) if recipe.taught_by else None
    cache = FeatureCache(encoder)
    val_sets, captioned = [cache.check(found) for found in splits.val], [cache.check(found) for found in splits.train]
    close_ups = [photo for found in splits.close_ups for photo in cache.check(found).captions]
    _warn_of_overlap(captioned, val_sets, cache)
    sets, langs = [*captioned, *splits.sentences], {found.lang for found in captioned}
    theirs = cache.for_encoder(faster(author.load_encoder())) if author else None
    if author and theirs:
        theirs.encoder.network.to(encoder.device)
        sets += captioned_by(author, theirs, close_ups, langs)
    if parent and recipe.start_from:
        # Or the shared layers would forget each language that the new photos lack.
        sets += captioned_by(parent, cache, some_photos(captioned), parent.vocabularies.keys() - langs)
    examples, vocabularies = make_examples(
        sets, recipe, extended_vocabularies(parent, sets, recipe) if parent else None
    )
    val_sets = [sample_photos(found, recipe.val_photos) for found in in_languages(val_sets, set(vocabularies))]
    for lang, vocabulary in vocabularies.items():
        log.info("%s: %d captions, %d words", lang, sum(e.lang == lang for e in examples), len(vocabulary))

    # Machines may not share a cache, so the processes of each machine fill all of theirs.
    photos = [photo for found in (*val_sets, *captioned) for photo in found.captions]
    mine = slice(processes.local_rank, None, processes.local_size)
    cache.encode(list(dict.fromkeys(photos + close_ups))[mine])
    teacher = None
    if recipe.teacher and embedder and not recipe.start_from:
        teacher = _teacher(recipe, cache.for_encoder(faster(load_teacher(recipe))), theirs, captioned, close_ups)
        teacher.cache.encoder.network.to(encoder.device)
        teacher.cache.encode(teacher.photos[mine])
    processes.wait()

    things = splits.things or (parent.things.entries if parent and parent.things and recipe.start_from else [])
    return Corpus(
        examples=examples,
        vocabularies=vocabularies,
        val_sets=val_sets,
        cache=cache,
        sources=tuple(map(record_of, sets)),
        sha256=_digest(examples, vocabularies, val_sets, close_ups, cache),
        close_ups=dict.fromkeys(close_ups),
        texts=embed_texts(embedder, splits.sentences, captioned) if embedder else None,
        things=things,
        names=embedder.names(splits.things, author) if embedder and splits.things else None,
        mentions=Mentions(examples, vocabularies, Catalogue([entry.thing for entry in things])) if things else None,
        teacher=teacher,
    )


def _teacher(
    recipe: Recipe,
    own: FeatureCache,
    authors: FeatureCache | None,
    captioned: Sequence[CaptionSet],
    close_ups: Sequence[Path],
) -> Teacher:
    """The features of `taught_by`'s run serve in place of the teacher's own, if its encoder is the same."""
    firsts = (list(found.captions)[: math.ceil(recipe.teacher_share * len(found.captions))] for found in captioned)
    shown = list(dict.fromkeys([*close_ups, *(photo for first in firsts for photo in first)]))
    return Teacher(authors if authors and see_alike(authors.encoder, own.encoder) else own, shown)


def _digest(
    examples: Sequence[Example],
    vocabularies: Mapping[str, Vocabulary],
    val_sets: Sequence[CaptionSet],
    close_ups: Sequence[Path],
    cache: FeatureCache,
) -> str:
    digest = hashlib.sha256(repr([vocabulary.words for vocabulary in vocabularies.values()]).encode())
    for e in examples:
        digest.update(repr((cache.digest(e.photo) if e.has_photo else e.photo.name, e.lang, e.tokens)).encode())
    for found in val_sets:
        digest.update(repr([(cache.digest(photo), texts) for photo, texts in found.captions.items()]).encode())
    digest.update("".join(map(cache.digest, close_ups)).encode())
    return digest.hexdigest()


def _warn_of_overlap(train_sets: list[CaptionSet], val_sets: list[CaptionSet], cache: FeatureCache) -> None:
    """Photos are compared by content, so a copy under another name is found too."""
    trained = {cache.digest(photo) for found in train_sets for photo in found.captions}
    for found in val_sets:
        if both := [photo for photo in found.captions if cache.digest(photo) in trained]:
            log.warning(
                "%s: %d of %d validation photos are also in training, so its scores will be too high: %s",
                *(found.source, len(both), len(found.captions), name_some(both)),
            )
