"""The ink of one line. It is found with no network, so it errs in other ways than the recogniser does."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from seesay.readers.print.networks import Character, Pixels
from seesay.readers.print.rules import PRINT

_RULES = PRINT.ink


@dataclass(frozen=True)
class Blob:
    """The bounds of connected ink, or of several such pieces. `right` and `bottom` lie just outside it."""

    left: int
    top: int
    right: int
    bottom: int
    area: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    def __or__(self, other: "Blob") -> "Blob":
        start = min(self.left, other.left), min(self.top, other.top)
        end = max(self.right, other.right), max(self.bottom, other.bottom)
        return Blob(*start, *end, self.area + other.area)


def find_blobs(mask: Pixels) -> list[Blob]:
    """From the left."""
    stats = cv2.connectedComponentsWithStats(mask)[2][1:].tolist()
    return [Blob(x, y, x + width, y + height, area) for x, y, width, height, area in sorted(stats)]


def merged(blobs: Sequence[Blob], share: float) -> list[Blob]:
    """Neighbours become one where they have more than this share of the narrower one's columns in common."""
    whole: list[Blob] = []
    for blob in blobs:
        if whole and min(whole[-1].right, blob.right) - blob.left > share * min(whole[-1].width, blob.width):
            whole[-1] |= blob
        else:
            whole.append(blob)
    return whole


def to_grey(strip: Pixels) -> Pixels:
    return cv2.cvtColor(strip, cv2.COLOR_RGB2GRAY).astype(np.uint8, copy=False)


def depth_of(grey: Pixels, is_dark: bool, width: int, height: int) -> Pixels:
    """How far each pixel is from the paper around it, in marks too small to hold a rectangle of this size."""
    kind = cv2.MORPH_BLACKHAT if is_dark else cv2.MORPH_TOPHAT
    return cv2.morphologyEx(grey, kind, np.ones((height | 1, width | 1), np.uint8)).astype(np.uint8, copy=False)


def _marks(grey: Pixels, is_dark: bool) -> tuple[Pixels, Pixels]:
    """Each pixel's depth, and whether that makes it ink."""
    side = len(grey) * 2 // 3
    depth = depth_of(grey, is_dark, side, side)
    return depth, cv2.threshold(depth, 0, 1, cv2.THRESH_OTSU)[1].astype(np.uint8)


class Ink:
    """`glyphs` are the `blobs`, with those that stand one above another joined. `size` is a tall letter's height."""

    def __init__(self, strip: Pixels) -> None:
        self.height, self.width = len(strip), len(strip[0])
        grey, rim = to_grey(strip), self.height // 12
        self.paper = float(np.median(np.concatenate([grey[:rim], grey[-rim:]])))
        self.is_dark = bool(self.paper >= grey[rim:-rim].mean())
        self.depth, self.mask = _marks(grey, self.is_dark)
        blobs = find_blobs(self.mask)
        # A dark edge close to the print makes the rim no guide to the paper.
        if self._holds_paper(blobs):
            depth, mask = _marks(grey, not self.is_dark)
            if not self._holds_paper(others := find_blobs(mask)):
                self.is_dark, self.depth, self.mask, blobs = not self.is_dark, depth, mask, others
                self.paper = float(np.median(grey[mask == 0]))
        self.contrast = float(cv2.mean(self.depth, self.mask)[0])
        self.blobs = [blob for blob in blobs if self._is_own(blob)]
        self.glyphs = merged(self.blobs, 0.5)
        heights = sorted(glyph.height for glyph in self.glyphs) or [0]
        self.size = max(heights[len(heights) * 4 // 5], self.height * _RULES.least_size)

    def _holds_paper(self, blobs: Sequence[Blob]) -> bool:
        """Whether one blob goes all round the letters, as only the paper does."""
        around = (b for b in blobs if min(b.height / self.height, b.width / self.width) >= _RULES.paper_span)
        return any(blob.area >= _RULES.paper_fill * self.width * self.height for blob in around)

    def _is_own(self, blob: Blob) -> bool:
        """A box also takes in specks, and bits of the lines and the frame around it."""
        if blob.area < _RULES.speck:
            return False
        if blob.top == 0 or blob.bottom == self.height:
            return blob.top < 0.4 * self.height and blob.bottom > 0.6 * self.height
        return 0.1 * self.height < blob.y < 0.9 * self.height

    def x(self, character: Character) -> float:
        return character.place * self.width

    def characters_in(self, blob: Blob, characters: Sequence[Character]) -> list[Character]:
        """The recogniser places a character roughly, a doubled letter more so, and a wide one may be several glyphs."""
        doubled = {a.text for a, b in pairwise(characters) if a.text == b.text and a.text.isalpha()}
        return [
            character
            for character in characters
            for reach in [_RULES.wide_reach if _is_wide(character.text) or character.text in doubled else _RULES.reach]
            if character.text != " " and abs(self.x(character) - blob.x) <= blob.width / 2 + reach * self.size
        ]

    def glyph_of(self, character: Character) -> Blob | None:
        x = self.x(character)
        return min(self.glyphs, key=lambda glyph: max(glyph.left - x, x - glyph.right), default=None)

    def letters(self) -> list[Blob]:
        """The glyphs that are too large for punctuation, and whole."""
        return [
            glyph
            for glyph in self.glyphs
            if glyph.height >= _RULES.letter_height * self.size
            and glyph.width >= _RULES.letter_width * self.size
            and glyph.left > 0
            and glyph.right < self.width
            and glyph.height < self.height
        ]

    def unexplained(self, characters: Sequence[Character]) -> list[Blob]:
        """The recogniser passes over a letter that it does not know, and stays sure of the rest."""
        skipped = [glyph for glyph in self.letters() if not self.characters_in(glyph, characters)]
        unmatched = [glyph for glyph in skipped if not self._is_next_door(glyph, characters)]
        return [glyph for glyph in unmatched if not self._is_ornament(glyph, characters)]

    def is_repetitive(self) -> bool:
        """Whether one mark is repeated all along, as in a rule of stars or a fence."""
        profile = self.mask[self.height // 6 : -self.height // 6].sum(axis=0).astype(float)
        profile -= profile.mean()
        lags = range(1, min(self.height, self.width // 3))
        likeness = [profile[lag:] @ profile[:-lag] / max(1.0, profile @ profile) for lag in lags]
        unlike = next((index for index, value in enumerate(likeness) if value < 0), len(likeness))
        return bool(max(likeness[unlike:], default=0) >= _RULES.repetitive)

    def _is_next_door(self, glyph: Blob, characters: Sequence[Character]) -> bool:
        """Whether a neighbour has its letter: one with two and room for one, or the other half of a broken letter."""
        index = self.glyphs.index(glyph)
        letters = [one for one in characters if one.text.isascii() and one.text.isalpha()]
        for other in self.glyphs[max(0, index - 1) : index] + self.glyphs[index + 1 : index + 2]:
            count, both = sum(self.glyph_of(one) == other for one in letters), (glyph | other).width
            is_half = both <= min(glyph.width + other.width + 1, _RULES.broken_letter * self.size)
            if (count > 1 and other.width < _RULES.one_letter * self.size) or (count and is_half):
                return True
        return False

    def _is_ornament(self, glyph: Blob, characters: Sequence[Character]) -> bool:
        """Of a row of stars it reads only some."""
        shown = [one for one in characters if one.text != " "]
        return bool(shown) and min(shown, key=lambda one: abs(self.x(one) - glyph.x)).text in _RULES.ornaments


def _is_wide(text: str) -> bool:
    return text >= "\u2100" or text in "%¼½¾«»MWmw"


def straightest(mask: Pixels, starts: Sequence[int], ends: Sequence[int]) -> tuple[float, NDArray[np.intp]]:
    """Of the straight paths from a row at the left to a row at the right, the most inked: its share, and its rows."""
    columns = np.arange(mask.shape[1])
    first, last = (each.reshape(-1, 1) for each in np.meshgrid(starts, ends, indexing="ij"))
    paths = first + (2 * (last - first) * columns + len(columns)) // (2 * len(columns))
    shares = mask[paths, columns].mean(axis=1)
    best = np.flatnonzero(shares == shares.max())
    return float(shares.max()), paths[best[len(best) // 2]]
