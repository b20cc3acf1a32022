"""Where to look for a display, given the print, and which of the print's lines its readings replace."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np
from PIL import ImageOps

from seesay.photo.loading import DecodedPhoto
from seesay.readers.display.rules import DISPLAY
from seesay.readers.display.search import Reading, read_rows, sweep
from seesay.readers.display.strips import Network, Row, Strips
from seesay.readers.findings import Display, Line, Print, Shown
from seesay.readers.print.rules import PRINT

# In "passing", only large numbers of the print are looked at. The others also sweep the photo.
Effort = Literal["passing", "quick", "asked"]

_RULES = DISPLAY.merging
_WORD = re.compile(_RULES.word)


def find_display(photo: DecodedPhoto, printed: Print, effort: Effort, network: Network) -> Display | None:
    lines, angle = printed.lines or (), _upright(printed)
    numbers = [line for line in lines if _may_be_display(line, min(photo.size), effort)]
    heights = {"asked": len(DISPLAY.search.heights), "quick": DISPLAY.search.quick_heights, "passing": 0}[effort]
    if effort == "quick" and (len(lines) > _RULES.most_lines or printed.flat >= PRINT.wording.flat):
        heights = 0
    if not (numbers or heights):
        return None
    image = photo.detail(DISPLAY.detail_side)
    strips = Strips(ImageOps.mirror(image) if printed.mirrored else image, photo.size, network)
    tallest = sorted(numbers, key=lambda line: -line.height)[: _RULES.most_numbers]
    seeds = sweep(strips, heights, angle)[: None if effort == "asked" else _RULES.quick_seeds]
    seeds += [_seed(line, angle) for line in tallest]
    shown, replaced = [], list[Line]()
    for reading in map(_discounted, read_rows(strips, seeds)):
        under = [line for line in lines if line not in replaced and _is_under(line, reading.row)]
        if _is_believed(reading, under, effort):
            shown.append(_shown(reading, under, photo.size))
            replaced += under
    return Display(tuple(shown), tuple(replaced)) if shown else None


def _discounted(reading: Reading) -> Reading:
    power = _RULES.lone_power if len(reading.text) == 1 else _RULES.whole_power if reading.text.isdecimal() else 1
    return replace(reading, confidence=reading.confidence**power)


def _row_of(line: Line) -> Row:
    (x, y), (right_x, right_y) = line.box[:2]
    return Row(*line.middle, math.atan2(right_y - y, right_x - x), line.width, line.height)


def _upright(printed: Print) -> float:
    """Digits upside down are often other digits, so the words beside them say which way is up."""
    words = [line for line in printed.lines or () if _WORD.search(line.text) and line.confidence >= PRINT.wording.sure]
    longest = max(words, key=lambda line: len(line.text), default=None)
    return _row_of(longest).angle if longest else -math.radians(printed.turned)


def _may_be_display(line: Line, side: int, effort: Effort) -> bool:
    is_number = re.fullmatch(_RULES.number, line.text) is not None
    is_large = effort == "asked" or line.height >= _RULES.least_height * side
    return is_large and (is_number or line.confidence < PRINT.wording.sure)


def _seed(line: Line, upright: float) -> Row:
    """A narrow box is one character, and says nothing of its slope."""
    row = _row_of(line)
    angle = row.angle + math.pi * (math.cos(row.angle - upright) < -0.5)
    return replace(row, angle=angle if row.length > row.height else upright, height=_RULES.digit_share * row.height)


def _is_under(line: Line, row: Row) -> bool:
    own = _row_of(line)
    return row.holds(own) or (own.holds(row) and own.height < 2 * row.height)


def _is_believed(reading: Reading, under: Sequence[Line], effort: Effort) -> bool:
    """Stripes pass for ones, and block capitals for segments. Unasked, a reading needs more, or print that agrees."""
    digits = re.sub(r"\D", "", reading.text)
    is_sure = reading.confidence >= DISPLAY.sure and _is_well_formed(reading.text)
    if digits and any(re.sub(r"\D", "", line.text) == digits for line in under):
        return reading.confidence >= _RULES.least_agreed
    is_plain = len(digits) >= 2 and bool(digits.strip("1"))
    if effort == "asked":
        return (is_sure and bool(reading.text.strip("1.:-"))) or (is_plain and reading.confidence >= _RULES.least_asked)
    if any(_is_sentence(line, reading.row) for line in under):
        return False
    return is_plain and (is_sure or (bool(under) and reading.confidence >= _RULES.least_over_print))


def _is_sentence(line: Line, row: Row) -> bool:
    """Whether print read words with no number, far beyond the row. Two odd letters among them are no display."""
    is_long = line.width > row.length + _RULES.sentence_overhang * row.height
    return is_long and bool(_WORD.search(line.text)) and not re.search(r"\d", line.text)


def _is_well_formed(text: str) -> bool:
    return text in DISPLAY.words or re.fullmatch(DISPLAY.well_formed, text) is not None


def _shown(reading: Reading, under: Sequence[Line], size: tuple[int, int]) -> Shown:
    """Its line keeps the words that print read beyond its two ends, such as a unit."""
    row, text = reading.row, DISPLAY.words.get(reading.text, reading.text)
    printed = " ".join(line.text for line in under if line.width > row.length + _RULES.overhang * row.height)
    before, after = (re.search(source, printed) for source in (_RULES.words_before, _RULES.words_after))
    said = " ".join(filter(None, [before and before[1].strip(), text, after and after[1].strip()]))
    level = replace(row, mirrored=False)
    corners = [level.at(x * row.length / 2, y * row.height / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    box = tuple((round(min(max(x, 0), size[0])), round(min(max(y, 0), size[1]))) for x, y in corners)
    is_cut = any(
        not (0 < x < size[0] and 0 < y < size[1]) for x, y in (row.at(end * row.length / 2, 0) for end in (-1, 1))
    )
    return Shown(text, Line(said, _as_print(reading), box, cut=is_cut))


def _as_print(reading: Reading) -> float:
    """Its confidence on the scale of print, so that it is doubtful by the same rule."""
    confidence = reading.confidence if _is_well_formed(reading.text) else min(reading.confidence, DISPLAY.sure / 2)
    return round(float(np.interp(confidence, [0, DISPLAY.sure, 1], [0, PRINT.wording.sure, 1])), 3)
