"""Reading COCO-format caption files, and finding their photos."""

import logging
import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from seesay.errors import SeesayError, first_line
from seesay.records import read_json
from seesay_train.text import language_of

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class CaptionSet:
    """One file's captions in one language, by photo."""

    source: Path
    lang: str
    captions: dict[Path, list[str]]

    @property
    def name(self) -> str:
        """The file and its folder, as in `coco/val.en.json`: enough to tell sets apart, and nothing private."""
        return "/".join(self.source.absolute().parts[1:][-2:])

    def only(self, photos: Collection[Path]) -> "CaptionSet":
        kept = {photo: captions for photo, captions in self.captions.items() if photo in photos}
        return CaptionSet(self.source, self.lang, kept)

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


def read_annotations(path: Path, image_folders: Sequence[Path]) -> list[CaptionSet]:
    """Return a set for each language in the file, the largest first."""
    for folder in image_folders:
        if not folder.is_dir():
            raise SeesayError(f"{folder}: there is no such folder of photos")
    by_language: dict[str, dict[Path, list[str]]] = {}
    for file_name, captions in _read_coco(path).items():
        photo = _find_photo(file_name, image_folders, path)
        for caption in captions:
            by_language.setdefault(language_of(caption), {}).setdefault(photo, []).append(caption)
    if not by_language:
        raise SeesayError(f"{path}: the file has no captions")
    sets = [CaptionSet(path, lang, captions) for lang, captions in by_language.items()]
    return sorted(sets, key=lambda found: -len(found.captions))


def _read_coco(path: Path) -> dict[str, list[str]]:
    try:
        data = read_json(path)
    except OSError as error:
        raise SeesayError(f"{path}: {first_line(error)}") from error
    except (ValueError, RecursionError) as error:
        raise SeesayError(f"{path}: not valid JSON: {first_line(error)}") from error

    # Ids are compared as text, since some tools write 7 in one list and "7" in the other.
    file_names: dict[str, str] = {}
    for image in _entries(path, data, "images", "id", "file_name"):
        if file_names.setdefault(str(image["id"]), image["file_name"]) != image["file_name"]:
            raise SeesayError(f"{path}: two photos have the id {image['id']}")
    captions: dict[str, list[str]] = {}
    orphans = 0
    for annotation in _entries(path, data, "annotations", "image_id", "caption"):
        caption = " ".join(annotation["caption"].split())
        if annotation.get("is_rejected") or annotation.get("is_precanned") or not any(map(str.isalnum, caption)):
            continue
        if file_name := file_names.get(str(annotation["image_id"])):
            captions.setdefault(file_name, []).append(caption)
        else:
            orphans += 1
    if orphans:
        log.warning("%s: skipped %d captions whose image_id has no photo in 'images'", path, orphans)
    return captions


def _entries(path: Path, data: Any, key: str, id_field: str, text_field: str) -> Iterator[dict[str, Any]]:
    if not isinstance(data, dict) or not isinstance(data.get(key), list):
        raise SeesayError(f"{path}: not COCO-format captions: there is no list named '{key}'")
    for number, entry in enumerate(data[key], 1):
        if not isinstance(entry, dict) or id_field not in entry or not isinstance(entry.get(text_field), str):
            raise SeesayError(f"{path}: entry {number} of '{key}' needs '{id_field}', and text in '{text_field}'")
        yield entry


def _find_photo(file_name: str, folders: Sequence[Path], source: Path) -> Path:
    """Two data sets may use the same names, so the folder nearest to the caption file wins."""
    candidates = list(dict.fromkeys(Path(os.path.abspath(folder / file_name)) for folder in folders))
    found = [photo for photo in candidates if os.path.isfile(photo)]
    if len(found) < 2:
        return (found or candidates)[0]
    around = set(Path(os.path.abspath(source)).parents)
    shared = {photo: len(around.intersection(photo.parents)) for photo in found}
    nearest = [photo for photo in found if shared[photo] == max(shared.values())]
    if len(nearest) > 1:
        raise SeesayError(
            f"{source}: {file_name} could be {nearest[0]} or {nearest[1]}; keep each caption file beside its photos"
        )
    return nearest[0]
