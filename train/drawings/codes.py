"""What looks like a QR code or a barcode, though it encodes nothing, and seven-segment displays."""

from random import Random

import numpy as np
from PIL import Image, ImageOps

from drawings import canvas as c
from drawings.camera import maybe_photographed
from drawings.canvas import Canvas, Colour

# Each segment's ends, in digit widths and half digit heights, from the top clockwise and then the middle.
_SEGMENTS = ((0, 0, 1, 0), (1, 0, 1, 1), (1, 1, 1, 2), (0, 2, 1, 2), (0, 1, 0, 2), (0, 0, 0, 1), (0, 1, 1, 1))
_LIT = (0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F)


def any_code(rng: Random) -> Image.Image:
    code = _qr_code(rng) if rng.random() < 0.6 else barcode(rng)
    if rng.random() < 0.4:
        room = rng.randint(20, 160)
        card = Canvas(ImageOps.expand(code, (room, 70 + room // 2), rng.choice((c.WHITE, c.pale(rng), c.hsv(rng)))))
        card.fit((card.w / 2, 40), c.words(rng, 2, 3), rng.choice(c.FONTS), (card.w * 0.8, 36), c.BLACK)
        code = card.image
    return maybe_photographed(rng, code, 0.45)


def _qr_code(rng: Random) -> Image.Image:
    side = 21 + 4 * rng.choice((0, 1, 1, 2, 2, 3, 4, 6, 9))
    modules = np.random.default_rng(rng.getrandbits(32)).random((side + 2, side + 2)) < 0.5
    rings = np.maximum.outer(abs(np.arange(-4, 5)), abs(np.arange(-4, 5)))
    modules[7, :] = modules[:, 7] = np.arange(side + 2) % 2
    modules[:9, :9] = modules[:9, -9:] = modules[-9:, :9] = (rings < 2) | (rings == 3)
    modules[-10:-5, -10:-5] = rings[2:7, 2:7] != 1
    mask = Image.fromarray(np.pad(modules[1:-1, 1:-1], rng.randint(1, 5)).astype(np.uint8) * 255)
    ink = c.hsv(rng, value=(0.2, 0.6)) if rng.random() < 0.15 else c.BLACK
    return ImageOps.scale(ImageOps.colorize(mask, c.WHITE, ink), 340 // mask.width, Image.Resampling.NEAREST)


def barcode(rng: Random) -> Image.Image:
    widths = rng.choices((3, 6, 9, 12), (5, 3, 2, 1), k=rng.choice((43, 59, 59, 75)))
    label, x = Canvas.plain((sum(widths) + 60, rng.randint(130, 260)), c.WHITE), 30
    digits = rng.random() < 0.8
    for i, wide in enumerate(widths):
        if i % 2 == 0:
            label.rectangle((x, 18, x + wide - 1, label.h - (44 if digits else 18)), c.BLACK)
        x += wide
    if digits:
        number = f"{rng.randrange(10)} {rng.randrange(10**6):06} {rng.randrange(10**6):06}"
        label.write((label.w / 2, label.h - 26), number, c.MONO[0], 26, c.BLACK, 0.5)
    return label.image


def seven_segment_display(rng: Random) -> Image.Image:
    """Liquid crystal or glowing digits, bare or in a case with keys."""
    if rng.random() < 0.5:
        glass, ink = c.hsv(rng, (0.15, 0.55), (0.05, 0.3), (0.6, 0.85)), c.dark(rng)
    else:
        glass, ink = c.dark(rng), rng.choice((c.red(rng), c.hsv(rng, (0.05, 0.6), (0.5, 1), (0.9, 1))))
    count, rows, thick = rng.randint(2, 5), rng.choice((1, 1, 1, 2)), rng.uniform(3, 8)
    panel = Canvas.plain((count * 76 + 70, rows * 130 + 30), glass)
    unlit, slant = c.mix(glass, ink, rng.choice((0, 0.08))), rng.choice((0, 0.1))
    for row in range(rows):
        for i in range(count):
            _digit(panel, (34 + 76 * i, 30 + 130 * row), rng.choice(_LIT), thick, slant, (unlit, ink))
    for y in rng.choice(((), (130,), (60, 100))):
        panel.circle((15 + 76 * (count // 2), y), 5, ink)
    panel.write((panel.w - 6, panel.h - 30), rng.choice(("kg", "°C", "g", "V", " ", " ")), "DejaVuSans", 22, ink, 1)
    if rng.random() < 0.25:
        return maybe_photographed(rng, panel.image, 0.3)
    edge, below = rng.randint(0, 70), rng.randint(30, 220)
    case = Canvas.plain((panel.w + 70 + 2 * edge, panel.h + 40 + below + 2 * edge), c.hsv(rng, saturation=(0, 0.4)))
    case.rounded_rectangle((edge, edge, case.w - edge, case.h - edge), rng.randint(5, 45), rng.choice(c.theme(rng)))
    case.image.paste(ImageOps.expand(panel.image, 4, (60, 60, 60)), (edge + 31, edge + 31))
    keys, key = rng.randint(1, 4) if below > 70 else 0, c.hsv(rng)
    for i in range(keys):
        case.circle((edge + (panel.w + 70) * (i + 1) / (keys + 1), case.h - edge - below / 2), 20, key)
    return maybe_photographed(rng, case.image, 0.4)


def _digit(panel: Canvas, at: c.Point, lit: int, thick: float, slant: float, inks: tuple[Colour, Colour]) -> None:
    for bit, (x0, y0, x1, y1) in enumerate(_SEGMENTS):
        start, end = complex(46 * x0, 50 * y0), complex(46 * x1, 50 * y1)
        along = (end - start) / abs(end - start)
        start, end, left, right = start + 2 * along, end - 2 * along, along * thick * (1 + 1j), along * thick * (1 - 1j)
        outline = (start, start + left, end - right, end, end - left, start + right)
        panel.polygon([(at[0] + p.real - slant * p.imag, at[1] + p.imag) for p in outline], inks[lit >> bit & 1])
