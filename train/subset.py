"""Write a part of DATA, as published.py lays it out, that two CPU cores can learn from.

A smaller part lies within a larger one.
"""

import argparse
import csv
import json
import shutil
from collections import Counter, defaultdict
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any

from drawings import save
from seesay.readers.things.catalogue import Catalogue
from seesay.records import read_json, write_json
from seesay_train.data.text import split_tokens
from seesay_train.things.catalogue import read_things

_FULLY_CAPTIONED = 5
_VALIDATION_FILES = ("coco/val.en.json", "flickr8k/val.zh.json")
# Every second photo of this source of things is kept for validation.
_VALIDATION_SOURCE = "imagen"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("out", type=Path)
    for name in ("coco", "flickr8k", "things", "drawings", "sentences"):
        parser.add_argument(f"--{name}", type=int, default=0, metavar="PHOTOS")
    parser.add_argument("--skip-flickr8k", type=int, default=0, metavar="PHOTOS", help="those that a smaller part has")
    parser.add_argument("--val", type=int, nargs=2, default=(300, 100), metavar=("COCO", "FLICKR8K"))
    parser.add_argument("--leave-out", nargs="+", default=[], metavar="SOURCE", help="sources of things to test on")
    arguments = parser.parse_args()
    data, out = arguments.data, arguments.out
    photos = _write_training(data / "coco", out / "coco", arguments.coco)
    photos += _write_training(data / "flickr8k", out / "flickr8k", arguments.flickr8k, arguments.skip_flickr8k)
    _write_validation(data, out, arguments.val)
    if arguments.sentences:
        _write_sentences(data, out, arguments.sentences)
    (close_ups := out / "close-ups").mkdir(exist_ok=True)
    things = _things(data / "things", arguments.leave_out)[: arguments.things] if arguments.things else []
    for photo in things:
        shutil.copyfile(data / "things" / "images" / photo, close_ups / photo.replace("/", "-"))
    # Drawings must not outnumber the photos.
    for seed in range(min(arguments.drawings, photos)):
        save(close_ups, seed)


def _write_training(source: Path, out: Path, count: int, skipped: int = 0) -> int:
    """Returns the number of photos that were chosen."""
    files = {lang: read_json(source / f"train.{lang}.json") for lang in ("en", "zh")}
    chosen = ranked(files["en"], files["zh"])[: skipped + count][-count:] if count else []
    out.mkdir(parents=True, exist_ok=True)
    for lang, file in files.items():
        write_json(out / f"train.{lang}.json", _only(file, chosen), compact=True)
    (out / "images").unlink(missing_ok=True)
    (out / "images").symlink_to((source / "images").resolve())
    return len(chosen)


def ranked(english: Any, chinese: Any) -> list[str]:
    """Fully captioned photos in a random order that favours rare things, and photos with Chinese captions."""
    catalogue, captions = Catalogue([entry.thing for entry in read_things()]), defaultdict(list)
    names = {image["id"]: image["file_name"] for image in english["images"]}
    for annotation in english["annotations"]:
        captions[names[annotation["image_id"]]].append(annotation["caption"])
    full = min(_FULLY_CAPTIONED, max(map(len, captions.values()), default=0))
    named = {
        photo: [thing for text in texts for thing in catalogue.mentions(split_tokens(text, "en"), "en")]
        for photo, texts in sorted(captions.items())
        if len(texts) >= full
    }
    counts = Counter(thing for things in named.values() for thing in things)
    with_chinese, rng = {image["file_name"] for image in chinese["images"]}, Random(0)

    def wait(photo: str) -> float:
        rarity = fmean([counts[thing] ** -0.5 for thing in named[photo]] or [0.01])
        return rng.expovariate(rarity * (2 if photo in with_chinese else 1))

    return sorted(named, key=wait)


def _write_validation(data: Path, out: Path, counts: list[int]) -> None:
    for name, count in zip(_VALIDATION_FILES, counts, strict=True):
        file = read_json(data / name)
        photos = Random(0).sample([image["file_name"] for image in file["images"]], min(count, len(file["images"])))
        write_json(out / name, _only(file, photos), compact=True)


def _write_sentences(data: Path, out: Path, count: int) -> None:
    """Those of the photos that have the most."""
    name = Path("vizwiz", "sentences.en.jsonl")
    lines = (data / name).read_text(encoding="utf-8").splitlines()
    lines.sort(key=lambda line: -len(json.loads(line)["captions"]))
    (out / name).parent.mkdir(exist_ok=True)
    (out / name).write_text("\n".join(lines[:count]), encoding="utf-8")


def _only(file: Any, chosen: list[str]) -> dict[str, Any]:
    """In the order of `chosen`."""
    by_name, annotations = {image["file_name"]: image for image in file["images"]}, defaultdict(list)
    for one in file["annotations"]:
        annotations[one["image_id"]].append(one)
    images = [by_name[name] for name in chosen if name in by_name]
    return {"images": images, "annotations": [a for image in images for a in annotations[image["id"]]]}


def _things(folder: Path, left_out: list[str]) -> list[str]:
    """In a random order that favours the small sources."""
    with (folder / "labels.csv").open(encoding="utf-8", newline="") as labels:
        rows = [row for row in csv.DictReader(labels) if row["source"] not in left_out]
    validation = [row for row in rows if row["source"] == _VALIDATION_SOURCE][1::2]
    rows = [row for row in rows if row not in validation]
    sizes, rng = Counter(row["source"] for row in rows), Random(0)
    rows.sort(key=lambda row: rng.expovariate(sizes[row["source"]] ** -0.5))
    return [row["file"] for row in rows]


if __name__ == "__main__":
    main()
