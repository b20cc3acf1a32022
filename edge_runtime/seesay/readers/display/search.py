"""Finding the rows of a display, closing in on each, and reading it several ways."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean, linear_regression, median

from seesay.readers.display.rules import DISPLAY
from seesay.readers.display.strips import Row, Seen, Strips

_RULES = DISPLAY.search
_PLAIN = DISPLAY.views[0]


@dataclass(frozen=True)
class Reading:
    text: str
    confidence: float
    row: Row


def sweep(strips: Strips, heights: int, angle: float) -> list[Row]:
    """The likeliest rows, from strips across the whole photo, which is taken to be turned by `angle`."""
    found = [
        (sum(one.chance for one in group if one.text != "-"), _fitted(band, group))
        for band in _bands(*strips.size, heights, angle)
        for group in _groups(strips.see(band, _PLAIN)[0], band.height)
    ]
    rows: list[Row] = []
    for score, row in sorted(found, key=lambda entry: -entry[0]):
        if score >= _RULES.least_seed and not any(_is_same(row, other) for other in rows):
            rows.append(row)
    return rows[: _RULES.most_seeds]


def _bands(width: int, height: int, heights: int, angle: float) -> Iterator[Row]:
    for rank, share in enumerate(_RULES.heights[:heights]):
        for tilt in _RULES.tilts if rank < _RULES.tilted_heights and heights > _RULES.quick_heights else (0.0,):
            turn, tall = angle + math.radians(tilt), share * min(width, height)
            cos, sin = abs(math.cos(turn)), abs(math.sin(turn))
            whole = Row(width / 2, height / 2, turn, width * cos + height * sin, tall)
            reach = math.floor((max(height * cos, width * sin) - tall) / 2 / (_RULES.step * tall) + 0.5)
            for step in range(-reach, reach + 1):
                x, y = whole.at(0, step * _RULES.step * tall)
                yield replace(whole, x=x, y=y)


def read_rows(strips: Strips, seeds: Sequence[Row]) -> list[Reading]:
    """Where two overlap, the one with more characters that are sure."""
    readings: list[Reading] = []
    for seed in seeds:
        is_read = any(one.confidence >= DISPLAY.sure and _is_same(seed, one.row) for one in readings)
        if not is_read and (reading := _read(strips, seed)):
            readings.append(reading)
    kept: list[Reading] = []
    for reading in sorted(readings, key=lambda one: -len(one.text) * (0.5 + one.confidence) * one.row.height):
        if not any(reading.row.holds(other.row) or other.row.holds(reading.row) for other in kept):
            kept.append(reading)
    return kept


def _is_same(row: Row, other: Row) -> bool:
    return other.holds(row) and 0.6 < row.height / other.height < 1.6


def _read(strips: Strips, seed: Row) -> Reading | None:
    """A row that seems flipped is read upside down and mirrored too."""
    first = _vote(strips, seed)
    if first is None or "?" not in first.text:
        return first
    ways = [replace(first.row, angle=first.row.angle + math.pi), replace(first.row, mirrored=not first.row.mirrored)]
    others = [other for way in ways if (other := _vote(strips, way)) and "?" not in other.text]
    others.sort(key=lambda other: other.confidence)
    if len(others) == 2 and others[0].text != others[1].text:
        return replace(others[1], confidence=others[1].confidence * (1 - others[0].confidence / 2))
    return others[-1] if others else None


def _vote(strips: Strips, row: Row) -> Reading | None:
    """Its confidence is the mean over the views, with nothing for one that reads otherwise."""
    for _ in range(DISPLAY.rounds):
        group, _marks = _look(strips, row, _PLAIN)
        if not group:
            return None
        row = _fitted(row, group)
    votes: dict[str, float] = {}
    for view in DISPLAY.views:
        text, chance = _spelled(*_look(strips, row, view))
        votes[text] = votes.get(text, 0.0) + chance / len(DISPLAY.views)
    text = max(votes, key=lambda text: votes[text] if text else -1)
    return Reading(text, votes[text], row) if text else None


def _look(strips: Strips, row: Row, view: tuple[float, float]) -> tuple[list[Seen], list[Seen]]:
    """The characters that are most nearly the row's own, and all marks."""
    characters, marks = strips.see(replace(row, length=row.length + 2 * DISPLAY.margin * row.height), view)
    own = [(sum(abs(one.along) < row.length / 2 for one in group), group) for group in _groups(characters, row.height)]
    count, group = max(own, key=lambda entry: entry[0], default=(0, []))
    return group if count else [], marks


def _groups(characters: Sequence[Seen], height: float) -> Iterator[list[Seen]]:
    group: list[Seen] = []
    for one in characters:
        if group and one.along - group[-1].along > DISPLAY.widest_gap * height:
            yield group
            group = []
        group.append(one)
    if group:
        yield group


def _fitted(row: Row, group: Sequence[Seen]) -> Row:
    """The row that the characters stand on. Decimals may be smaller, but they share its foot."""
    height = max(4.0, median(sorted(one.bottom - one.top for one in group)[(len(group) - 1) // 2 :]))
    span, middle = group[-1].along - group[0].along, (group[0].along + group[-1].along) / 2
    alongs, bottoms = [one.along for one in group], [one.bottom for one in group]
    # A short row says little of its slope.
    slope = linear_regression(alongs, bottoms).slope * span**2 / (span**2 + 0.3 * height**2) if span else 0.0
    x, y = row.at(middle, fmean(bottoms) + slope * (middle - fmean(alongs)) - height / 2)
    turn = -math.atan(slope) if row.mirrored else math.atan(slope)
    return Row(x, y, row.angle + turn, span + 0.7 * height, height, row.mirrored)


def _spelled(group: Sequence[Seen], marks: Sequence[Seen]) -> tuple[str, float]:
    """The text, and its weakest chance. A point that may be there counts as much as one that may not."""
    while group and group[-1].text == "-":
        group = group[:-1]
    if not group:
        return "", 0.0
    start = group[0].along - 0.6 * (group[0].bottom - group[0].top)
    least = DISPLAY.least_mark
    inside = [mark for mark in marks if start < mark.along < group[-1].along]
    said = sorted([*group, *(mark for mark in inside if mark.chance > least)], key=lambda one: one.along)
    chances = [one.chance for one in said] + [1 - mark.chance / least for mark in inside if mark.chance <= least]
    return "".join(one.text for one in said), min(chances)
