"""Road signs, and the badges, buttons and icons that a model mistakes for them."""

import math
from random import Random

from PIL import Image

from drawings import canvas as c
from drawings.canvas import BLACK, WHITE, Canvas, Point
from drawings.surfaces import any_surface, horizon, mottled, wall

_SIDE, _MIDDLE = 300, (150, 150)
_SLOGANS = ("SALE", "NEW", "OFFER", "50% OFF", "OPEN", "CLOSED", "EXIT", "DANGER", "LIVE", "SOLD", "SLOW", "HOT", "SOS")
_ACTIONS = ("OK", "Submit", "Cancel", "Sign in", "Next", "Download", "Buy now", "Start", "Delete", "Send")
_SYMBOLS = "★☆♥✓✔✗✚⚙⚠☰⌂✉☎♪♫➜←↑↓↻▶◆●■▲⚑⚡☀☁✎?!i+@#"


def road_sign(rng: Random) -> Image.Image:
    face = _clear()
    rng.choice((_no_entry, _no_entry, _stop, _stop, _red_ring, _red_ring, _warning, _plate, _badge))(rng, face)
    size = c.any_size(rng, 0.65, 1.6)
    if rng.random() < 0.3:
        return _mounted(rng, face, Canvas.plain(size, c.pale(rng)), rng.uniform(0.6, 0.98), pole=False)
    ground = horizon(rng, size) if rng.random() < 0.7 else any_surface(rng)
    image = _mounted(rng, face, Canvas(ground), rng.uniform(0.35, 0.8), pole=rng.random() < 0.8)
    return mottled(rng, image, (90, 90), rng.choice((0, 0.1)))


def any_emblem(rng: Random) -> Image.Image:
    kind = rng.choice((_badge, _badge, _icon, _icon, None))
    if kind is None:
        return _button(rng)
    face, size = _clear(), c.any_size(rng, 0.75, 1.4) if rng.random() < 0.4 else (360, 360)
    kind(rng, face)
    ground = Canvas(wall(rng, size)) if rng.random() < 0.15 else Canvas.plain(size, c.theme(rng, 0.15)[0])
    image = _mounted(rng, face, ground, rng.uniform(0.65, 1), pole=False)
    # Icons are often only a few dozen pixels wide.
    return image.reduce(rng.choice((1, 1, 3, 6, 11) if kind is _icon else (1, 1, 2)))


def _clear() -> Canvas:
    return Canvas(Image.new("RGBA", (_SIDE, _SIDE)))


def _mounted(rng: Random, face: Canvas, ground: Canvas, share: float, pole: bool) -> Image.Image:
    side = round(min(ground.w, ground.h) * share)
    sign = face.image.resize((round(side * (rng.uniform(0.8, 1) if pole else 1)), side), Image.Resampling.BILINEAR)
    across, down = (rng.uniform(0.2, 0.8), rng.uniform(0.1, 0.5)) if pole else (0.5, 0.5)
    x, y = round((ground.w - sign.width) * across), round((ground.h - side) * down)
    if pole:
        middle, steel = x + sign.width / 2, c.hsv(rng, saturation=(0, 0.1), value=(0.3, 0.7))
        ground.line((middle, y + side / 2, middle, ground.h), steel, side // 15)
        sign = sign.rotate(rng.choice((0, rng.gauss(0, 4))), Image.Resampling.BILINEAR)
    ground.image.paste(sign, (x, y), sign)
    return ground.image


def _no_entry(rng: Random, face: Canvas) -> None:
    face.circle(_MIDDLE, 148, c.red(rng), WHITE, rng.choice((0, 5, 10)))
    long, thick = rng.uniform(90, 120), rng.uniform(18, 30)
    face.rectangle((150 - long, 150 - thick, 150 + long, 150 + thick), WHITE)
    if rng.random() < 0.2:
        face.fit((150, 85), "DO NOT", c.BOLD[0], (160, 55), WHITE)
        face.fit((150, 215), "ENTER", c.BOLD[0], (150, 55), WHITE)


def _stop(rng: Random, face: Canvas) -> None:
    face.regular_polygon((*_MIDDLE, 158), 8, fill=WHITE)
    face.regular_polygon((*_MIDDLE, rng.randint(144, 152)), 8, fill=c.red(rng))
    face.fit(_MIDDLE, "STOP", c.BOLD[0], (rng.randint(210, 250), 140), WHITE)


def _red_ring(rng: Random, face: Canvas) -> None:
    """A speed limit, or a ban."""
    ring, ban = c.red(rng), rng.random() < 0.35
    face.circle(_MIDDLE, 148, WHITE, ring, rng.randint(22, 36))
    face.fit(_MIDDLE, rng.choice("P↰↱↑ ") if ban else str(10 * rng.randint(1, 12)), c.BOLD[0], (175, 190), BLACK)
    if ban:
        face.line((55, 55, 245, 245), ring, 24)


def _warning(rng: Random, face: Canvas) -> None:
    amber, shape = c.hsv(rng, (0.11, 0.15), (0.85, 1), (0.9, 1)), rng.choice(("triangle", "diamond", "yield"))
    if shape == "diamond":
        face.regular_polygon((*_MIDDLE, 148), 4, 45, amber, BLACK, 5)
        face.fit(_MIDDLE, rng.choice(("!", "↱", "↑", "SLOW", "BUMP")), c.BOLD[0], (170, 170), BLACK)
        return
    centre, turn = ((150, 105), 180) if shape == "yield" else ((150, 190), 0)
    fill, edge = rng.choice(((WHITE, c.red(rng)), (amber, BLACK), (amber, c.red(rng))))
    face.regular_polygon((*centre, 170), 3, turn, edge)
    face.regular_polygon((*centre, rng.randint(118, 142)), 3, turn, fill)
    face.fit(centre, "YIELD" if turn else rng.choice("!!⚡✕"), c.BOLD[0], (110, 130), BLACK)


def _plate(rng: Random, face: Canvas) -> None:
    fill = rng.choice((c.red(rng), c.red(rng), (10, 80, 170), (0, 110, 65), WHITE))
    ink, half = BLACK if fill == WHITE else WHITE, rng.randint(70, 145)
    face.rounded_rectangle((2, 150 - half, 298, 150 + half), 16, fill, ink, 6)
    lines = rng.choice((("SPEED LIMIT", "35"), ("NO", "PARKING"), ("ONE WAY", "→"), ("KEEP", "OUT"), ("WRONG", "WAY")))
    for y, line in zip((-0.42, 0.42), rng.choice((lines, (c.words(rng), c.words(rng, 1, 2)))), strict=True):
        face.fit((150, 150 + y * half), line, c.BOLD[0], (250, half * 0.8), ink)


def _star(points: int, inner: float) -> list[Point]:
    spokes = [(148 * (inner if i % 2 else 1), math.pi * i / points) for i in range(2 * points)]
    return [(150 + reach * math.sin(angle), 150 - reach * math.cos(angle)) for reach, angle in spokes]


def _backing(rng: Random, face: Canvas, fill: c.Colour) -> None:
    shape = rng.random()
    if shape < 0.5:
        face.circle(_MIDDLE, 148, fill, WHITE, rng.choice((0, 0, 8)))
    elif shape < 0.7:
        face.rounded_rectangle((4, 4, 296, 296), rng.randint(10, 80), fill)
    elif shape < 0.85:
        face.polygon(_star(rng.randint(10, 24), 0.85), fill)
    else:
        face.regular_polygon((*_MIDDLE, 150), rng.choice((6, 8)), fill=fill)


def _badge(rng: Random, face: Canvas) -> None:
    _backing(rng, face, c.red(rng) if rng.random() < 0.7 else c.hsv(rng))
    text = rng.choice((rng.choice(_SLOGANS), c.words(rng).upper(), c.words(rng).upper(), str(rng.randint(1, 99))))
    face.fit(_MIDDLE, text, rng.choice(c.BOLD), (rng.randint(170, 235), 150), WHITE)


def _icon(rng: Random, face: Canvas) -> None:
    colour, form = c.hsv(rng, value=(0.1, 0.95)), rng.random()
    if form < 0.15:
        face.polygon(_star(rng.randint(4, 8), rng.uniform(0.35, 0.6)), colour)
    elif form < 0.3:
        _backing(rng, face, colour)
    elif form < 0.65:
        _backing(rng, face, colour)
        face.fit(_MIDDLE, rng.choice(_SYMBOLS), "DejaVuSans", (200, 260), WHITE)
    else:
        face.fit(_MIDDLE, rng.choice(_SYMBOLS), "DejaVuSans", (300, 400), colour)


def _button(rng: Random) -> Image.Image:
    margin, wide, high = rng.choice((0, 0, 6, 20, 60)), rng.randint(130, 340), rng.randint(44, 100)
    button = Canvas.plain((wide + 2 * margin, high + 2 * margin), c.theme(rng, 0.2)[0])
    fill, ink = rng.choice(((c.hsv(rng), WHITE), (c.hsv(rng), WHITE), (c.red(rng), WHITE), ((222, 222, 222), BLACK)))
    button.rounded_rectangle((margin, margin, margin + wide, margin + high), rng.uniform(0, high / 2), fill)
    text, room = rng.choice((rng.choice(_ACTIONS), c.words(rng, 1, 2))), (wide * 0.8, high * rng.uniform(0.4, 0.7))
    button.fit((button.w / 2, button.h / 2), text, rng.choice((*c.SANS, c.BOLD[0])), room, ink)
    return button.image
