"""Fractions in one glyph. The recogniser takes most of them for ½, or skips them, so each half is read by itself."""

from collections.abc import Callable

import numpy as np

from seesay.readers.print.boxes import resized
from seesay.readers.print.ink import Blob, Ink, merged, straightest
from seesay.readers.print.networks import Character, Pixels
from seesay.readers.print.rules import PRINT

_RULES = PRINT.fractions
_SIGNS = set(_RULES.signs.values())

Read = Callable[[Pixels], list[Character]]


def with_fractions(characters: list[Character], ink: Ink, read: Read) -> list[Character]:
    """A fraction whose halves can't be read is left as it was, in doubt."""
    doubt = PRINT.checks.failed
    characters = [one._replace(chance=min(one.chance, doubt)) if one.text in _SIGNS else one for one in characters]
    for blob in merged(ink.blobs, 0):
        own = [one for one in characters if one.text != " " and blob.left <= ink.x(one) <= blob.right]
        if _may_be_fraction(blob, own, ink) and (halves := _halves(blob, ink)):
            above, below = (read(_as_strip(half)) for half in halves)
            sign = _RULES.signs.get("/".join("".join(one.text for one in half).strip() for half in (above, below)))
            if sign:
                fraction = Character(sign, min(one.chance for one in above + below), blob.x / ink.width)
                others = [one for one in characters if one not in own]
                characters = sorted([*others, fraction], key=lambda one: one.place)
    return characters


def _may_be_fraction(blob: Blob, own: list[Character], ink: Ink) -> bool:
    narrowest, widest = _RULES.widths
    fits = narrowest <= blob.width / blob.height <= widest and blob.height >= _RULES.least_height * ink.size
    return fits and all((one.text.isnumeric() and one.text < "\u2e80") or one.text in "/%" for one in own)


def _halves(blob: Blob, ink: Ink) -> tuple[Pixels, Pixels] | None:
    """The ink on each side of a slash, if that is high on its left and low on its right."""
    where = slice(blob.top, blob.bottom), slice(blob.left, blob.right)
    mask, (height, width) = ink.mask[where], (blob.height, blob.width)
    share, path = straightest(mask.T, range(width * 11 // 20, width), range(width * 9 // 20))
    if share < _RULES.least_slash:
        return None
    aside = np.arange(width) - path[:, None]
    # Where a digit touches the slash, the slash is as thick as it is elsewhere.
    runs = [_runs(mask[row], column) for row, column in enumerate(path.tolist())]
    left, right = (sorted(side)[height // 3] + 1 for side in zip(*runs, strict=True))
    above, below = mask * (aside < -left), mask * (aside > right)
    split = round(_RULES.half_height * height)
    for half, stray in ((above, above[split:]), (below, below[:-split])):
        if half.sum() < _RULES.least_half * mask.sum() or stray.sum() > _RULES.most_stray * half.sum():
            return None
    shades = np.minimum(255, ink.depth[where] * (220 / ink.contrast)).astype(np.uint8)
    return (
        (shades * (aside < -left))[_bounds(above, 0, split)],
        (shades * (aside > right))[_bounds(below, height - split, height)],
    )


def _runs(row: Pixels, column: int) -> tuple[int, int]:
    """How far the ink goes on to the left of a column, and to its right."""
    return int(np.append(row[:column][::-1], 0).argmin()), int(np.append(row[column + 1 :], 0).argmin())


def _bounds(mask: Pixels, top: int, bottom: int) -> tuple[slice, slice]:
    rows, columns = np.nonzero(mask[top:bottom])
    return slice(top + rows.min(), top + rows.max() + 1), slice(columns.min(), columns.max() + 1)


def _as_strip(shades: Pixels) -> Pixels:
    """Black on white, with the room around it that the recogniser is used to."""
    margin, height = max(1, len(shades) // 4), PRINT.networks.line_height
    framed = 255 - np.pad(shades, [(margin, margin), (2 * margin, 2 * margin)])
    width = max(PRINT.boxes.narrowest_strip, round(framed.shape[1] * height / len(framed)))
    return resized(np.dstack([framed] * 3), width, height)
