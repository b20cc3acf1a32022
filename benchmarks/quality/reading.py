"""Measure reading beside plain RapidOCR and plain zxing-cpp, and write results/reading.csv.

Usage: python -m benchmarks.quality.reading DATA [PART ...], where DATA holds text/, codes/ and coco/.
A part's rows replace its old ones. `coco` prints each photo that gets words spoken, for a person to look at.
Times are CPU seconds on one thread, taken by turns.
"""

import argparse
import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import fmean
from time import process_time

import zxingcpp
from PIL import Image

from benchmarks.recording import RESULTS, record
from seesay import Captioner
from seesay.readers.print.rules import PRINT
from seesay.records import read_json

# A measure, and its value for each system.
Figure = tuple[str, Mapping[str, float]]
Reader = Callable[[bytes], list[str]]

_TABLE = "reading.csv"
_SEESAY, _PLAIN, _LIMITED = "seesay", "plain", "plain, detector limited to 960 px"
_NUMBER = r"\d+(?:[.,]\d+)*"
_COCO_PHOTOS = 300
_TIMED_PHOTOS = 10
_MEMORY_PICTURES = 1000


@cache
def _captioner() -> Captioner:
    return Captioner.load(threads=1)


@cache
def _rapidocr(limited: bool = False) -> Reader:
    from rapidocr import RapidOCR

    limit = {"Det.limit_type": "max", "Det.limit_side_len": 960} if limited else {}
    engine = RapidOCR(params={"Global.log_level": "error", "EngineConfig.onnxruntime.intra_op_num_threads": 1, **limit})
    return lambda photo: list(getattr(engine(photo), "txts", None) or ())


def _read(photo: bytes) -> list[str]:
    return [line["text"] for line in _captioner().read(photo).lines or ()]


def _auto(photo: bytes) -> list[str]:
    return [line["text"] for line in _captioner().caption(photo).lines or ()]


def _saved(picture: Image.Image, format: str = "JPEG") -> bytes:
    file = io.BytesIO()
    picture.convert("RGB").save(file, format, quality=90, compress_level=1)
    return file.getvalue()


def _truth(folder: Path, prefix: str = "") -> dict[Path, list[str]]:
    truth = read_json(folder / "truth.json")
    listed = {name: [value] if isinstance(value, str) else value for name, value in truth.items()}
    return {folder / "images" / name: value for name, value in listed.items() if name.startswith(prefix)}


def _scored(
    photos: Iterable[tuple[bytes, list[str]]], readers: Mapping[str, Reader], unit: str = r"\w+"
) -> Iterator[Figure]:
    """Words, or characters, are counted wherever they stand, whatever their case."""
    totals = {name: Counter[str]() for name in readers}
    seconds: dict[str, list[float]] = {name: [] for name in readers}
    for photo, truth in photos:
        wanted = Counter(re.findall(unit, " ".join(truth).lower()))
        for name, read in readers.items():
            began = process_time()
            found = Counter(re.findall(unit, " ".join(read(photo)).lower()))
            seconds[name].append(process_time() - began)
            totals[name].update(right=(found & wanted).total(), found=found.total(), wanted=wanted.total())
    yield "recall", {name: total["right"] / total["wanted"] for name, total in totals.items()}
    yield "precision", {name: total["right"] / total["found"] for name, total in totals.items()}
    yield "seconds", {name: fmean(taken) for name, taken in seconds.items()}


def _as_stored(data: Path, prefix: str) -> Iterator[tuple[bytes, list[str]]]:
    return ((file.read_bytes(), truth) for file, truth in _truth(data / "text", prefix).items())


def _signs(data: Path) -> Iterator[Figure]:
    readers = {_SEESAY: _read, _PLAIN: _rapidocr(), _LIMITED: _rapidocr(limited=True)}
    yield from _scored(_as_stored(data, "icdar"), readers)


def _signs_in_captions(data: Path) -> Iterator[Figure]:
    yield from _scored(_as_stored(data, "icdar"), {_SEESAY: _auto})


def _turned(data: Path) -> Iterator[Figure]:
    """A third of the signs at each of the three turns."""
    photos = (
        (_saved(Image.open(file).rotate(90 * (1 + index % 3), expand=True), "PNG"), truth)
        for index, (file, truth) in enumerate(_truth(data / "text", "icdar").items())
    )
    yield from _scored(photos, {_SEESAY: _read, _LIMITED: _rapidocr(limited=True)})


def _receipts(data: Path) -> Iterator[Figure]:
    yield from _scored(_as_stored(data, "sroie"), {_SEESAY: _read, _PLAIN: _rapidocr()})


def _numbers(data: Path) -> Iterator[Figure]:
    """On the receipts. A number is wrong if it is nowhere in its receipt's transcript, which has gaps of its own."""
    counts = Counter[str]()
    for photo, truth in _as_stored(data, "sroie"):
        wanted, result = set(re.findall(_NUMBER, " ".join(truth))), _captioner().read(photo)
        for line in result.lines or ():
            numbers = re.findall(_NUMBER, line["text"])
            counts["all"] += len(numbers)
            if line["confidence"] >= PRINT.wording.sure and f"{line['text']} (cut off)" not in result.text:
                counts.update(unmarked=len(numbers), wrong=sum(number not in wanted for number in numbers))
    yield "unmarked", {_SEESAY: counts["unmarked"] / counts["all"]}
    yield "unmarked that are wrong", {_SEESAY: counts["wrong"] / counts["unmarked"]}


def _chinese(data: Path) -> Iterator[Figure]:
    yield from _scored(_as_stored(data, "mtwi"), {_SEESAY: _read, _PLAIN: _rapidocr()}, unit=r"\w")


def _codes(data: Path) -> Iterator[Figure]:
    """A UPC-A is right with or without the zero that makes it an EAN-13."""
    truth, right, wrong = _truth(data / "codes"), Counter[str](), Counter[str]()
    for file, [wanted] in truth.items():
        ours = [code["text"] for code in _captioner().read(file, only_codes=True).codes or ()]
        plain = [code.text for code in zxingcpp.read_barcodes(Image.open(file))]
        for name, texts in {_SEESAY: ours, _PLAIN: plain}.items():
            matches = [text.lstrip("0").split() == wanted.lstrip("0").split() for text in texts]
            right[name] += any(matches)
            wrong[name] += matches.count(False)
    yield "read", {name: count / len(truth) for name, count in right.items()}
    yield "wrong", wrong


def _coco_photos(data: Path) -> list[Path]:
    return [data / "coco/images" / image["file_name"] for image in read_json(data / "coco/val.en.json")["images"]]


def _coco(data: Path) -> Iterator[Figure]:
    spoken = 0
    for file in _coco_photos(data)[:_COCO_PHOTOS]:
        result = _captioner().caption(file)
        if result.codes or any(line["text"] in result.text.partition(": ")[2] for line in result.lines or ()):
            spoken += 1
            print(f"{file.name}: {result.text}")
    yield "photos with words spoken", {_SEESAY: spoken / _COCO_PHOTOS}


def _no_print(data: Path) -> Iterator[Figure]:
    """The whole caption, on enlarged COCO photos in which plain RapidOCR reads nothing."""
    readers = {_SEESAY: _auto, _PLAIN: _rapidocr(), _LIMITED: _rapidocr(limited=True)}
    for size, count in {(640, 480): _TIMED_PHOTOS, (4000, 3000): _TIMED_PHOTOS // 2}.items():
        seconds: dict[str, list[float]] = {name: [] for name in readers}
        for file in _coco_photos(data):
            photo = _saved(Image.open(file).resize(size))
            if _rapidocr(limited=True)(photo):
                continue
            for name, read in readers.items():
                began = process_time()
                read(photo)
                seconds[name].append(process_time() - began)
            if len(seconds[_SEESAY]) > count:
                break
        # The first of each loads its networks.
        yield f"seconds at {size[0]} x {size[1]}", {name: fmean(each[1:]) for name, each in seconds.items()}


def _memory(data: Path) -> Iterator[Figure]:
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        for count, peak in fresh.submit(_peaks, data).result().items():
            yield f"peak MB after {count} pictures", {_SEESAY: peak}


def _peaks(data: Path) -> dict[int, float]:
    """Sizes are random. Every tenth is a sign, and every hundredth has millions of pixels."""
    rng, peaks = Random(0), {}
    scenes, signs = _coco_photos(data), list(_truth(data / "text", "icdar"))
    for index in range(_MEMORY_PICTURES):
        least, most = (1500, 4000) if index % 100 == 0 else (300, 800) if index % 10 == 0 else (64, 360)
        size = rng.randint(least, most), rng.randint(least, most)
        _auto(_saved(Image.open(rng.choice(scenes if index % 10 else signs)).resize(size)))
        if (index + 1) % (_MEMORY_PICTURES // 4) == 0:
            status = Path("/proc/self/status").read_text()
            peaks[index + 1] = int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024
    return peaks


_PARTS = {
    "signs": _signs,
    "auto": _signs_in_captions,
    "turned": _turned,
    "receipts": _receipts,
    "numbers": _numbers,
    "chinese": _chinese,
    "codes": _codes,
    "coco": _coco,
    "no_print": _no_print,
    "memory": _memory,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", metavar="PART", default=list(_PARTS), help=", ".join(_PARTS))
    arguments = parser.parse_args()
    table = RESULTS / _TABLE
    rows = list(csv.DictReader(table.read_text(encoding="utf-8").splitlines())) if table.exists() else []
    for part in arguments.parts:
        rows = [row for row in rows if row["part"] != part]
        for measure, values in _PARTS[part](arguments.data):
            shown = {name: f"{values[name]:.3g}" if name in values else "" for name in (_SEESAY, _PLAIN, _LIMITED)}
            rows.append({"part": part, "measure": measure, **shown})
            print(*rows[-1].values(), sep="\t", flush=True)
        record(_TABLE, sorted(rows, key=lambda row: list(_PARTS).index(row["part"])))


if __name__ == "__main__":
    main()
