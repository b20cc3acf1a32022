"""Adapt a run to 300 photos, score it beside its parent and a run from nothing, and write results/adapting.csv.

Usage: python -m benchmarks.quality.adapting DATA WORK, where DATA is laid out as docs/training.md describes.
"""

import argparse
import csv
from pathlib import Path
from random import Random

from benchmarks.quality.lexicon import read_table
from benchmarks.quality.naming import HELD_OUT
from benchmarks.recording import record
from seesay.records import write_json
from seesay_train.data.annotations import read_annotations
from seesay_train.scoring.evaluation import evaluate
from seesay_train.training.pipeline import train
from seesay_train.training.warm_start import starting_recipe

_PHOTOS = 300
# As a catalogue would describe its goods.
_TEMPLATES = ("A secondhand {name}.", "A used {name} for sale.", "Some secondhand {kind}, a {name}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--parent", default="fast")
    arguments = parser.parse_args()
    recipes = {
        "adapted": starting_recipe("default", [f"start_from={arguments.parent}"]),
        "from nothing": starting_recipe("few-photos", []),
    }
    rows = []
    for task, read in {"things": _things, "flickr8k": _scenes}.items():
        images, work = arguments.data.resolve() / task / "images", arguments.work / task
        learned, unseen = _split(read(images), images, work)
        for name, recipe in recipes.items():
            train(recipe, [learned], [], [images], work / name, resume=True, calibrated=False)
        models = {"parent": arguments.parent} | {name: work / name for name in recipes}
        scores = {name: evaluate(model, unseen, [images]) for name, model in models.items()}
        ciders = {name: f"{scored.scores['CIDEr']:.3f}" for name, scored in scores.items()}
        rows.append({"task": task, "test photos": scores["parent"].photos, **ciders})
        print(rows[-1], flush=True)
    record("adapting.csv", rows)


def _things(images: Path) -> dict[Path, list[str]]:
    """A new field: appliances and clothes, with captions made from their labels."""
    known = {(row["source"], row["label"]): row for row in read_table("thing_labels.csv")}
    with (images.parent / "labels.csv").open(newline="", encoding="utf-8") as table:
        photos = [photo for photo in csv.DictReader(table) if photo["source"] in HELD_OUT[:2]]
    labels = {images / photo["file"]: known[photo["source"], photo["label"]] for photo in photos}
    return {
        photo: [template.format(name=label["en"].split("|")[0], kind=label["kind"]) for template in _TEMPLATES]
        for photo, label in labels.items()
    }


def _scenes(images: Path) -> dict[Path, list[str]]:
    """A field that the parent already knows, with people's captions of photos that it did not learn from."""
    return dict(read_annotations(images.parent / "val.en.json", [images], "val")[0].captions)


def _split(captions: dict[Path, list[str]], images: Path, work: Path) -> tuple[Path, Path]:
    """Write a caption file to learn from, and one of as many other photos."""
    work.mkdir(parents=True, exist_ok=True)
    photos, files = Random(0).sample(sorted(captions), 2 * _PHOTOS), (work / "train.json", work / "test.json")
    for file, chosen in zip(files, (photos[:_PHOTOS], photos[_PHOTOS:]), strict=True):
        write_json(file, {photo.relative_to(images).as_posix(): captions[photo] for photo in chosen})
    return files


if __name__ == "__main__":
    main()
