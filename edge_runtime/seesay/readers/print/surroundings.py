"""What lies around a line and may hide print: glare, a smudge that the detector passed over, the photo's edge."""

from collections.abc import Sequence
from statistics import median

import cv2
import numpy as np

from seesay.readers.print.boxes import Box, cut_strip, part_of, sides
from seesay.readers.print.ink import Blob, Ink, depth_of, find_blobs, to_grey
from seesay.readers.print.networks import Character, Pixels
from seesay.readers.print.rules import PRINT

_RULES = PRINT.surroundings
# Lines are this many pixels high here.
_UNIT = _RULES.line_height


class Surroundings:
    """A small grey picture of a line and of what is within `reach` heights of it."""

    def __init__(self, pixels: Pixels, box: Box, ink: Ink) -> None:
        (width, height), reach = sides(box), _RULES.reach
        self._ink, self._margin = ink, reach * _UNIT
        self._window = part_of(box, -reach * height / width, 1 + reach * height / width, -reach, 1 + reach)
        self._grey = to_grey(cut_strip(pixels, self._window, (1 + 2 * reach) * _UNIT))

    def has_glare(self) -> bool:
        """Whether a patch far lighter than the paper, and wide enough to hide a letter, is on or by the line."""
        grey, margin = self._grey, self._margin
        rows = grey[margin + _UNIT // 4 : margin + _UNIT - _UNIT // 4]
        lightest = grey[margin - _UNIT // 4 : margin + _UNIT + _UNIT // 4].max(axis=0)
        paper = np.median(lightest[margin // 2 : -margin // 2]) if self._ink.is_dark else self._ink.paper
        lit = (rows.min(axis=0) >= max(_RULES.glare_level, paper + _RULES.glare_above)).astype(np.uint8)
        near = _RULES.glare_near * _UNIT
        return any(
            patch.width >= _RULES.glare_width * _UNIT
            and max(0, margin - near - patch.width) < patch.left < len(lit) - max(patch.width, margin - near)
            and self._is_on_paper(patch, lightest, float(paper))
            for patch in find_blobs(lit[None])
        )

    def _is_on_paper(self, patch: Blob, lightest: Pixels, paper: float) -> bool:
        """A white margin beside a tinted label is no glare, nor is a white letter: paper goes on behind glare."""
        beside = lightest[max(0, patch.left - _UNIT) : patch.left], lightest[patch.right : patch.right + _UNIT]
        is_wide = self._ink.is_dark or patch.width >= _UNIT
        return is_wide and all(np.abs(side - paper).min() < _RULES.glare_above / 2 for side in beside)

    def smudges(self) -> list[Box]:
        """Soft marks in the shape of a line, on bare paper. Sharp ones that the detector left are drawings or rules."""
        ink, (height, width) = self._ink, self._grey.shape
        depth = depth_of(self._grey, ink.is_dark, 1, 2 * _UNIT)
        mask = (depth > max(_RULES.faintest, _RULES.smudge_depth * ink.contrast)).astype(np.uint8)
        joined = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((1, _UNIT | 1), np.uint8)).astype(np.uint8)
        return [
            part_of(self._window, blob.left / width, blob.right / width, blob.top / height, blob.bottom / height)
            for blob in find_blobs(joined)
            if self._is_smudge(blob, depth)
        ]

    def _is_smudge(self, blob: Blob, depth: Pixels) -> bool:
        (lowest, highest), (height, width) = _RULES.smudge_heights, depth.shape
        is_line = lowest <= blob.height / _UNIT <= highest and blob.width >= _RULES.smudge_width * blob.height
        is_near = blob.right > self._margin and blob.left < width - self._margin
        is_whole = blob.top > 1 and blob.bottom < height - 1 and (blob.left > 0 or blob.right < width)
        if not (is_line and is_near and is_whole and blob.area >= _RULES.smudge_fill * blob.width * blob.height):
            return False
        patch = self._grey[blob.top - 2 : blob.bottom + 2, blob.left : blob.right].astype(int)
        deepest = int(depth[blob.top : blob.bottom, blob.left : blob.right].max())
        is_soft = np.abs(np.diff(patch, axis=0)).max() <= _RULES.smudge_slope * deepest
        above, below = patch[0], patch[-1]
        is_on_paper = np.abs(above - below).mean() + abs(above.mean() - self._ink.paper) < deepest / 2
        return bool(is_soft and is_on_paper and deepest >= 2 * _RULES.smudge_depth * self._ink.contrast)


def is_cut(box: Box, ink: Ink, characters: Sequence[Character], bounds: tuple[float, float, float, float]) -> bool:
    """Whether the line runs into the photo's left, top, right or bottom. A picture cropped to its line is not cut."""
    glyphs = [glyph for glyph in ink.glyphs if glyph.height < ink.height]
    read = [glyph for glyph in glyphs if ink.characters_in(glyph, characters)]
    if not read:
        return False
    # What is left of a cut letter stands close to the first or the last that was read.
    reach = _RULES.stump_gap * ink.size
    own = [glyph for glyph in glyphs if read[0].left - reach < glyph.right and glyph.left < read[-1].right + reach]
    left, right = own[0].left / ink.width, max(glyph.right for glyph in own) / ink.width
    top, bottom = (median(rows) / ink.height for rows in zip(*((one.top, one.bottom) for one in read), strict=True))
    inked = part_of(box, left, right, top, bottom)
    middles = (inked + np.roll(inked, -1, axis=0)) / 2
    gaps = np.minimum(middles - bounds[:2], bounds[2:] - middles).min(axis=1) - 1
    # A cut may also fall between two digits, and leave another number.
    first, last = (_RULES.cut_gap * sides(inked)[1] * characters[end].text.isdecimal() for end in (0, -1))
    above, after, below, before = gaps <= (0, last, 0, first)
    return bool((above or after or below or before) and gaps[0] + gaps[2] > _RULES.cropped * sides(inked)[1])
