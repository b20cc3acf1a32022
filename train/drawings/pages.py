"""Print: pages, letters, receipts, forms, tables, labels and strips."""

from random import Random

from PIL import Image

from drawings import canvas as c
from drawings.camera import maybe_photographed
from drawings.canvas import Canvas, Colour
from drawings.codes import barcode


def any_page(rng: Random) -> Image.Image:
    kind = rng.choice((_prose, _prose, _prose, _letter, _receipt, _form, _table, _label, _notice, _notice, _strip))
    paper, ink = c.theme(rng, 0.14)
    if rng.random() < 0.12:
        ink = c.mix(paper, ink, rng.uniform(0.12, 0.4))
    page = kind(rng, paper, ink, rng.choice(c.FONTS))
    if kind is _strip:
        return page
    if rng.random() < 0.16:
        angle = rng.choice((90, 180, 270, rng.uniform(-20, 20), rng.uniform(-8, 8)))
        return page.rotate(angle, Image.Resampling.BILINEAR, expand=True, fillcolor=paper)
    return maybe_photographed(rng, page, 0.45)


def _prose(rng: Random, paper: Colour, ink: Colour, font: str) -> Image.Image:
    page, size = Canvas.plain(c.any_size(rng, 0.6, 1.7, 520), paper), 2 ** rng.uniform(3, 4.9)
    margin, top = page.w * rng.uniform(0.03, 0.12), page.h * rng.uniform(0.05, 0.14)
    if rng.random() < 0.5:
        page.write((margin, top), c.words(rng, 2, 3), rng.choice(c.BOLD), size * 1.6, ink)
        top += size * 3
    columns = rng.choice((1, 2, 2, 3)) if size < 13 else 1
    wide, bottom = (page.w - 2 * margin + 16) / columns, page.h * rng.choice((0.94, 0.94, rng.uniform(0.3, 0.9)))
    for column in range(columns):
        left = margin + column * wide
        page.paragraphs(rng, (left, top, left + wide - 16, bottom), font, size, ink)
    return page.image


def _letter(rng: Random, paper: Colour, ink: Colour, font: str) -> Image.Image:
    page, end = Canvas.plain((440, 620), paper), rng.randint(340, 510)
    page.write((45, 45), c.words(rng, 1, 2), rng.choice(c.BOLD), 22, c.hsv(rng))
    for row in range(4):
        page.write((395, 45 + 14 * row), f"{rng.randint(1, 99)} {c.words(rng, 1, 2)}", font, 10, ink, 1)
        page.write((45, 110 + 14 * row), c.words(rng, 2, 3), font, 10, ink)
    page.write((45, 190), "Dear Sir or Madam,", font, 11, ink)
    page.paragraphs(rng, (45, 220, 395, end), font, 11, ink)
    page.write((45, end + 20), "Yours sincerely,", font, 11, ink)
    page.line([(45 + 4 * i, end + 48 + rng.uniform(-11, 11)) for i in range(22)], (30, 40, 120))
    return page.image


def _receipt(rng: Random, paper: Colour, ink: Colour, _: str) -> Image.Image:
    items, font = rng.randint(3, 18), rng.choice(c.MONO)
    page = Canvas.plain((280, 240 + 18 * items), paper)
    page.write((140, 28), c.words(rng).upper(), rng.choice(c.BOLD), 20, ink, 0.5)
    page.write((140, 54), f"RECEIPT {rng.randrange(10**6)}", font, 13, ink, 0.5)
    names = ["", *(c.words(rng, 1, 2).upper() for _ in range(items)), "", "TAX", "TOTAL"]
    for row, name in enumerate(names):
        page.write((18, 78 + 18 * row), name or "-" * 31, font, 13, ink)
        if name:
            page.write((262, 78 + 18 * row), c.price(rng), font, 13, ink, 1)
    page.write((140, page.h - 72), "THANK YOU", font, 13, ink, 0.5)
    if rng.random() < 0.5:
        page.image.paste(barcode(rng).resize((180, 48)), (50, page.h - 56))
    return page.image


def _form(rng: Random, paper: Colour, ink: Colour, font: str) -> Image.Image:
    page, boxed = Canvas.plain(c.any_size(rng, 0.65, 1.1, 500), paper), rng.random() < 0.5
    page.write((page.w / 2, 36), f"{c.words(rng)} form", rng.choice(c.BOLD), 20, ink, 0.5)
    for y in range(85, page.h - 30, rng.randint(28, 50)):
        if rng.random() < 0.25:
            page.rectangle((32, y - 6, 44, y + 6), outline=ink)
            page.write((54, y), c.words(rng, 3, 6), font, 12, ink)
        else:
            x = 42 + page.write((32, y), f"{c.words(rng, 1, 2)}:", font, 12, ink)
            page.rectangle((x, y - 10 if boxed else y + 9, page.w - 32, y + 9), outline=ink)
    return page.image


def _table(rng: Random, paper: Colour, ink: Colour, font: str) -> Image.Image:
    columns, rows, high, margin = rng.randint(2, 7), rng.randint(4, 20), rng.randint(20, 32), rng.choice((0, 15, 40))
    page = Canvas.plain((columns * 100 + 2 * margin, rows * high + 2 * margin), paper)
    head, band = c.mix(paper, c.hsv(rng), 0.5), c.mix(paper, ink, rng.choice((0, 0.08)))
    rule = c.mix(paper, ink, rng.uniform(0.15, 1))
    for row in range(rows):
        for column in range(columns):
            x, y = margin + 100 * column, margin + high * row
            page.rectangle((x, y, x + 100, y + high), (paper if row % 2 else band) if row else head, rule)
            page.write((x + 6, y + high / 2), c.price(rng) if row and column else c.words(rng), font, 13, ink)
    return page.image


def _label(rng: Random, paper: Colour, ink: Colour, font: str) -> Image.Image:
    page = Canvas.plain(c.any_size(rng, 0.7, 1.8), paper)
    page.rectangle((8, 8, page.w - 8, page.h - 8), outline=ink, width=rng.randint(0, 4))
    page.rectangle((8, 8, page.w - 8, 80), rng.choice((ink, c.hsv(rng))))
    page.fit((page.w / 2, 44), c.words(rng, 1, 2).upper(), rng.choice(c.BOLD), (page.w - 50, 50), paper)
    page.paragraphs(rng, (24, 105, page.w - 24, page.h - 105), font, rng.randint(12, 22), ink)
    page.write(
        (page.w - 24, page.h - 55), f"{rng.randint(1, 50) * 10} {rng.choice(('g', 'ml', 'mg'))}", font, 26, ink, 1
    )
    if rng.random() < 0.6:
        page.image.paste(barcode(rng).resize((170, 75)), (20, page.h - 92))
    return page.image


def _notice(rng: Random, paper: Colour, ink: Colour, font: str) -> Image.Image:
    """A few large words."""
    if rng.random() < 0.4:
        paper, ink = rng.choice(((c.hsv(rng), c.WHITE), (paper, c.hsv(rng))))
    page, lines = Canvas.plain(c.any_size(rng, 0.7, 2.5), paper), rng.randint(1, 5)
    font, case = rng.choice((font, *c.BOLD[1:3])), rng.choice((str.upper, str))
    room = page.w * rng.uniform(0.5, 0.9), page.h / (lines + 1) * rng.uniform(0.4, 0.95)
    for line in range(lines):
        page.fit((page.w / 2, page.h * (line + 1) / (lines + 1)), case(c.words(rng, 1, 3)), font, room, ink)
    return page.image


def _strip(rng: Random, paper: Colour, ink: Colour, font: str) -> Image.Image:
    """One line cut from a screen, or a page many screens long."""
    if rng.random() < 0.5:
        page = Canvas.plain((rng.randint(200, 1400), rng.randint(26, 60)), paper)
        page.write((8, page.h / 2), c.line_of_words(rng, font, 20, page.w - 16), font, 20, ink)
    else:
        page = Canvas.plain((300, rng.randint(900, 3000)), paper)
        page.paragraphs(rng, (14, 20, rng.randint(180, 286), page.h), font, rng.randint(9, 16), ink)
    return page.image
