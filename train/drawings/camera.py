"""A flat drawing as a camera sees it: askew on a desk, with a shadow and uneven light."""

import math
from random import Random

import numpy as np
from PIL import Image, ImageChops, ImageFilter, ImageOps

from drawings.canvas import BLACK, Canvas, Point, any_size, dark, hsv
from drawings.surfaces import carpet, mottled, noise, wall, wood


def maybe_photographed(rng: Random, flat: Image.Image, share: float, screen: bool = False) -> Image.Image:
    if rng.random() >= share:
        return flat
    if screen:
        flat = ImageOps.expand(flat, rng.randint(8, 24), dark(rng))
    desk = rng.choice((wood, wood, wall, wall, carpet))(rng, any_size(rng, 0.7, 1.45, 360))
    corners = _corners(rng, flat, desk)
    shadow = Image.new("L", (desk.width // 6, desk.height // 6))
    Canvas(shadow).polygon([(x / 6 + 0.7, y / 6 + 1) for x, y in corners], 130)
    desk.paste(BLACK, mask=shadow.filter(ImageFilter.BoxBlur(1)).resize(desk.size, Image.Resampling.BILINEAR))
    warp = _homography(corners, flat)
    seen = flat.convert("RGBA").transform(desk.size, Image.Transform.PERSPECTIVE, warp, Image.Resampling.BILINEAR)
    desk.paste(seen, mask=seen)
    shade = rng.uniform(0.1, 0.45)
    light = noise(rng, desk.size, (170, 170)).point(lambda level: 255 - shade * level).convert("RGB")
    lamp = Image.new("RGB", desk.size, hsv(rng, (0.05, 0.15), (0, 0.2), (0.9, 1)))
    return mottled(rng, ImageChops.multiply(ImageChops.multiply(desk, light), lamp), (1, 1), 0.04)


def _corners(rng: Random, flat: Image.Image, desk: Image.Image) -> list[Point]:
    """Where the sheet's corners lie, clockwise from the top left. They may be out of the frame."""
    scale = min(desk.width / flat.width, desk.height / flat.height) * rng.uniform(0.65, 1.35) / 2
    angle = rng.gauss(0, 0.17) + rng.choices((0, 1, 2, 3), (17, 1, 1, 1))[0] * math.pi / 2
    keystone, turn = rng.uniform(-0.03, 0.14), complex(math.cos(angle), math.sin(angle))
    centre = complex(desk.width * rng.uniform(0.42, 0.58), desk.height * rng.uniform(0.42, 0.58))
    corners = [
        centre + turn * scale * complex(x * flat.width * (1 + keystone * y), y * flat.height)
        for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))
    ]
    return [(corner.real, corner.imag) for corner in corners]


def _homography(corners: list[Point], flat: Image.Image) -> list[float]:
    """Pillow's eight coefficients, which lead from the photo back to the sheet."""
    sheet = [(0, 0), (flat.width, 0), flat.size, (0, flat.height)]
    rows = []
    for (x, y), (u, v) in zip(corners, sheet, strict=True):
        rows += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
    return [float(value) for value in np.linalg.solve(rows, np.ravel(sheet))]
