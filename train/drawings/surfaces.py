"""Scenes with nothing in them: walls, floors, cloth and horizons."""

from random import Random

import numpy as np
from PIL import Image, ImageChops, ImageOps

from drawings.canvas import BLACK, WHITE, Canvas, Colour, Size, any_size, dark, hsv, mix, pale


def noise(rng: Random, size: Size, cells: tuple[float, float], depth: float = 1.0) -> Image.Image:
    """Grey around 128 that varies smoothly over cells of this width and height."""
    shape = max(2, round(size[1] / cells[1])), max(2, round(size[0] / cells[0]))
    spread = round(127 * depth)
    coarse = np.random.default_rng(rng.getrandbits(32)).integers(127 - spread, 129 + spread, shape, np.uint8)
    return Image.fromarray(coarse).resize(size, Image.Resampling.BICUBIC)


def mottled(rng: Random, image: Image.Image, cells: tuple[float, float], depth: float) -> Image.Image:
    return ImageChops.add(image, noise(rng, image.size, cells, depth).convert("RGB"), offset=-128)


def gradient(size: Size, top: Colour, bottom: Colour) -> Image.Image:
    return ImageOps.colorize(Image.linear_gradient("L").resize((1, size[1])), top, bottom).resize(size, 0)


def wall(rng: Random, size: Size) -> Image.Image:
    paint = rng.choice((pale(rng), hsv(rng, saturation=(0, 0.5)), hsv(rng)))
    image = gradient(size, paint, hsv(rng) if rng.random() < 0.25 else mix(paint, BLACK, rng.uniform(0, 0.35)))
    return image if rng.random() < 0.4 else mottled(rng, image, (rng.uniform(2, 9),) * 2, rng.uniform(0.01, 0.08))


def wood(rng: Random, size: Size) -> Image.Image:
    timber = hsv(rng, (0.04, 0.11), (0.3, 0.75), (0.35, 0.9))
    grain = Image.blend(noise(rng, size, (300, rng.uniform(5, 25))), noise(rng, size, (70, 2)), 0.45)
    canvas = Canvas(ImageOps.colorize(grain, mix(timber, BLACK, rng.uniform(0.25, 0.6)), timber))
    for y in range(0, size[1], rng.randint(40, 500)):
        canvas.line((0, y, size[0], y), mix(timber, BLACK, 0.7), 2)
    return canvas.image


def carpet(rng: Random, size: Size) -> Image.Image:
    image = mottled(rng, Image.new("RGB", size, hsv(rng, saturation=(0, 0.6), value=(0.2, 0.8))), (30, 30), 0.04)
    return mottled(rng, image, (rng.uniform(1.5, 6),) * 2, rng.uniform(0.1, 0.45))


def _masonry(rng: Random, size: Size) -> Image.Image:
    """Bricks in running bond, or square tiles."""
    if bricks := rng.random() < 0.6:
        clay, high = hsv(rng, (0, 0.07), (0.35, 0.75), (0.45, 0.8)), round(2 ** rng.uniform(3, 5.8))
    else:
        clay, high = rng.choice((pale(rng), hsv(rng))), rng.randint(20, 130)
    wide, joint = round(high * (rng.uniform(2, 3.4) if bricks else 1)), 1 + rng.randint(1, 1 + high // 10)
    canvas, spread = Canvas.plain(size, mix((215, 208, 195), BLACK, rng.random() ** 3)), rng.uniform(0.05, 0.4)
    for row, y in enumerate(range(-rng.randrange(high), size[1], high)):
        for x in range(-(wide // 2) * (bricks and row % 2), size[0], wide):
            canvas.rectangle((x, y, x + wide - joint, y + high - joint), mix(clay, BLACK, rng.random() * spread))
    return mottled(rng, canvas.image, (3, 3), rng.uniform(0, 0.2 if bricks else 0.05))


def _grass(rng: Random, size: Size) -> Image.Image:
    green = hsv(rng, (0.18, 0.35), (0.5, 0.9), (0.45, 0.8))
    shades = [mix(green, BLACK, step / 9) for step in range(7)] + [mix(green, (230, 230, 140), 0.4)]
    canvas = Canvas(mottled(rng, Image.new("RGB", size, shades[4]), (2, rng.uniform(3, 10)), 0.25))
    length, lean = rng.uniform(7, 45), rng.uniform(0.15, 0.9)
    for _ in range(3500):
        x, y = rng.random() * size[0], rng.random() * (size[1] + length)
        canvas.line((x, y, x + length * rng.uniform(-lean, lean), y - length), rng.choice(shades), 1 + (length > 25))
    return canvas.image


def _cloth(rng: Random, size: Size) -> Image.Image:
    """A weave in one colour, in stripes, or in checks, which are stripes in both warp and weft."""
    dyes = np.array(
        [rng.choice((hsv(rng), hsv(rng), pale(rng), dark(rng))) for _ in range(rng.choice((1, 1, 2, 2, 4)))]
    )
    sett = np.repeat(dyes, [rng.randint(6, 45) for _ in dyes] if rng.random() < 0.5 else rng.randint(6, 50), axis=0)
    warp, weft = (np.resize(sett, (side, 3)).astype(np.uint8) for side in size)
    across, down = Image.fromarray(warp[None]).resize(size, 0), Image.fromarray(weft[:, None]).resize(size, 0)
    image = Image.blend(across, down, rng.choice((0, 0.5, 0.5, 1)))
    if len(dyes) > 1 and rng.random() < 0.3:
        return image
    pitch, depth = rng.uniform(0.4, 2.2), rng.uniform(6, 35)
    over = 128 + depth * np.outer(np.sin(np.arange(size[1]) * pitch), np.sin(np.arange(size[0]) * pitch))
    image = ImageChops.add(image, Image.fromarray(over.astype(np.uint8)).convert("RGB"), offset=-128)
    return mottled(rng, mottled(rng, image, (12, 1.5), 0.06), (rng.uniform(40, 200), 250), rng.uniform(0, 0.15))


def any_surface(rng: Random) -> Image.Image:
    kind = rng.choice((wall, wall, wood, carpet, _masonry, _masonry, _grass, _cloth, _cloth, _cloth))
    image = kind(rng, any_size(rng))
    if rng.random() < 0.3:
        image = image.rotate(rng.uniform(-12, 12), Image.Resampling.BILINEAR)
        image = ImageOps.crop(image, (image.width // 6, image.height // 6))
    return mottled(rng, image, (200, 200), rng.choice((0, 0.06, 0.15)))


def horizon(rng: Random, size: Size | None = None) -> Image.Image:
    """Sky over grass, sand, snow, sea or asphalt, with at most hills, trees, clouds and a sun."""
    w, h = size = size or any_size(rng, 0.7, 2)
    skyline, zenith = h * rng.uniform(0.35, 0.85), hsv(rng, (0.54, 0.66), (0.1, 0.8), (0.6, 1))
    haze = hsv(rng, (0, 0.13), (0.3, 0.7), (0.9, 1)) if rng.random() < 0.2 else mix(zenith, WHITE, rng.random())
    canvas = Canvas(gradient(size, zenith, haze))
    if rng.random() < 0.2:
        canvas.circle((w * rng.random(), skyline * rng.uniform(0.2, 1)), rng.uniform(12, 35), (255, 240, 180))
    if rng.random() < 0.4:
        clouds = Image.blend(noise(rng, size, (130, 45)), noise(rng, size, (30, 14)), 0.25)
        canvas.image.paste(WHITE, mask=clouds.point(lambda level: 3 * max(0, level - 135)))
    grass, sand = hsv(rng, (0.18, 0.36), (0.4, 0.8), (0.35, 0.75)), hsv(rng, (0.08, 0.13), (0.2, 0.55), (0.7, 0.95))
    sea, snow = hsv(rng, (0.5, 0.62), (0.5, 0.9), (0.35, 0.75)), mix(WHITE, zenith, rng.uniform(0, 0.15))
    land = rng.choice((grass, grass, sand, sea, sea, snow, snow, (95, 98, 100)))
    rough = 0 if land is sea else rng.choice((0, 2, 6, 12))
    ridge = skyline + np.cumsum([rng.gauss(0, rough) for _ in range(31)])
    outline = Image.new("L", size)
    Canvas(outline).polygon([(0, h), *((w * i / 30, float(y)) for i, y in enumerate(ridge)), (w, h)], 255)
    ground = gradient(size, mix(land, haze, rng.uniform(0, 0.5)), land)
    canvas.image.paste(mottled(rng, ground, (rng.uniform(4, 40), 2.5), rng.choice((0, 0.05, 0.14))), mask=outline)
    for _ in range(0 if land is sea else rng.choice((0, 0, 0, 3, 8, 25))):
        i = rng.randrange(31)
        _tree(rng, canvas, w * i / 30, float(ridge[i]) + rng.uniform(0, 20), conifer=land is snow or rough > 2)
    return canvas.image


def _tree(rng: Random, canvas: Canvas, x: float, y: float, conifer: bool) -> None:
    tall, leaves = rng.uniform(25, 75), hsv(rng, (0.25, 0.42), (0.4, 0.8), (0.15, 0.45))
    canvas.line((x, y, x, y - tall / 2), (70, 50, 35), 4)
    if not conifer:
        canvas.circle((x, y - tall * 0.65), tall / 3, leaves)
        return
    for tier in (0.1, 0.35, 0.6):
        half, base = tall * 0.33 * (1 - tier), y - tall * tier
        canvas.polygon([(x - half, base), (x + half, base), (x, base - tall / 2)], leaves)
