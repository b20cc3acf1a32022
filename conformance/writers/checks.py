"""What the checks make of a view. Each harm is found by bisection on both sides of where it begins to count."""

from bisect import bisect_left
from collections.abc import Callable
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from conformance.writers.pictures import Pictures, as_view, cat, static
from seesay.photo.loading import THUMBNAIL_SIZE, VIEW_SIZE, decode
from seesay.readers.quality import find_fault

_STEPS = 64
_SIZE = (THUMBNAIL_SIZE, THUMBNAIL_SIZE)


def cases(pictures: Pictures) -> dict[str, list[Any]]:
    def judge(view: Image.Image) -> str | None:
        return find_fault(decode(view, VIEW_SIZE))

    views = {"colours": as_view(cat("RGB", (56, 56)))} | _second_looks()
    for name, harm in _harms().items():
        steps = [harm(step) for step in range(_STEPS + 1)]
        worst = judge(steps[-1])
        first = bisect_left(steps, True, lo=1, key=lambda view: judge(view) == worst)
        views |= {f"{name}-before": steps[first - 1], f"{name}-after": steps[first]}
    return {"faults": [{"picture": pictures.save(name, view), "fault": judge(view)} for name, view in views.items()]}


def _second_looks() -> dict[str, Image.Image]:
    """Each fails as a thumbnail, and is then judged by its close-up."""
    rows, columns = np.mgrid[:240, :320]
    weave = 12 * ((rows // 2 + columns // 2) % 2)
    grain = static("L", (160, 120))
    return {
        "icon": cat("L", (20, 20)),
        "drawn-faintly": _marked((320, 240), 12),
        "drawn": _marked((320, 240), 20),
        "drawn-faintly-large": _marked((1440, 1500), 20),
        "drawn-large": _marked((1440, 1500), 60),
        "weave": Image.fromarray((120 + weave).astype(np.uint8)),
        "weave-dark": Image.fromarray((10 + weave).astype(np.uint8)),
        "weave-faint": Image.fromarray((120 + weave // 6).astype(np.uint8)),
        "bricks": Image.fromarray((80 + 90 * ((rows % 9 < 2) | (columns % 14 < 2))).astype(np.uint8)),
        "white-noise": grain,
        "white-noise-fine": grain.point(lambda level: 120 + level // 12),
        "gravel": grain.resize((320, 240), Image.Resampling.NEAREST),
        "speckle": static("RGB", (80, 80)).resize((240, 240), Image.Resampling.NEAREST),
    }


def _marked(size: tuple[int, int], depth: int) -> Image.Image:
    """A thin pale line on white."""
    sheet = Image.new("L", size, 255)
    ImageDraw.Draw(sheet).line((40, 40, 200, 40), 255 - depth)
    return sheet


def _harms() -> dict[str, Callable[[int], Image.Image]]:
    photo = cat("L", _SIZE)

    def under(cover: Image.Image) -> Callable[[int], Image.Image]:
        return lambda step: Image.blend(photo, cover, step / _STEPS)

    return {
        "dark": under(Image.new("L", _SIZE, 0)),
        "bright": under(Image.new("L", _SIZE, 255)),
        "faded": under(Image.new("L", _SIZE, 128)),
        "noisy": under(static("L", _SIZE)),
        "unfocused": lambda step: photo.filter(ImageFilter.BoxBlur(step / 16)),
        "shaken-across": lambda step: photo.filter(ImageFilter.BoxBlur((step / 20, 0))),
        "shaken-down": lambda step: photo.filter(ImageFilter.BoxBlur((0, step / 20))),
    }
