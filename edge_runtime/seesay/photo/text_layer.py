"""A PDF's real text: runs of letters, each at its own place, joined into lines like those that a photo gives."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from seesay.photo.rules import DOCUMENTS

_RULES, _PDF = DOCUMENTS.text_layer, DOCUMENTS.pdf
_SUPERSCRIPTS = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
# Fonts often name a ligature, or a radical that looks like a Chinese character. No voice says those.
_LOOK_ALIKES = re.compile(r"[\u2e80-\u2fdf\ufb00-\ufb06]")
_GARBLED = re.compile(r"[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
# Word's bullets and tick boxes are private letters of the fonts Symbol and Wingdings.
_SYMBOLS = str.maketrans("\uf0b7\uf0a7\uf0a8\uf06f\uf0fe\uf0fd\uf078", "••☐☐☑☒☒")


@dataclass(frozen=True)
class Run:
    """It starts at `x`, `y` on its baseline, and goes `width` pixels at `angle` radians clockwise. `size` is its em."""

    text: str
    x: float
    y: float
    angle: float
    width: float
    size: float

    def place_of(self, other: "Run") -> tuple[float, float]:
        """How far along this one's baseline the other starts, and how far below it."""
        cos, sin, x, y = math.cos(self.angle), math.sin(self.angle), other.x - self.x, other.y - self.y
        return x * cos + y * sin, y * cos - x * sin

    @property
    def box(self) -> tuple[tuple[int, int], ...]:
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        top, bottom = -_RULES.ascent * self.size, _RULES.descent * self.size
        corners = [(0.0, top), (self.width, top), (self.width, bottom), (0.0, bottom)]
        return tuple((round(self.x + x * cos - y * sin), round(self.y + x * sin + y * cos)) for x, y in corners)


@dataclass(frozen=True)
class TextLayer:
    """Unless it `is_whole`, the page's picture may have other print."""

    lines: tuple[Run, ...] = ()
    is_whole: bool = False


def text_layer(runs: Iterable[Run], pictures: float) -> TextLayer:
    """`runs` are in the order that they are drawn. Pictures cover the share `pictures` of the page."""
    lines = _lines(runs)
    letters = "".join(line.text for line in lines)
    is_garbled = len(_GARBLED.findall(letters)) > _PDF.most_garbled * len(letters)
    if is_garbled or sum(len(line.text) == 1 for line in lines) > _PDF.most_lone * len(lines):
        return TextLayer()
    cleaned = tuple(Run(_cleaned(line.text), line.x, line.y, line.angle, line.width, line.size) for line in lines)
    return TextLayer(cleaned, len(letters) >= _PDF.least_letters and pictures <= _PDF.most_pictures)


def _cleaned(text: str) -> str:
    """A letter with no known meaning leaves a mark, since it may be the minus of a number."""
    plain = _LOOK_ALIKES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return _GARBLED.sub("\ufffd", plain)


def _lines(runs: Iterable[Run]) -> Sequence[Run]:
    lines: dict[tuple[str, int, int], Run] = {}
    line, spaced = None, False
    for run in runs:
        if text := " ".join(run.text.translate(_SYMBOLS).split()):
            longer = line and _extended(line, run, text, spaced or run.text[0].isspace())
            if line and not longer:
                lines[_key(line)] = line
            line = longer or Run(text, run.x, run.y, run.angle, run.width, run.size)
        spaced = run.text[-1:].isspace()
    return list((lines | {_key(line): line} if line else lines).values())


def _key(line: Run) -> tuple[str, int, int]:
    """Bold is sometimes made by drawing a line twice."""
    return line.text, round(line.x / line.size), round(line.y / line.size)


def _extended(line: Run, run: Run, text: str, spaced: bool) -> Run | None:
    (along, below), size = line.place_of(run), max(line.size, run.size)
    gap = along - line.width
    is_on_line = math.cos(run.angle - line.angle) > 0.99 and abs(below) < _RULES.off_line * size
    if not (is_on_line and -size * _RULES.cell_gap < gap < size * _RULES.cell_gap):
        return None
    # 10 and a raised 8 must not become 108.
    if below < -_RULES.raised * size and run.size < line.size:
        text = text.translate(_SUPERSCRIPTS)
    elif below > _RULES.raised * size and run.size > line.size:
        return None
    joint = " " if spaced or gap > _RULES.space * size else ""
    return Run(line.text + joint + text, line.x, line.y, line.angle, max(line.width, along + run.width), size)
