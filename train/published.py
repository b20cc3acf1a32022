"""Lay out data sets, as their makers publish them, in the one form that the training scripts and benchmarks read.

Each is sought by its files' names, anywhere in DATA. OUT gets SET/SPLIT.LANG.json in COCO's format, and SET/images
with links to the photos. A set that DATA already has in that form is linked whole. See docs/rebuilding.md.
"""

import argparse
import csv
import json
import logging
import os
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from random import Random

from seesay.errors import SeesayError, first_line
from seesay.records import write_json
from seesay_train.data.caption_files import read_entries
from seesay_train.data.caption_files.entries import PHOTO_NAME, Notes
from seesay_train.data.caption_files.text_files import read_lines

Captions = dict[str, list[str]]

_DEEPEST = 4
# COCO publishes no test captions, so both splits are taken from its validation photos.
_COCO_VAL, _COCO_TEST = 700, 1000
_FLICKR_SPLITS = {"train": "train", "val": "dev", "test": "test"}


@dataclass(frozen=True)
class DataSet:
    """`files` are patterns for the ends of paths. `made` is a file that `write` makes from them, in that order."""

    title: str
    address: str
    files: tuple[str, ...]
    made: str
    write: Callable[[list[Path], Path], None]


def _coco(files: list[Path], out: Path) -> None:
    train, val = (_read(file, f"{folder.name}/") for file, folder in zip(files[:2], files[2:], strict=True))
    for folder in files[2:]:
        _link(out / "images" / folder.name, folder)
    photos = Random(0).sample(sorted(val), len(val))
    tested = min(_COCO_TEST, len(photos) // 2)
    splits = {"train": list(train), "val": photos[tested : tested + _COCO_VAL], "test": photos[:tested]}
    _write_splits(out, "en", train | val, splits)


def _flickr8k(files: list[Path], out: Path) -> None:
    _link(out / "images", files[1])
    splits = {
        split: list(filter(None, read_lines(file))) for split, file in zip(_FLICKR_SPLITS, files[2:], strict=True)
    }
    _write_splits(out, "en", _read(files[0]), splits)


def _chinese(files: list[Path], out: Path) -> None:
    """A photo keeps the split that it has in English, so that neither language is tested on what the other learned."""
    splits = {split: list(_read(out / f"{split}.en.json")) for split in _FLICKR_SPLITS}
    by_key = {_key(name): texts for name, texts in _read(files[0]).items()}
    _write_splits(out, "zh", {name: by_key.get(_key(name), []) for names in splits.values() for name in names}, splits)


def _vizwiz(files: list[Path], out: Path) -> None:
    lines = [json.dumps({"captions": texts}) + "\n" for texts in _read(files[0]).values() if texts]
    (out / "sentences.en.jsonl").write_text("".join(lines), encoding="utf-8")


def _close_ups(files: list[Path], out: Path) -> None:
    """Each subfolder is a source."""
    _link(out / "images", files[0])
    photos = sorted(path.relative_to(files[0]) for path in files[0].rglob("*") if PHOTO_NAME.fullmatch(path.name))
    if not photos:
        raise SeesayError(f"{files[0]} holds no photos")
    with (out / "labels.csv").open("w", encoding="utf-8", newline="") as table:
        rows = [(photo.as_posix(), photo.parts[0] if photo.parent.name else "") for photo in photos]
        csv.writer(table).writerows([("file", "source"), *rows])


DATA_SETS = {
    "coco": DataSet(
        "MS-COCO",
        "https://cocodataset.org/#download",
        ("captions_train2017.json", "captions_val2017.json", "train2017", "val2017"),
        "coco/train.en.json",
        _coco,
    ),
    "coco-cn": DataSet(
        "COCO-CN",
        "https://github.com/li-xirong/coco-cn",
        ("imageid.human-written-caption.txt",),
        "coco/train.zh.json",
        _chinese,
    ),
    "flickr8k": DataSet(
        "Flickr8k",
        "Flickr8k_Dataset.zip and Flickr8k_text.zip, at https://github.com/jbrownlee/Datasets/releases/tag/Flickr8k",
        (
            "Flickr8k.token.txt",
            "Flicker8k_Dataset",
            *(f"Flickr_8k.{name}Images.txt" for name in _FLICKR_SPLITS.values()),
        ),
        "flickr8k/train.en.json",
        _flickr8k,
    ),
    "flickr8k-cn": DataSet(
        "Flickr8k-CN",
        "https://github.com/li-xirong/flickr8kcn",
        ("flickr8kzhc.caption.txt",),
        "flickr8k/train.zh.json",
        _chinese,
    ),
    "vizwiz": DataSet(
        "VizWiz-Captions",
        "https://vizwiz.cs.colorado.edu/VizWiz_final/caption/annotations.zip",
        ("annotations/train.json",),
        "vizwiz/sentences.en.jsonl",
        _vizwiz,
    ),
    "close-ups": DataSet(
        "Photos of single things",
        "your own, or any set, such as https://github.com/marcusklasson/GroceryStoreDataset; put them in that folder",
        ("close-ups",),
        "things/labels.csv",
        _close_ups,
    ),
}


def lay_out(data: Path, out: Path, names: Collection[str]) -> None:
    """Everything that is missing is named at once, before anything is written."""
    if not data.is_dir():
        raise SeesayError(f"{data}: there is no such folder")
    wanted = [each for name, each in DATA_SETS.items() if name in names or f"{name}-cn" in names]
    laid_out = [each for each in wanted if (data / each.made).is_file()]
    paths = list(_paths_in(data, out))
    found = {each: _find(each.files, paths) for each in wanted if each not in laid_out}
    if missing := [_missing(each, files) for each, files in found.items() if len(files) < len(each.files)]:
        raise SeesayError("\n".join([f"{data} lacks these. Unpack each anywhere in it:", *missing]))
    for each in wanted:
        folder = (out / each.made).parent
        folder.mkdir(parents=True, exist_ok=True)
        if each in laid_out:
            for path in (data / each.made).parent.iterdir():
                _link(folder / path.name, path)
        else:
            each.write(list(found[each].values()), folder)


def _paths_in(data: Path, out: Path) -> Iterable[Path]:
    """The shallowest first, so that a folder wins over one of the same name inside it."""
    paths = []
    for parent, folders, files in os.walk(data, followlinks=True):
        folders[:] = [name for name in folders if name != "__MACOSX" and Path(parent, name).resolve() != out.resolve()]
        paths += [Path(parent, name) for name in (*folders, *files) if not PHOTO_NAME.fullmatch(name)]
        if len(Path(parent).relative_to(data).parts) >= _DEEPEST:
            folders.clear()
    return sorted(paths, key=lambda path: (len(path.parts), path))


def _find(patterns: Collection[str], paths: Collection[Path]) -> dict[str, Path]:
    """COCO's release of 2014 serves too, if that of 2017 is not whole."""
    releases = [
        {
            pattern: _innermost(matches[0])
            for pattern in patterns
            if (matches := [path for path in paths if path.match(pattern.replace("2017", year))])
        }
        for year in ("2017", "2014")
    ]
    return max(releases, key=len)


def _innermost(path: Path) -> Path:
    """Windows unpacks train2017.zip to train2017/train2017."""
    return path / path.name if (path / path.name).is_dir() else path


def _missing(data_set: DataSet, found: Collection[str]) -> str:
    names = ", ".join(name for name in data_set.files if name not in found)
    return f"  {data_set.title}: {names}\n    from {data_set.address}"


def _read(file: Path, folder: str = "") -> Captions:
    captions: Captions = defaultdict(list)
    notes = Notes()
    try:
        for entry in read_entries(file, lambda _: True, notes):
            captions[folder + entry.name] += entry.captions
    except (OSError, ValueError) as error:
        raise SeesayError(f"{file}: {first_line(error)}") from error
    notes.tell(file)
    return dict(captions)


def _key(name: str) -> str:
    """COCO-CN calls a photo COCO_train2014_000000000009, and the release of 2017 calls it 000000000009.jpg."""
    return re.sub(r"^COCO_[a-z]+2014_", "", Path(name).name.partition(".")[0])


def _write_splits(out: Path, lang: str, captions: Captions, splits: Mapping[str, Iterable[str]]) -> None:
    for split, names in splits.items():
        kept = [name for name in names if captions.get(name)]
        images = [{"id": number, "file_name": name} for number, name in enumerate(kept)]
        annotations = [{"image_id": n, "caption": text} for n, name in enumerate(kept) for text in captions[name]]
        # It may be a link into DATA, from an earlier call.
        (file := out / f"{split}.{lang}.json").unlink(missing_ok=True)
        write_json(file, {"images": images, "annotations": annotations}, compact=True)


def _link(link: Path, target: Path) -> None:
    link.parent.mkdir(parents=True, exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(target.resolve())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("out", type=Path, metavar="OUT")
    parser.add_argument("sets", nargs="+", choices=DATA_SETS)
    arguments = parser.parse_args()
    logging.basicConfig(format="%(message)s")
    try:
        if arguments.out.resolve() == arguments.data.resolve():
            raise SeesayError("OUT must be another folder than DATA")
        lay_out(arguments.data, arguments.out, arguments.sets)
    except (SeesayError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
