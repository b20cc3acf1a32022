"""A caption file as sets of photos and their captions, one set to a language."""

import logging
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from seesay.errors import PhotoError, SeesayError, first_line
from seesay.photo.loading import load_square
from seesay_train.data.caption_files import read_entries
from seesay_train.data.caption_files.entries import Entry, Notes, list_some
from seesay_train.data.caption_files.photo_finder import PhotoFinder
from seesay_train.data.caption_files.splits import choose, parse_source, split_name
from seesay_train.data.other_languages import describe, in_other_languages
from seesay_train.data.text import in_another_script, language_of, tidy

log = logging.getLogger(__name__)

# What spreadsheets and data frames write in a cell that has no value.
_NO_CAPTION = {"n/a", "na", "nan", "null", "none", "#n/a", "#ref!", "#value!", "#name?", "#div/0!", "<na>"}
MAX_CAPTION_LETTERS = 10_000


class Caption(NamedTuple):
    """`split` is None if the file names no splits. `id` is what the file calls the photo."""

    photo: Path
    id: int | str
    lang: str
    split: str | None
    text: str


@dataclass(frozen=True)
class CaptionSet:
    """One file's captions in one language, by photo. `ids` are what the file calls its photos."""

    source: Path
    lang: str
    captions: dict[Path, list[str]]
    ids: Mapping[Path, int | str] = field(default_factory=dict)
    has_photos: bool = True

    @property
    def name(self) -> str:
        """The file and its folder, as in `coco/val.en.json`: enough to tell sets apart, and nothing private."""
        return "/".join(self.source.absolute().parts[1:][-2:])

    def only(self, photos: Collection[Path]) -> "CaptionSet":
        kept = {photo: captions for photo, captions in self.captions.items() if photo in photos}
        return replace(self, captions=kept)

    def without_unreadable(self, errors: Mapping[Path, str]) -> "CaptionSet":
        """Leave out the photos that have an error, and name them. It is an error if none is left."""
        faults = [errors[photo] for photo in self.captions if photo in errors]
        if len(faults) == len(self.captions):
            raise SeesayError(f"{self.source}: none of its photos can be read; the first: {faults[0]}")
        for fault in faults:
            log.warning("%s", fault)
        if faults:
            log.warning("%s: left out %d of %d photos as unreadable", self.source, len(faults), len(self.captions))
        return self.only(self.captions.keys() - errors.keys())


def read_annotations(path: Path, image_folders: Sequence[Path], split: str | None = None) -> list[CaptionSet]:
    """Return a set for each language in the file, the largest first.

    `path` may be `FILE@SPLIT` or `FILE@LIST`. If not, and the file has several splits, `split` is the one to take.
    """
    file, asked = parse_source(path)
    by_language: dict[str, dict[Path, list[str]]] = {}
    ids: dict[Path, int | str] = {}
    for caption in read_captions(path, image_folders, split):
        by_language.setdefault(caption.lang, {}).setdefault(caption.photo, []).append(caption.text)
        ids[caption.photo] = caption.id
    source = Path(f"{file}@{Path(asked).name}") if asked else file
    sets = [CaptionSet(source, lang, captions, ids) for lang, captions in by_language.items()]
    return sorted(sets, key=lambda found: -len(found.captions))


def read_captions(path: Path, image_folders: Sequence[Path], split: str | None = None) -> list[Caption]:
    """The same captions one by one, in the file's order. What is left out is logged."""
    for folder in image_folders:
        if not folder.is_dir():
            raise SeesayError(f"{folder}: there is no such folder of photos")
    (file, asked), notes = parse_source(path), Notes()
    try:
        finder = _finder(file, image_folders, notes)
        entries = choose(read_entries(file, finder.exists, notes), file, asked, split)
        if image_folders and all(entry.id is not None for entry in entries):
            finder = PhotoFinder(file, [image_folders], notes)  # COCO's names are within a folder of photos.
        photos = {key: finder.find(*key) for key in dict.fromkeys((entry.name, entry.folder) for entry in entries)}
        captions = list(_captions(entries, photos, notes))
    except (OSError, ValueError) as error:
        raise SeesayError(f"{file}: {first_line(error)}") from error
    notes.tell(file)
    if not captions:
        raise SeesayError(f"{file}: the file has no captions")
    captions = _in_supported_languages(captions, file)
    named, captioned = dict.fromkeys(photos.values()), {caption.photo for caption in captions}
    if bare := [photo for photo in named if photo not in captioned]:
        count = f"{len(bare)} of {len(named)}"
        log.warning("%s: left out %s photos for lack of a caption: %s", file, count, name_some(bare))
    return captions


def _in_supported_languages(captions: list[Caption], file: Path) -> list[Caption]:
    if not (others := in_other_languages([caption.text for caption in captions if caption.lang == "en"])):
        return captions
    complaint = describe([caption.text for caption in captions], others)
    if not (kept := [caption for caption in captions if caption.text not in others]):
        raise SeesayError(f"{file}: {complaint}")
    log.warning("%s: %s. The first: %s", file, complaint, next(each.text for each in captions if each.text in others))
    return kept


def readable(source: Path, captions: list[Caption]) -> list[Caption]:
    """Those whose photos decode. The others are named, as training names them."""
    photos: dict[Path, list[str]] = {caption.photo: [] for caption in captions}
    errors = {}
    for photo in tqdm(photos, desc="checking photos", unit="photo", leave=False, disable=None):
        try:
            load_square(photo, 1)
        except PhotoError as error:
            errors[photo] = str(error)
    kept = CaptionSet(source, "", photos).without_unreadable(errors).captions
    return [caption for caption in captions if caption.photo in kept]


def _finder(file: Path, image_folders: Sequence[Path], notes: Notes) -> PhotoFinder:
    """A file may give paths from where it lies; an imagefolder's always does."""
    if file.is_dir():
        return PhotoFinder(file, [[file], image_folders], notes)
    groups = [[file.parent], image_folders] if file.stem.lower() == "metadata" else [image_folders, [file.parent]]
    return PhotoFinder(file, groups, notes)


def _captions(entries: list[Entry], photos: Mapping[tuple[str, str], Path], notes: Notes) -> Iterator[Caption]:
    has_splits = any(entry.split is not None for entry in entries)
    for entry in entries:
        photo, place = photos[entry.name, entry.folder], entry.place or entry.name
        split = split_name(entry.split) if has_splits else None
        name = entry.name if entry.id is None else entry.id
        found = [Caption(photo, name, language_of(text), split, text) for text in _usable(entry.captions, place, notes)]
        # By language, so that the order of a sheet's columns changes nothing.
        yield from sorted(found, key=attrgetter("lang")) if len(found) > 1 else found


def _usable(captions: Sequence[str], place: str, notes: Notes) -> Iterator[str]:
    for raw in captions:
        if len(raw) > MAX_CAPTION_LETTERS:
            raise ValueError(f"{place} has a caption past the limit of {MAX_CAPTION_LETTERS:,} letters")
        text = tidy(raw)
        if not any(map(str.isalnum, text)) or text.lower() in _NO_CAPTION:
            notes.add("left out empty captions", place)
        elif in_another_script(text):
            notes.add("left out captions in neither English nor Chinese", place)
        else:
            yield text


def name_some(photos: Sequence[Path]) -> str:
    return list_some([photo.name for photo in photos])
