"""One box for each line. The detector breaks large print into pieces, and finds some of it twice."""

import re
from collections.abc import Sequence

import numpy as np

from seesay.readers.print.boxes import Box, area, near, overlap, part_of, sides, within
from seesay.readers.print.recognition import Recogniser
from seesay.readers.print.rules import PRINT

_RULES = PRINT.pieces


def _sharing(box: Box, boxes: Sequence[Box], share: float) -> list[Box]:
    others = (other for other in near(box, boxes) if other is not box)
    return [other for other in others if overlap(box, other) > share * min(area(box), area(other))]


def _replaced(boxes: Sequence[Box], parts: Sequence[Box], *whole: Box) -> list[Box]:
    return [*(box for box in boxes if not any(box is part for part in parts)), *whole]


def without_doubles(boxes: Sequence[Box], recogniser: Recogniser) -> list[Box]:
    """A box inside another is dropped if it only repeats some of that one, or says nothing. If both say
    the same, the tighter one is kept.
    """
    kept: list[Box] = []
    for box in sorted(boxes, key=area, reverse=True):
        around = [recogniser.read(other) for other in _sharing(box, kept, _RULES.inside)]
        if same := [other for other in around if other.is_print and other.text == recogniser.read(box).text]:
            kept = [other for other in kept if not any(recogniser.read(other) is one for one in same)] + [box]
        elif not any(other.is_print and _repeats(box, other.text, recogniser) for other in around):
            kept.append(box)
    return kept


def _repeats(box: Box, text: str, recogniser: Recogniser) -> bool:
    found = recogniser.read(box)
    return found.text in text or not found.stands_alone


def with_large(boxes: list[Box], large: Sequence[Box], tall: float, recogniser: Recogniser) -> list[Box]:
    """Up close the detector breaks up or misses letters that are `tall`, which it saw whole from further away."""
    for box in large:
        parts = _sharing(box, boxes, 0.5)
        if any(box is other for other in boxes) or (parts and min(sides(box)) < tall):
            continue
        read = [found for found in map(recogniser.read, parts) if found.is_print]
        # One large character is often read better from further away.
        if any(len(one.chances) > 1 and max(sides(one.box)) > _RULES.whole * max(sides(box)) for one in read):
            continue
        whole = recogniser.read(box)
        # At a cut, each of two parts may have read the same character.
        least = sum(found.evidence for found in read) - max(0.3, len(read) - 0.7)
        is_less = len(read) == 1 and whole.text == read[0].text and whole.evidence < read[0].evidence
        if (whole.is_print and whole.evidence > least and not is_less) or not parts:
            boxes = _replaced(boxes, parts, box)
    return boxes


def with_prices_whole(boxes: list[Box], tall: float, recogniser: Recogniser) -> list[Box]:
    """A price's small, raised cents often get a box of their own, and its currency sign another or none."""
    for box in [box for box in boxes if sides(box)[0] < _RULES.price_width * sides(box)[1]]:
        raised = [other for other in near(box, boxes, sides(box)[1] / 2) if _is_raised(other, box)]
        if not (raised or sides(box)[1] >= tall) or not re.search(r"\d[.,]?$", recogniser.read(box).text):
            continue
        # Alone, a currency sign may be read as a letter.
        parts = [box, *(other for other in raised if re.fullmatch(r"\d\d|\D", recogniser.read(other).text))]
        lefts, rights, tops, bottoms = zip(*(within(box, part) for part in parts), strict=True)
        whole = part_of(box, min(lefts), max(rights), min(tops), max(bottoms)) if parts[1:] else box
        if _has_digits_of(whole, parts, recogniser) and any(box is other for other in boxes):
            boxes = _replaced(boxes, parts, _with_currency(whole, recogniser))
    return boxes


def _with_currency(box: Box, recogniser: Recogniser) -> Box:
    (width, height), text = sides(box), recogniser.read(box).text
    if not re.fullmatch(r"\d{3,5}", text):
        return box
    wider = part_of(box, -_RULES.currency_width * height / width, 1)
    return wider if re.fullmatch(f"[$£€¥]{text}", recogniser.read(wider).text) else box


def _has_digits_of(whole: Box, parts: Sequence[Box], recogniser: Recogniser) -> bool:
    """The large number's box may have taken in the first digit of the cents too."""
    digits, large, *others = (re.sub(r"\D", "", recogniser.read(box).text) for box in [whole, *parts])
    cents = "".join(others)
    is_shared = len(large) > 1 and cents.startswith(large[-1]) and any(overlap(parts[0], part) for part in parts[1:])
    return digits == large + cents or (is_shared and digits == large[:-1] + cents)


def _is_raised(box: Box, beside: Box) -> bool:
    _, _, top, bottom = within(beside, box)
    return top > -_RULES.raised_top and bottom < _RULES.raised_bottom and bottom - top > _RULES.raised_top


def from_the_top(boxes: Sequence[Box], quarters: int) -> list[Box]:
    """`quarters` is how far the print is turned clockwise."""
    down = np.array([(0, 1), (-1, 0), (0, -1), (1, 0)][quarters])
    return sorted(boxes, key=lambda box: float(box.mean(axis=0) @ down))
