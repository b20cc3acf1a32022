"""Measure the reading of receipts, and write results/documents.csv.

Usage: python -m benchmarks.quality.documents DATA WORK [--release SOURCE] [--sample N] [--parts totals peers]

`totals` asks whether a receipt's total is said with its label, flat and seen from aside, by this seesay and by the one
whose source is in SOURCE. WORK keeps the pictures and what was read in them. `peers` has recall and CPU time on one
thread beside plain RapidOCR and Tesseract, which take turns. Each part takes its first N receipts.
A part's rows replace its old ones.
"""

import argparse
import csv
import json
import math
import os
import re
import resource
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import cv2
import numpy as np
from PIL import Image

from benchmarks.recording import RESULTS, record
from seesay import Captioner
from seesay.records import read_json
from seesay.wording.blocks import Passage

Figure = tuple[str, str, float]

_TABLE = "documents.csv"
_MOST_DEGREES = 20
_AMOUNT = r"(?<![\d.])\d+\.\d\d(?!\d)"
_MARK = re.compile(r"\((?:unclear|cut off|unreadable|[^()]*(?:can't read|belong together)[^()]*)\)")
_DESK = (120, 100, 80)
# The recogniser misreads a letter here and there, which is no fault of layout.
_LABEL = re.compile(r"t[o0][tl]a[l1i]|amount|\bamt", re.IGNORECASE)


def from_aside(picture: Image.Image, aside: float, above: float) -> Image.Image:
    """As a camera sees it from so many degrees, at 1.2 times its length away."""
    width, height = picture.size
    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    (x, y), yaw, pitch = (corners - (width / 2, height / 2)).T, math.radians(aside), math.radians(above)
    depth = 1 + (y * math.sin(pitch) + x * math.sin(yaw) * math.cos(pitch)) / (1.2 * max(width, height))
    seen = np.stack([x * math.cos(yaw), y * math.cos(pitch) - x * math.sin(yaw) * math.sin(pitch)], 1) / depth[:, None]
    seen += 20 - seen.min(axis=0)
    view = cv2.getPerspectiveTransform(corners, seen.astype(np.float32))
    size = (seen.max(axis=0) + 20).astype(int).tolist()
    return Image.fromarray(cv2.warpPerspective(np.asarray(picture.convert("RGB")), view, size, borderValue=_DESK))


def _results(files: Sequence[Path], folder: Path, source: Path | None) -> list[dict[str, Any]]:
    folder.mkdir(parents=True, exist_ok=True)
    if missing := [str(file) for file in files if not (folder / f"{file.name}.json").exists()]:
        path = {"PYTHONPATH": str(source / "edge_runtime")} if source else {}
        command = [sys.executable, "-m", "seesay", "read", "--json", "--threads", "1", *missing]
        for line in subprocess.run(command, env=os.environ | path, capture_output=True, check=True).stdout.splitlines():
            (folder / f"{Path(json.loads(line)['image']).name}.json").write_bytes(line)
    return [read_json(folder / f"{file.name}.json") for file in files]


def _pairs(result: dict[str, Any]) -> list[tuple[str, str]]:
    """The words of each row, and the first amount that is said after them.

    A release with no blocks has no rows. There, one is a line with words and the figures that follow it.
    """
    if "blocks" in result:
        rows = [block["text"] for block in result["blocks"] if block["kind"] == "row"]
        rows += [line["text"] for line in result["lines"] if not any(line["text"] in row for row in rows)]
    else:
        rows = re.split(r"\n(?=[^\n]*[A-Za-z]{3})", "\n".join(line["text"] for line in result["lines"]))
    found = (re.search(rf"([A-Za-z]{{3}}.*?)({_AMOUNT})", _MARK.sub("", row), re.DOTALL) for row in rows)
    return [(re.sub("[^a-z]", "", match[1].lower()), match[2]) for match in found if match]


def _has_amount(result: dict[str, Any], amount: str) -> bool:
    return any(amount in re.findall(_AMOUNT, line["text"]) for line in result["lines"])


def _totals(data: Path, work: Path, release: Path | None, sample: int | None) -> Iterator[Figure]:
    truth = dict([item for item in read_json(data / "answers/truth.json").items() if "receipts/" in item[0]][:sample])
    flat, rng = [data / "answers/images" / name for name in truth], Random(0)
    warped = [work / f"warped-{file.name}" for file in flat]
    for file, copy in zip(flat, warped, strict=True):
        degrees = [rng.uniform(-_MOST_DEGREES, _MOST_DEGREES) for _ in range(2)]
        from_aside(Image.open(file), *degrees).save(copy, quality=90)
    for system, source in {"seesay": None, **({"release": release} if release else {})}.items():
        results = {"flat": _results(flat, work / system, source), "warped": _results(warped, work / system, source)}
        for view, own in results.items():
            read = [(one, total) for one, total in zip(own, truth.values(), strict=True) if _has_amount(one, total)]
            labelled = [any(_LABEL.search(a) and b == total for a, b in _pairs(one)) for one, total in read]
            yield f"{view}: totals read, of {len(own)}", system, len(read)
            yield f"{view}: of those, in their label's row", system, sum(labelled)
        # A receipt often has its total more than once, so the other rows are a harder test.
        kept = [
            (words, amount) in after
            for one, other in zip(*results.values(), strict=True)
            for after in [_pairs(other)]
            for words, amount in _pairs(one)
            if words in dict(after) and _has_amount(other, amount)
        ]
        yield "rows whose words and amount are read in both views", system, len(kept)
        yield "of those, paired alike", system, sum(kept)


def _cpu_seconds() -> float:
    """Tesseract is a process of its own."""
    return sum(sum(resource.getrusage(who)[:2]) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))


def _peers(data: Path, sample: int | None) -> Iterator[Figure]:
    from rapidocr import RapidOCR

    rapid = RapidOCR(params={"Global.log_level": "error", "EngineConfig.onnxruntime.intra_op_num_threads": 1})
    captioner, shares = Captioner.load(threads=1), list[float]()

    def seesay(file: Path) -> str:
        def hear(passages: Sequence[Passage]) -> None:
            heard.extend(_cpu_seconds() for passage in passages if passage.kind != "note")

        began, heard = _cpu_seconds(), list[float]()
        lines = captioner.read(file, on_passages=hear).lines or ()
        shares.append((heard[0] - began) / (_cpu_seconds() - began) if heard else 1.0)
        return " ".join(line["text"] for line in lines)

    def tesseract(file: Path) -> str:
        one_thread = os.environ | {"OMP_THREAD_LIMIT": "1"}
        return subprocess.run(["tesseract", file, "-"], env=one_thread, capture_output=True, check=True).stdout.decode()

    readers: dict[str, Callable[[Path], str]] = {
        "seesay": seesay,
        "RapidOCR": lambda file: " ".join(getattr(rapid(file.read_bytes()), "txts", None) or ()),
        "Tesseract": tesseract,
    }
    receipts = [item for item in read_json(data / "text/truth.json").items() if item[0].startswith("sroie")][:sample]
    captioner.read(data / "text/images" / receipts[0][0])
    right, seconds, wanted = Counter[str](), dict.fromkeys(readers, 0.0), 0
    for name, lines in receipts:
        words = _words(" ".join(lines))
        wanted += words.total()
        for system, read in readers.items():
            began = _cpu_seconds()
            right[system] += (_words(read(data / "text/images" / name)) & words).total()
            seconds[system] += _cpu_seconds() - began
    for system in readers:
        yield f"recall of words, on {len(receipts)} receipts", system, right[system] / wanted
        yield "seconds for a receipt", system, seconds[system] / len(receipts)
    yield "share of the time until the first block, median", "seesay", median(shares)


def _words(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", text.lower()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--release", type=Path)
    parser.add_argument("--sample", type=int)
    parser.add_argument("--parts", nargs="+", choices=["totals", "peers"], default=["totals", "peers"])
    given = parser.parse_args()
    given.work.mkdir(parents=True, exist_ok=True)
    parts = {
        "totals": _totals(given.data, given.work, given.release, given.sample),
        "peers": _peers(given.data, given.sample),
    }
    old = csv.DictReader((RESULTS / _TABLE).read_text().splitlines()) if (RESULTS / _TABLE).exists() else []
    rows: list[dict[str, Any]] = [row for row in old if row["part"] not in given.parts]
    for part in given.parts:
        for measure, system, value in parts[part]:
            rows.append({"part": part, "measure": measure, "system": system, "value": round(value, 3)})
            print(*rows[-1].values(), sep=", ")
    record(_TABLE, rows)


if __name__ == "__main__":
    main()
