"""Pages of boxes, flat and as a camera sees them, and what is said of their blocks."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from seesay.layout import lay_out
from seesay.readers.findings import Line
from seesay.wording.blocks import say_blocks, with_pauses

Point = tuple[float, float]
View = Callable[[float, float], Point]
# A line's text, left and top. A letter is 10 wide, a Chinese character 20, and a line 24 tall unless that follows.
Item = tuple[str, int, int] | tuple[str, int, int, int]


def grid(lefts: Sequence[int], rows: Sequence[str], step: int = 36, top: int = 0) -> list[Item]:
    """Cells are parted by |."""
    cells = [(text, left, at) for at, row in enumerate(rows) for text, left in zip(row.split("|"), lefts, strict=False)]
    return [(text, left, top + step * at) for text, left, at in cells if text]


_PROSE = [
    "Your parcel is ready and will",
    "be kept at the branch for a",
    "week from the day of this let-",
    "ter to you.",
]
_PRICES = ["Ground coffee|5.48", "Eggs|2.17", "Mild cheddar|1.83", "Bread|2.79", "TOTAL|12.27", "CASH|20.00"]

PAGES: dict[str, list[Item]] = {
    "a receipt": grid([0, 400], _PRICES, 28),
    "a table of words": grid(
        [0, 300], ["Adults and over 12s|Take one tablet", "Children 6 to 12|Take half", "Children under 6|Do not give"]
    ),
    "cells that wrap": grid(
        [0, 260],
        ["Adults and children|take two tablets with", "over twelve|water after food", "Infants|ask a doctor"],
        26,
    )[:4]
    + grid([0, 260], ["Younger children|ask your doctor"], top=70),
    "empty cells": grid([0, 160, 300, 440], ["Medicine|Morning|Noon|Night", "Mirodene|1||", "Altrovan|||2"]),
    "a blank corner": grid([0, 160, 320], ["|per 100 g|per slice", "Total fat|3.6 g|", "Sugars|1.4 g|0.6 g"]),
    "two columns": [("Notice to all our customers", 100, 0, 36), *grid([0, 350], [f"{x}|{x}" for x in _PROSE], 28, 60)],
    "a form": grid([0, 200], ["I am allergic to:", "☐ Penicillin", "☑ Peanuts", "Smoker?|Yes ☐ No ☒"]),
    "boxes": grid([0, 30, 250, 350], ["||Yes|No", "☐|Asthma|☑|☐", "☑|Gout|☐|☑", "Total . . . . . 12"]),
    "a list": grid([0], ["Do Not", "Swallow", "1. Shake well", "2. Dose 1", "500 mg"], 28),
    "unread lines": [*grid([0], ["Galdipin", "?", "?", "take with alcohol"], 28), ("Total", 0, 150), ("?", 300, 150)],
    "scraps": [
        *grid([0], ["Best before 2030", "?", "~4g(5x8H", "?", "~18:47", "?"], 50),
        *grid([0, 300], ["7|?", "Net weight|?"], 50, 300),
    ],
    "a heading under columns": grid([0, 350], [f"{x}|{x}" for x in _PROSE], 28)
    + grid([0], ["Returns", "Bring it back within a month of buying."], 28, 140),
    "a ragged column": grid([0], _PROSE, 28) + grid([350], _PROSE[:3], 28) + grid([340], _PROSE[3:], top=84),
    "Chinese": grid(
        [0, 300], ["本品为白色片剂，请在饭后用温水送", "服，每日三次。", "成人|每次两片", "儿童|每次一片"], 28
    ),
}


def turned(degrees: float) -> View:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return lambda x, y: (x * cos - y * sin, x * sin + y * cos)


def tilted(aside: float, above: float) -> View:
    """Seen from so many degrees, by a camera 600 away."""
    yaw, pitch = math.radians(aside), math.radians(above)

    def view(x: float, y: float) -> Point:
        scale = 600 / (600 + x * math.sin(yaw) + y * math.sin(pitch))
        return scale * x * math.cos(yaw), scale * y * math.cos(pitch)

    return view


def on_a_tin(sag: float) -> View:
    """Rows sag by `sag` at the middle."""
    return lambda x, y: (x, y - sag * (x / 250) ** 2)


def seen(page: Sequence[Item], view: View) -> list[Line]:
    """A line of "?" is unread, and one after "~" is doubtful."""
    lines = []
    for text, left, top, *tall in page:
        height = tall[0] if tall else 24
        width = sum(10 if letter.isascii() else 20 for letter in text.replace("?", "????")) * height / 24
        corners = [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]
        box = tuple((round(500 + x), round(500 + y)) for x, y in (view(x - 250, y - 100) for x, y in corners))
        lines.append(Line("" if text == "?" else text.lstrip("~"), 0.5 if text[0] == "~" else 1.0, box))
    return lines


VIEWS = {"flat": turned(0), "turned": turned(97), "aside": tilted(20, -12), "on a tin": on_a_tin(30)}


def cases() -> dict[str, list[Any]]:
    return {"pages": list(_pages())}


def _pages() -> Iterator[dict[str, Any]]:
    for name, page in PAGES.items():
        for how, view in VIEWS.items():
            lines, lang = random.Random(0).sample(seen(page, view), len(page)), "zh" if how == "turned" else "en"
            passages = with_pauses(say_blocks(lay_out(tuple(lines)), lang), lang)
            given = [(line.text, line.confidence, line.box) for line in lines]
            yield {"name": f"{name}, {how}", "lang": lang, "lines": given, "passages": passages}
