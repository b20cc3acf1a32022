"""From caption files to what training reads. Every fault in the data is named here, before the first epoch."""

import hashlib
import logging
import math
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from torch import Tensor

from seesay.bundle.manifest import DataRecord
from seesay.errors import SeesayError, check_language
from seesay.readers.scene.vocabulary import Vocabulary
from seesay.readers.things.catalogue import Catalogue
from seesay_train.data.annotations import CaptionSet, name_some, read_annotations
from seesay_train.data.examples import TAUGHT, Example, make_examples
from seesay_train.data.features import FeatureCache
from seesay_train.data.mentions import Mentions
from seesay_train.data.photo_batches import photos_under
from seesay_train.data.teaching import captioned_by, extended_vocabularies, record_of, see_alike, some_photos
from seesay_train.data.texts import TextEmbedder, Texts, embed_texts, read_sentence_sets
from seesay_train.model.encoders import Encoder, load_teacher
from seesay_train.recipes import Recipe
from seesay_train.runs import Run
from seesay_train.things.catalogue import Entry
from seesay_train.training.devices import ProcessGroup

log = logging.getLogger(__name__)

_HELD_OUT_SHARE = 0.1


@dataclass(frozen=True)
class Splits:
    """`sentences` have no photos, and `close_ups` no captions. `things` is a list to learn, not one to take over."""

    train: list[CaptionSet]
    val: list[CaptionSet]
    sentences: list[CaptionSet] = field(default_factory=list)
    close_ups: list[CaptionSet] = field(default_factory=list)
    things: list[Entry] = field(default_factory=list)


class Teacher(NamedTuple):
    """The features of the recipe's `teacher`, and the photos that it has encoded."""

    cache: FeatureCache
    photos: list[Path]


@dataclass(frozen=True)
class Corpus:
    """`sha256` changes with any caption, photo or order that would change the run.

    `names` has the embedding of each thing to learn, and `close_ups` is an ordered set.
    """

    examples: list[Example]
    vocabularies: dict[str, Vocabulary]
    val_sets: list[CaptionSet]
    cache: FeatureCache
    sources: tuple[DataRecord, ...]
    sha256: str
    close_ups: dict[Path, None] = field(default_factory=dict)
    texts: Texts | None = None
    things: Sequence[Entry] = ()
    names: Tensor | None = None
    mentions: Mentions | None = None
    teacher: Teacher | None = None

    @property
    def photos(self) -> list[Path]:
        return list(dict.fromkeys(example.photo for example in self.examples if example.has_photo))


def read_splits(
    recipe: Recipe,
    train_files: Sequence[Path],
    val_files: Sequence[Path],
    image_folders: Sequence[Path],
    sentence_files: Sequence[Path] = (),
    close_up_folders: Sequence[Path] = (),
    things: Sequence[Entry] = (),
) -> Splits:
    train = [found for path in train_files for found in read_annotations(path, image_folders, "train")]
    val = [found for path in val_files for found in read_annotations(path, image_folders, "val")]
    sentences = read_sentence_sets(sentence_files, things, recipe.thing_sentences, {found.lang for found in train})
    names = dict.fromkeys(found.name for found in (*train, *sentences))
    if unknown := recipe.file_weight.keys() - names - {TAUGHT.name}:
        raise SeesayError(f"file_weight names {min(unknown)}, but the training files are: {', '.join(names)}")
    if not val_files:
        train, val = _hold_out(train, recipe.val_photos)
    close_ups = [CaptionSet(folder, "en", {photo: [] for photo in photos_under(folder)}) for folder in close_up_folders]
    return Splits(train, _in_languages(val, {found.lang for found in train}), sentences, close_ups, list(things))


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
    val_sets = [sample_photos(found, recipe.val_photos) for found in _in_languages(val_sets, set(vocabularies))]
    for lang, vocabulary in vocabularies.items():
        log.info("%s: %d captions, %d words", lang, sum(e.lang == lang for e in examples), len(vocabulary))

    # Machines may not share a cache, so the processes of each machine fill all of theirs.
    photos = [photo for found in (*val_sets, *captioned) for photo in found.captions]
    mine = slice(processes.local_rank, None, processes.local_size)
    cache.encode(list(dict.fromkeys(photos + close_ups))[mine])
    teacher = None
    if recipe.teacher and embedder and not recipe.start_from:
        firsts = (list(s.captions)[: math.ceil(recipe.teacher_share * len(s.captions))] for s in captioned)
        shown = list(dict.fromkeys([*close_ups, *(photo for first in firsts for photo in first)]))
        own = cache.for_encoder(faster(load_teacher(recipe)))
        teacher = Teacher(theirs if theirs and see_alike(theirs.encoder, own.encoder) else own, shown)
        teacher.cache.encoder.network.to(encoder.device)
        teacher.cache.encode(shown[mine])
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


def _hold_out(sets: list[CaptionSet], most: int) -> tuple[list[CaptionSet], list[CaptionSet]]:
    """Set photos aside for validation, with all their captions in every file and language."""
    photos = sorted({photo for found in sets for photo in found.captions})
    # CIDEr is 0 on one photo.
    count = max(2, min(most, round(len(photos) * _HELD_OUT_SHARE)))
    if len(photos) < 2 * count:
        raise SeesayError(f"{len(photos)} photos are too few to set any aside for validation; add more, or give --val")
    held = set(random.Random(0).sample(photos, count))
    log.info("no --val was given, so %d of the %d photos are set aside for validation", count, len(photos))
    kept = set(photos) - held
    train, val = ([part for found in sets if (part := found.only(chosen)).captions] for chosen in (kept, held))
    return train, val


def sample_photos(found: CaptionSet, most: int) -> CaptionSet:
    """The same photos in every run."""
    return found.only(set(random.Random(0).sample(list(found.captions), min(most, len(found.captions)))))


def _in_languages(val_sets: list[CaptionSet], trained: set[str]) -> list[CaptionSet]:
    usable = [found for found in val_sets if found.lang in trained]
    if not usable:
        raise SeesayError(f"no validation caption is in a language being trained ({', '.join(sorted(trained))})")
    return usable


def _warn_of_overlap(train_sets: list[CaptionSet], val_sets: list[CaptionSet], cache: FeatureCache) -> None:
    """Photos are compared by content, so a copy under another name is found too."""
    trained = {cache.digest(photo) for found in train_sets for photo in found.captions}
    for found in val_sets:
        if both := [photo for photo in found.captions if cache.digest(photo) in trained]:
            log.warning(
                "%s: %d of %d validation photos are also in training, so its scores will be too high: %s",
                *(found.source, len(both), len(found.captions), name_some(both)),
            )
