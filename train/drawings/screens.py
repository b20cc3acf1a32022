"""Screenshots, light and dark: dialogs, editors, chats, web pages and settings."""

from dataclasses import dataclass
from random import Random

from PIL import Image

from drawings import canvas as c
from drawings.camera import maybe_photographed
from drawings.canvas import Canvas, Colour, Point
from drawings.surfaces import horizon, wall


@dataclass(frozen=True)
class _Style:
    ground: Colour
    ink: Colour
    accent: Colour
    font: str
    radius: int

    def shade(self, share: float) -> Colour:
        return c.mix(self.ground, self.ink, share)


def any_screen(rng: Random) -> Image.Image:
    style = _Style(*c.theme(rng, 0.38), c.hsv(rng, value=(0.4, 0.85)), rng.choice(c.SANS), rng.choice((0, 4, 8, 14)))
    kind = rng.choice((_dialog, _editor, _chat, _web_page, _settings))
    screen = kind(rng, style)
    if screen.height > 3 * screen.width:
        return screen
    if kind in (_dialog, _editor) and rng.random() < 0.25:
        desktop = wall(rng, (screen.width + rng.randint(40, 300), screen.height + rng.randint(60, 200)))
        desktop.paste(screen, ((desktop.width - screen.width) // 2, (desktop.height - screen.height) // 3))
        desktop.paste(c.dark(rng), (0, desktop.height - 20, *desktop.size))
        screen = desktop
    return maybe_photographed(rng, screen, 0.15, screen=True)


def _window(rng: Random, style: _Style, size: c.Size, title: str) -> Canvas:
    window, coloured, high = Canvas.plain(size, style.ground), rng.random() < 0.5, rng.randint(22, 34)
    window.rectangle((0, 0, window.w, high), style.accent if coloured else style.shade(0.12))
    ink = c.WHITE if coloured else style.ink
    if rng.random() < 0.3:
        for i, light in enumerate(((255, 95, 86), (255, 189, 46), (39, 201, 63))):
            window.circle((15 + 18 * i, high / 2), 6, light)
        window.write((window.w / 2, high / 2), title, style.font, 13, ink, 0.5)
    else:
        window.write((10, high / 2), title, style.font, 14, ink)
        window.write((window.w - 10, high / 2), rng.choice(("–   □   ×", "×", " ")), "DejaVuSans", 14, ink, 1)
    return window


def _phone(rng: Random, style: _Style) -> tuple[Canvas, int]:
    """A phone's screen, now and then a scrolled capture of many, and where its content begins."""
    screen = Canvas.plain(
        (340, rng.randint(1200, 2800) if rng.random() < 0.18 else rng.randint(380, 740)), style.ground
    )
    if rng.random() < 0.25:
        return screen, 14
    bar, ink = rng.choice(((style.accent, c.WHITE), (style.shade(0.07), style.ink)))
    screen.rectangle((0, 0, 340, 62), bar)
    screen.write((12, 12), f"{rng.randint(1, 23)}:{rng.randint(10, 59)}", style.font, 11, ink)
    screen.rectangle((310, 8, 328, 16), ink)
    screen.write((14, 42), f"←  {rng.choice(('Settings', 'Messages', c.words(rng)))}", "DejaVuSans", 18, ink)
    return screen, 76


def _button(screen: Canvas, style: _Style, at: Point, text: str, main: bool) -> None:
    x, y = at
    fill, ink = (style.accent, c.WHITE) if main else (style.shade(0.1), style.ink)
    screen.rounded_rectangle((x, y, x + 86, y + 30), style.radius, fill, style.shade(0.4))
    screen.write((x + 43, y + 15), text, style.font, 14, ink, 0.5)


def _dialog(rng: Random, style: _Style) -> Image.Image:
    title = rng.choice(("Error", "Warning", "Confirm", c.words(rng, 1, 3)))
    window, left = _window(rng, style, (rng.randint(320, 520), rng.randint(160, 290)), title), rng.choice((22, 84, 84))
    if left > 22:
        window.circle((44, 78), 21, rng.choice((c.red(rng), c.hsv(rng))))
        window.write((44, 77), rng.choice("!?i× "), "DejaVuSans-Bold", 26, c.WHITE, 0.5)
    window.paragraphs(rng, (left, 66, window.w - 22, window.h - 66), style.font, rng.randint(13, 19), style.ink)
    for i, text in enumerate(rng.choice((["OK"], ["Cancel", "OK"], ["No", "Yes"], ["Close", "Retry", "Save"]))):
        _button(window, style, (window.w - 100 * (i + 1), window.h - 44), text, rng.random() < 0.35)
    return window.image


def _editor(rng: Random, style: _Style) -> Image.Image:
    """Blank, or holding a few lines, prose or code. With no window it is a terminal."""
    size, font = c.any_size(rng, 1, 1.9, rng.randint(420, 700)), rng.choice(c.MONO)
    content = rng.choice(("blank", "prose", "code", "terminal"))
    if content == "terminal":
        window = Canvas.plain(size, c.dark(rng))
        box = (12, rng.randint(12, 90), size[0] * rng.uniform(0.4, 1), size[1] * rng.uniform(0.3, 1))
        window.paragraphs(rng, box, font, rng.randint(11, 17), rng.choice((c.WHITE, (150, 150, 150), (70, 230, 90))))
        return window.image
    window = _window(rng, style, size, rng.choice(("Untitled", "New document", f"{c.words(rng)}.txt")))
    window.rectangle((0, 34, window.w, 54), style.shade(0.06))
    window.write((8, 44), "File    Edit    Format    View    Help", style.font, 12, style.ink)
    window.rectangle((0, window.h - rng.choice((0, 18)), *size), style.shade(0.1))
    window.rectangle((window.w - rng.choice((0, 12)), 54, *size), style.shade(0.15))
    window.line((8, 62, 8, 78), style.ink)
    if content == "prose":
        window.paragraphs(rng, (12, 70, window.w - 24, window.h * rng.uniform(0.3, 0.9)), font, 13, style.ink)
    elif content == "code":
        inks = [style.ink, *(c.mix(c.hsv(rng), style.ink, 0.25) for _ in range(3))]
        for number, y in enumerate(range(70, window.h - 24, 17), 1):
            window.write((34, y), str(number), font, 12, style.shade(0.4), 1)
            x = 48 + 28 * rng.randrange(3)
            for word in rng.choices(c.WORDS, k=rng.randrange(7)):
                x += window.write((x, y), word + rng.choice((" = ", "(", ".", ") ", " ")), font, 12, rng.choice(inks))
    return window.image


def _chat(rng: Random, style: _Style) -> Image.Image:
    (screen, y), inset, size = _phone(rng, style), rng.choice((12, 52)), rng.randint(12, 16)
    own, gap = c.mix(style.ground, style.accent, rng.uniform(0.2, 0.8)), rng.randint(8, 34)
    while y < screen.h - 80:
        mine, lines = rng.random() < 0.5, [c.words(rng, 2, 4) for _ in range(rng.choice((1, 1, 2, 3)))]
        wide = max(c.lettering(line, style.font, size).width for line in lines) + 22
        x, bottom = 340 - inset - wide if mine else inset, y + 14 + 20 * len(lines)
        screen.rounded_rectangle((x, y, x + wide, bottom), style.radius + 4, own if mine else style.shade(0.11))
        if inset > 12:
            screen.circle((314 if mine else 26, y + 17), 16, style.accent if mine else style.shade(0.45))
        for row, line in enumerate(lines):
            screen.write((x + 11, y + 17 + 20 * row), line, style.font, size, style.ink)
        y = bottom + gap
    if rng.random() < 0.6:
        screen.rounded_rectangle((10, screen.h - 42, 290, screen.h - 8), 17, style.shade(0.05), style.shade(0.3))
        screen.write((24, screen.h - 25), "Message", style.font, 14, style.shade(0.5))
        screen.circle((315, screen.h - 25), 17, style.accent)
    return screen.image


def _settings(rng: Random, style: _Style) -> Image.Image:
    (screen, top), high, left = _phone(rng, style), rng.randint(40, 64), rng.choice((16, 56))
    switches, notes = rng.choice((0, 0.5, 1)), rng.random() < 0.5
    for y in range(top + 16, screen.h, high):
        if left > 16:
            screen.rounded_rectangle((14, y - 14, 42, y + 14), style.radius, c.hsv(rng))
        screen.write((left, y - 7 * notes), c.words(rng, 1, 3), style.font, 15, style.ink)
        if notes:
            screen.write((left, y + 10), c.words(rng, 2, 5), style.font, 11, style.shade(0.55))
        if rng.random() < switches:
            on = rng.random() < 0.5
            screen.rounded_rectangle((286, y - 10, 326, y + 10), 10, style.accent if on else style.shade(0.3))
            screen.circle((296 + 20 * on, y), 8, c.WHITE)
        screen.line((left, y + high / 2, 340, y + high / 2), style.shade(0.14))
    return screen.image


def _web_page(rng: Random, style: _Style) -> Image.Image:
    page = _window(rng, style, c.any_size(rng, 0.7, 1.9, 560), c.words(rng, 2, 3))
    page.rounded_rectangle((50, 38, page.w - 30, 58), 10, style.shade(0.08))
    page.write((62, 48), f"www.example.com/{rng.choice(c.WORDS)}", style.font, 11, style.ink)
    page.rectangle((0, 64, page.w, 98), style.accent)
    for x in range(20, page.w - 70, 95):
        page.write((x, 81), c.words(rng), style.font, 12, c.WHITE)
    left = rng.choice((24, 140))
    if left > 24:
        page.rectangle((0, 99, 120, page.h), style.shade(0.06))
        page.paragraphs(rng, (12, 122, 112, page.h * 0.8), style.font, 12, style.accent)
    page.write((left, 130), c.words(rng, 2, 4), c.BOLD[0], 22, style.ink)
    cards = rng.randint(1, 3)
    wide = (page.w - left) // cards
    for x in range(left, left + cards * wide, wide):
        high = rng.choice((0, 90))
        if high:
            page.image.paste(rng.choice((wall, horizon))(rng, (wide - 20, high)), (x, 158))
        page.paragraphs(rng, (x, 174 + high, x + wide - 20, page.h - 64), style.font, 12, style.shade(0.8))
        _button(page, style, (x, page.h - 46), c.words(rng), True)
    return page.image
