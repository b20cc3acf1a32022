"""The process that times the stages of reading. It takes a job as JSON, and prints its times as JSON."""

import io
import json
import sys
from collections import defaultdict
from collections.abc import Sequence
from time import perf_counter

from PIL import Image, ImageDraw, ImageFont

from seesay.bench import Job
from seesay.bundle import open_bundle
from seesay.layout import lay_out
from seesay.model import Model
from seesay.readers.base import Context
from seesay.readers.registry import Readers
from seesay.request import Request
from seesay.wording.blocks import Passage
from seesay.wording.compose import compose
from seesay.wording.early import EarlyPassages

# A reading takes as long as dozens of captions.
_MOST_RUNS = 3
_HEAD = ["CORNER SHOP", "Open every day.", "Thank you for calling."]
_ITEMS = ["Coffee", "Eggs", "Cheddar", "Bread", "Rice", "Olive oil", "Apples", "Butter", "Milk", "TOTAL"]


def receipt() -> bytes:
    sheet, font = Image.new("RGB", (480, 640), "white"), ImageFont.load_default(24)
    draw = ImageDraw.Draw(sheet)
    for row, text in enumerate(_HEAD + _ITEMS):
        draw.text((40, 30 + 44 * row), text, "black", font)
        if text in _ITEMS:
            draw.text((440, 30 + 44 * row), f"{1.37 * row:.2f}", "black", font, anchor="ra")
    sheet.save(file := io.BytesIO(), "JPEG", quality=90)
    return file.getvalue()


def _stages(model: Model, readers: Readers, photo: bytes, lang: str) -> dict[str, float]:
    """In seconds, as `Captioner.read` takes them."""
    request, ends = Request("read", lang, "always"), dict[str, float]()

    def hear(passages: Sequence[Passage]) -> None:
        if any(passage.kind != "note" for passage in passages):
            ends.setdefault("first_block", perf_counter())

    lay_out.cache_clear()
    began, early = perf_counter(), EarlyPassages(request, hear)
    context = Context(model.decode(photo), request, model)
    loaded = perf_counter()
    for findings in readers.run(context):
        if findings.print and findings.print.lines is not None:
            ends.setdefault("first_lines", perf_counter())
        early.hear(findings)
    read = perf_counter()
    early.finish(compose(context.findings, request))
    done = perf_counter()
    found = ends.get("first_lines", read)
    return {
        "load_image": loaded - began,
        "find_lines": found - loaded,
        "read_lines": read - found,
        "layout": done - read,
        "first_block": ends.get("first_block", done) - began,
        "total": done - began,
    }


def measure(job: Job) -> dict[str, list[float]]:
    model, readers = Model(open_bundle(job.model, defer_encoder=True), job.threads), Readers(job.threads)
    photo, timings = receipt(), defaultdict(list)
    _stages(model, readers, photo, job.lang)
    for _ in range(min(_MOST_RUNS, job.runs)):
        for stage, seconds in _stages(model, readers, photo, job.lang).items():
            timings[stage].append(1000 * seconds)
    return timings


if __name__ == "__main__":
    print(json.dumps(measure(Job(**json.loads(sys.argv[1])))))
