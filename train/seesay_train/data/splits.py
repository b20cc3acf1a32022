"""A run's caption files, read and parted into training and validation."""

import logging
import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from seesay.errors import SeesayError
from seesay_train.data.annotations import CaptionSet, read_annotations
from seesay_train.data.examples import TAUGHT
from seesay_train.data.photo_batches import photos_under
from seesay_train.data.texts import read_sentence_sets
from seesay_train.recipes import Recipe
from seesay_train.things.catalogue import Entry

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
    return Splits(train, in_languages(val, {found.lang for found in train}), sentences, close_ups, list(things))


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


def in_languages(val_sets: list[CaptionSet], trained: set[str]) -> list[CaptionSet]:
    usable = [found for found in val_sets if found.lang in trained]
    if not usable:
        raise SeesayError(f"no validation caption is in a language being trained ({', '.join(sorted(trained))})")
    return usable
