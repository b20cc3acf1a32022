"""Trade CIDEr against time, by input size and beam, and write results/frontier.csv and docs/frontier.png.

Usage: python -m benchmarks.speed.frontier DATA WORK, on a quiet machine.
The model is `fast`, whose decoder is not retrained at each size.
"""

import argparse
import shutil
from functools import partial
from pathlib import Path

from matplotlib.figure import Figure

from benchmarks.recording import DOCS, record
from benchmarks.speed.timing import THREADS, take_turns, write_photos
from seesay import Captioner
from seesay.records import read_json, write_json
from seesay_export.bundles import export_bundle
from seesay_train.data.annotations import read_annotations
from seesay_train.runs import RUN_FILE, find_run
from seesay_train.scoring.scores import score_captions

_SIZES = (98, 112, 126, 140, 168)
_BEAMS = (1, 3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    arguments = parser.parse_args()
    photos = write_photos(arguments.work)["640 x 480"]
    [found] = read_annotations(arguments.data / "coco/val.en.json", [arguments.data / "coco/images"], "val")
    captioners = {size: Captioner.load(_bundle(size, arguments.work), THREADS) for size in _SIZES}
    points = {
        f"{size} {beam}": partial(captioners[size].caption, beam=beam, read="never")
        for beam in _BEAMS
        for size in captioners
    }
    times, rows = take_turns(points, photos, rounds=8), []
    figure = Figure(figsize=(7, 4.5), layout="constrained")
    axes = figure.subplots()
    for beam in _BEAMS:
        line = []
        for size in _SIZES:
            name = f"{size} {beam}"
            cider = score_captions({p: points[name](p).caption or "" for p in found.captions}, found)["CIDEr"]
            rows.append({"pixels": size, "beam": beam, "ms": f"{times[name]:.1f}", "CIDEr": f"{cider:.3f}"})
            print(*rows[-1].values(), sep=", ", flush=True)
            line.append((times[name], cider))
            axes.annotate(f"{size} px", line[-1], xytext=(4, -12), textcoords="offset points", fontsize="small")
        axes.plot(*zip(*line, strict=True), marker="o", label=f"beam {beam}")
    record("frontier.csv", rows)
    axes.set(xlabel=f"milliseconds for a 640 x 480 JPEG, on {THREADS} threads", ylabel="CIDEr on COCO val.en")
    axes.legend()
    figure.savefig(DOCS / "frontier.png", dpi=80)


def _bundle(size: int, work: Path) -> Path:
    run, bundle = work / f"run-{size}", work / f"bundle-{size}"
    if not bundle.exists():
        shutil.copytree(find_run("fast"), run, dirs_exist_ok=True)
        settings = read_json(run / RUN_FILE)
        settings["recipe"]["image_size"] = size
        write_json(run / RUN_FILE, settings)
        export_bundle(run, bundle)
    return bundle


if __name__ == "__main__":
    main()
