"""Caption the same photos in ai-edge-litert and in tflite-runtime 2.14, and write results/tflite_runtimes.csv.

Usage: python -m benchmarks.formats.tflite_runtimes DATA BUNDLE.... docs/training.md describes DATA.
tflite-runtime needs numpy below 2, so it gets an environment of its own, and it has no build past Python 3.11.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import seesay
from benchmarks.recording import record
from seesay.bundle import open_bundle
from seesay_train.data.annotations import read_annotations


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("bundles", type=Path, nargs="+")
    parser.add_argument("--photos", type=int, default=30, help="for each language")
    arguments = parser.parse_args()
    [references] = read_annotations(arguments.data / "coco/test.en.json", [arguments.data / "coco/images"])
    photos, count, rows = list(references.captions), arguments.photos, []
    with tempfile.TemporaryDirectory() as scratch:
        legacy = Path(scratch, "bin/python")
        subprocess.run([sys.executable, "-m", "venv", scratch], check=True)
        subprocess.run(
            [legacy, "-m", "pip", "install", "-q", "tflite-runtime==2.14.0", "numpy<2", "msgspec", "pillow"], check=True
        )
        for bundle in arguments.bundles:
            for number, lang in enumerate(open_bundle(bundle).vocabularies):
                chosen = photos[number * count : (number + 1) * count]
                results = [_caption(python, bundle, chosen, lang) for python in (Path(sys.executable), legacy)]
                pairs = list(zip(*results, strict=True))
                gap = max(abs(new["confidence"] - old["confidence"]) for new, old in pairs)
                same = sum(new["caption"] == old["caption"] for new, old in pairs)
                row = {"bundle": bundle.name, "lang": lang, "photos": len(pairs), "same captions": same}
                rows.append(row | {"largest gap in confidence": f"{gap:.6f}"})
                print(*rows[-1].values(), sep=", ", flush=True)
    record("tflite_runtimes.csv", rows)


def _caption(python: Path, bundle: Path, photos: list[Path], lang: str) -> list[Any]:
    options = ["--model", str(bundle), "--lang", lang, "--threads", "1", "--read", "never", "--json"]
    environment = os.environ | {"PYTHONPATH": str(Path(seesay.__file__).parents[1])}
    lines = subprocess.check_output([python, "-m", "seesay", "caption", *photos, *options], env=environment)
    return [json.loads(line) for line in lines.splitlines()]


if __name__ == "__main__":
    main()
