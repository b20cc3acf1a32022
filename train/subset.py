"""Write a part of DATA that two CPU cores can learn from. A smaller part lies within a larger one."""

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
    parser.add_argument("--val", type=int, nargs=2, default=(300, 100), metavar=("COCO", "FLICKR8K"))
    parser.add_argument("--captions", type=int, help="the most to keep of one training photo's, in a language")
    parser.add_argument("--leave-out", nargs="+", default=[], metavar="SOURCE", help="sources of things to test on")
    arguments = parser.parse_args()
    for name in ("coco", "flickr8k"):
        files = {lang: read_json(arguments.data / name / f"train.{lang}.json") for lang in ("en", "zh")}
        chosen = ranked(files["en"], files["zh"])[: getattr(arguments, name)]
        (arguments.out / name).mkdir(parents=True, exist_ok=True)
        for lang, file in files.items():
            write_json(
                arguments.out / name / f"train.{lang}.json", _only(file, chosen, arguments.captions), compact=True
            )
            shutil.copy(arguments.data / name / f"test.{lang}.json", arguments.out / name)
        (arguments.out / name / "images").unlink(missing_ok=True)
        (arguments.out / name / "images").symlink_to((arguments.data / name / "images").resolve())
    _write_validation(arguments.data, arguments.out, arguments.val)
    _write_sentences(arguments.data, arguments.out, arguments.sentences)
    close_ups = arguments.out / "close-ups"
    close_ups.mkdir(exist_ok=True)
    for photo in _things(arguments.data / "things", arguments.leave_out)[: arguments.things]:
        shutil.copyfile(photo, close_ups / photo.name)
    for seed in range(arguments.drawings):
        save(close_ups, seed)


def ranked(english: Any, chinese: Any) -> list[str]:
    """Fully captioned photos in a random order that favours rare things, and photos with Chinese captions."""
    catalogue, captions = Catalogue([entry.thing for entry in read_things()]), defaultdict(list)
    names = {image["id"]: image["file_name"] for image in english["images"]}
    for annotation in english["annotations"]:
        captions[names[annotation["image_id"]]].append(annotation["caption"])
    named = {
        photo: [thing for text in texts for thing in catalogue.mentions(split_tokens(text, "en"), "en")]
        for photo, texts in sorted(captions.items())
        if len(texts) >= _FULLY_CAPTIONED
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
        photos = Random(0).sample([image["file_name"] for image in file["images"]], count)
        write_json(out / name, _only(file, photos), compact=True)


def _write_sentences(data: Path, out: Path, count: int) -> None:
    """Those of the photos that have the most."""
    name = Path("vizwiz", "sentences.en.jsonl")
    lines = (data / name).read_text(encoding="utf-8").splitlines()
    lines.sort(key=lambda line: -len(json.loads(line)["captions"]))
    (out / name).parent.mkdir(exist_ok=True)
    (out / name).write_text("\n".join(lines[:count]), encoding="utf-8")


def _only(file: Any, chosen: list[str], most_captions: int | None = None) -> dict[str, Any]:
    """In the order of `chosen`."""
    by_name, annotations = {image["file_name"]: image for image in file["images"]}, defaultdict(list)
    for one in file["annotations"]:
        annotations[one["image_id"]].append(one)
    images = [by_name[name] for name in chosen if name in by_name]
    return {"images": images, "annotations": [a for image in images for a in annotations[image["id"]][:most_captions]]}


def _things(folder: Path, left_out: list[str]) -> list[Path]:
    """In a random order that favours the small sources."""
    with (folder / "labels.csv").open(encoding="utf-8", newline="") as labels:
        rows = [row for row in csv.DictReader(labels) if row["source"] not in left_out]
    validation = [row for row in rows if row["source"] == _VALIDATION_SOURCE][1::2]
    rows = [row for row in rows if row not in validation]
    sizes, rng = Counter(row["source"] for row in rows), Random(0)
    rows.sort(key=lambda row: rng.expovariate(sizes[row["source"]] ** -0.5))
    return [folder / "images" / row["file"] for row in rows]


if __name__ == "__main__":
    main()
