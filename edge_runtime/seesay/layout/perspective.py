"""From boxes in a photo to places on the page, as if it lay upright and flat.

A box's own slope is a rough guide to its row: across a wide gap it can be out by a line, and so pair a label with the
wrong amount. So several pairings are tried, and the one that leaves most lines level, for least strain, is taken.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from seesay.layout.curves import Chord, Curves, fit_curves
from seesay.layout.rows import Placed, find_rows, shared_width
from seesay.layout.rules import LAYOUT
from seesay.readers.findings import Line

_RULES = LAYOUT.perspective
_ROUNDS = 3
_ANGLE_STEP = 0.2

# Two lines, by their index, that are neighbours in a row.
_Pair = tuple[int, int]


def by_direction(lines: Sequence[Line]) -> Iterator[tuple[list[Line], float]]:
    """The lines that run each way, with its angle: first those of the page, and then any up its side."""
    while lines:
        weights = [line.width**2 / line.height for line in lines]
        angles = sorted({round(_angle(line) / _ANGLE_STEP) * _ANGLE_STEP for line in lines})
        heaviest = max(angles, key=lambda angle: _weight_along(lines, weights, angle))
        own = [_is_along(line, heaviest) or line.width < _RULES.long * line.height for line in lines]
        turns = [(line.width**2, _angle(line)) for line in lines if _is_along(line, heaviest)]
        angle = math.atan2(sum(w * math.sin(turn) for w, turn in turns), sum(w * math.cos(turn) for w, turn in turns))
        yield [line for line, is_own in zip(lines, own, strict=True) if is_own], angle
        lines = [line for line, is_own in zip(lines, own, strict=True) if not is_own]


def _angle(line: Line) -> float:
    (x, y), (right_x, right_y) = line.box[:2]
    return math.atan2(right_y - y, right_x - x)


def _is_along(line: Line, angle: float) -> bool:
    return math.cos(_angle(line) - angle) > _RULES.along


def _weight_along(lines: Sequence[Line], weights: Sequence[float], angle: float) -> float:
    return sum(weight for line, weight in zip(lines, weights, strict=True) if _is_along(line, angle))


@dataclass(frozen=True)
class _Pairing:
    curves: Curves
    pairs: tuple[_Pair, ...]

    @property
    def cost(self) -> float:
        return self.curves.cost - _RULES.pair_reward * len(self.pairs)

    def differs_at(self, other: "_Pairing") -> set[int]:
        """The lines that have a neighbour in both, but not the same."""
        ours, theirs = dict(self.pairs), dict(other.pairs)
        return {index for pair in ours.items() if theirs.get(pair[0], pair[1]) != pair[1] for index in pair}


class _Sheet:
    """Lines turned by `angle`, and scaled to lie between -1 and 1. `x` and `y` are their middles."""

    def __init__(self, lines: Sequence[Line], angle: float) -> None:
        cos, sin = math.cos(angle), math.sin(angle)
        corners = np.array([line.box for line in lines], float) @ np.array([[cos, -sin], [sin, cos]])
        low, high = corners.min(axis=(0, 1)), corners.max(axis=(0, 1))
        unit = max(1.0, float((high - low).max()) / 2)
        corners = (corners - (low + high) / 2) / unit
        self.lines, self.heights = lines, np.array([line.height for line in lines]) / unit
        self.x, self.y = corners.mean(axis=1).T
        starts, ends = (corners[:, 0] + corners[:, 3]) / 2, (corners[:, 1] + corners[:, 2]) / 2
        self.slopes: list[Chord] = []
        self.reaches = np.array([line.width for line in lines]) / unit / 2
        for line, start, end, height in zip(lines, starts.tolist(), ends.tolist(), self.heights.tolist(), strict=True):
            if line.width >= _RULES.long * line.height:
                error = height * (_RULES.end_error + _RULES.short_error * line.height / line.width)
                self.slopes.append((start[0], start[1], end[0], end[1], error))

    def place(self, curves: Curves) -> list[Placed]:
        spans = self.x - self.reaches, self.x + self.reaches
        columns = *spans, curves.through(self.x, self.y), self.heights / curves.scale(self.x)
        return [Placed(line, *place) for line, place in zip(self.lines, np.array(columns).T.tolist(), strict=True)]

    def fit(self, pairs: Sequence[_Pair], trusted: int = 0) -> Curves:
        x, y, heights = self.x, self.y, self.heights
        level = [(x[a], y[a], x[b], y[b], _RULES.pair_error * max(heights[a], heights[b])) for a, b in pairs]
        return fit_curves(self.slopes + level, _RULES.row_spreads, trusted)

    def settle(self, curves: Curves) -> _Pairing:
        """Pair the lines that the curves make level, and fit the curves to those pairs, in turn."""
        pairs: tuple[_Pair, ...] | None = None
        for _ in range(_ROUNDS):
            index = {item: at for at, item in enumerate(self.place(curves))}
            found = tuple(sorted((index[a], index[b]) for row in find_rows(list(index)) for a, b in pairwise(row)))
            if found == pairs:
                break
            pairs, curves = found, self.fit(found)
        return _Pairing(curves, pairs or ())


def flatten(lines: Sequence[Line], angle: float) -> list[Placed]:
    sheet = _Sheet(lines, angle)
    if is_square(lines):
        return sorted(sheet.place(Curves()), key=lambda item: item.y)
    by_slopes = sheet.fit([])
    starts = [by_slopes, *(sheet.fit([seed], trusted=1) for seed in _seeds(sheet.place(by_slopes)))]
    pairings = [sheet.settle(curves) for curves in starts]
    best = min(pairings, key=lambda pairing: round(pairing.cost, 6))
    doubted = {at for other in pairings if other.cost < best.cost + _RULES.doubt for at in best.differs_at(other)}
    page = [replace(item, doubtful=at in doubted) for at, item in enumerate(sheet.place(best.curves))]
    return _with_upright_columns(page)


def is_square(lines: Sequence[Line]) -> bool:
    """Whether the page lies exactly square, as a PDF or a screenshot does. Only long lines can show it."""
    long = sum(line.width > LAYOUT.columns.least_width * line.height for line in lines)
    tops = (line.box[:2] for line in lines)
    return long >= LAYOUT.columns.least_lines and all(
        x == other_x or y == other_y for (x, y), (other_x, other_y) in tops
    )


def _seeds(page: Sequence[Placed]) -> list[_Pair]:
    """Pairs to try: for a few lines spread down the page, each line to the left that might be in the same row."""
    options = []
    for at, item in sorted(enumerate(page), key=lambda entry: entry[1].y):
        reach = _RULES.seed_reach * item.height
        near = [(other.left, index) for index, other in enumerate(page) if _is_before(other, item, reach)]
        if near:
            options.append([(index, at) for _, index in sorted(near)[: round(2 * _RULES.seed_reach)]])
    chosen = {(2 * step + 1) * len(options) // (2 * _RULES.seeds) for step in range(_RULES.seeds)}
    return [pair for at in sorted(chosen) if options for pair in options[at]]


def _is_before(other: Placed, item: Placed, reach: float) -> bool:
    return other.right < item.left - item.height and abs(other.y - item.y) < reach


def _with_upright_columns(page: list[Placed]) -> list[Placed]:
    """Seen from above or below, columns lean together. Lines that begin or end under each other show by how much."""
    page, edges = sorted(page, key=lambda item: item.y), list[Chord]()
    for index, item in enumerate(page):
        below = next((other for other in page[index + 1 :] if _is_under(other, item)), None)
        if below:
            for x, other_x in ((item.left, below.left), (item.right, below.right)):
                if abs(other_x - x) < _RULES.most_lean * (below.y - item.y):
                    edges.append((item.y, x, below.y, other_x, _RULES.edge_error * item.height))
    curves = fit_curves(edges, _RULES.column_spreads)
    y, left, right = np.array([(item.y, item.left, item.right) for item in page]).T
    spans = zip(curves.through(y, left).tolist(), curves.through(y, right).tolist(), strict=True)
    return [replace(item, left=left, right=right) for item, (left, right) in zip(page, spans, strict=True)]


def _is_under(other: Placed, item: Placed) -> bool:
    drop = other.y - item.y
    return drop > item.height / 2 and shared_width(item, other) > -_RULES.most_lean * min(drop, 3 * item.height)
