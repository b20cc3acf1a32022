"""What the ink shows and the recogniser misses: raised digits, a stroke through a word, a lost point."""

import re
from itertools import groupby, pairwise

import numpy as np

from seesay.readers.print.ink import Blob, Ink, straightest
from seesay.readers.print.networks import Character
from seesay.readers.print.rules import PRINT

_RULES = PRINT.marks
_POWERS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def with_spaces(characters: list[Character], ink: Ink) -> list[Character]:
    """The recogniser may run two numbers into one. They are parted where it half saw a space, and the ink has a gap."""
    spaced = characters[:1]
    for before, after in pairwise(characters):
        if before.text.isdecimal() and after.text.isdecimal() and after.space >= _RULES.least_space:
            left, right = ink.glyph_of(before), ink.glyph_of(after)
            if left and right and right.left - left.right >= _RULES.space_gap * ink.size:
                spaced.append(Character(" ", 1.0, (before.place + after.place) / 2))
        spaced.append(after)
    return spaced


def with_raised(characters: list[Character], ink: Ink) -> list[Character]:
    """Small, raised digits after a whole number are its cents, or after a ten its power."""
    text = "".join(one.text for one in characters)
    for number in reversed(list(re.finditer(r"[0-9](?:[ ,.]?[0-9])+", text))):
        digits = [index for index in range(*number.span()) if text[index].isdecimal()]
        glyphs = [glyph for index in digits if (glyph := ink.glyph_of(characters[index]))]
        for count in (2, 1):
            if len(glyphs) > count and all(_is_raised(glyph, glyphs[-count - 1]) for glyph in glyphs[-count:]):
                end, raised = digits[-count - 1] + 1, [characters[index] for index in digits[-count:]]
                if re.search(r"[x×*] ?10$" if count == 2 else "10$", text[:end]):
                    raised = [one._replace(text=one.text.translate(_POWERS)) for one in raised]
                elif count == 2:
                    raised.insert(0, Character(".", 1.0, raised[0].place))
                else:
                    raised = [raised[0]._replace(chance=PRINT.checks.failed)]
                if "." not in text[number.start() : end]:
                    characters = [*characters[:end], *raised, *characters[number.end() :]]
                break
    return characters


def _is_raised(glyph: Blob, beside: Blob) -> bool:
    lowest, highest = _RULES.raised_heights
    is_small = lowest <= glyph.height / beside.height <= highest
    is_near = glyph.left - beside.right < beside.height
    return is_small and is_near and beside.bottom - glyph.bottom >= _RULES.raised_by * beside.height


def crossed_out(characters: list[Character], ink: Ink) -> list[tuple[list[Character], bool]]:
    """The line in runs, each with whether a stroke goes through it."""
    struck = [blob for blob in ink.blobs if _is_struck(blob, characters, ink)]
    runs: list[tuple[list[Character], bool]] = []
    for is_struck, run in groupby(characters, lambda one: any(b.left <= ink.x(one) <= b.right for b in struck)):
        # The ends of the stroke pass for dashes.
        own = list(run)
        ends = (own[0], own[-1]) if is_struck else ()
        runs.append(([one for one in own if not (one in ends and one.text in "-–—_")], is_struck))
    return [run for run in runs if any(one.text.isalnum() for one in run[0])] if struck else [(characters, False)]


def _is_struck(blob: Blob, characters: list[Character], ink: Ink) -> bool:
    """A stroke joins a word into one blob, and is all the ink that there is between its letters."""
    own = [one for one in ink.characters_in(blob, characters) if one.text.isalnum()]
    has_digit = any(one.text.isdecimal() for one in own)
    is_word = has_digit or sum(one.text.isascii() for one in own) > 3
    if not is_word or blob.width < _RULES.struck_width * ink.size or blob.height < ink.size / 2:
        return False
    mask = ink.mask[blob.top : blob.bottom, blob.left : blob.right]
    rows = range(0, blob.height, 2)
    share, path = straightest(mask, rows, rows)
    if share < _RULES.least_stroke or abs(path[len(path) // 2] / blob.height - 0.5) > _RULES.off_middle:
        return False
    away = np.abs(np.arange(blob.height)[:, None] - path) > _RULES.stroke_reach * blob.height
    is_bare = ~(mask * away).any(axis=0)
    gaps = int((is_bare[1:] & ~is_bare[:-1]).sum())
    if gaps < max(2, len(own) / 2) or is_bare.mean() > _RULES.most_bare:
        return False
    # Blur also joins letters, but leaves a haze above and below the join. Missing a struck price is the worse error.
    depth = ink.depth[blob.top : blob.bottom, blob.left : blob.right]
    is_hazy = (depth * away).max(axis=0) > _RULES.haze * depth[path, np.arange(blob.width)]
    return has_digit or bool(is_hazy[is_bare].mean() <= 0.5)


def may_hide_cents(characters: list[Character], ink: Ink) -> bool:
    """Whether a whole number ends in digits that have run into a frame or a shadow, so that they might be raised."""
    shown = [one for one in characters if one.text != " "]
    if not re.fullmatch(r"\D?[0-9]{3,5}", "".join(one.text for one in shown)):
        return False
    return not any(ink.characters_in(glyph, shown[-2:]) for glyph in ink.glyphs if glyph.height < ink.height)


def has_worn_twin(characters: list[Character], ink: Ink) -> bool:
    """Whether a digit that stands alone, and that a letter could pass for, is in pieces."""
    text = "".join(one.text for one in characters)
    alone = re.finditer(rf"(?<!\S)[{_RULES.twins}](?!\S)", text)
    glyphs = [ink.glyph_of(characters[match.start()]) for match in alone]
    return any(sum(one.left <= blob.x <= one.right for blob in ink.blobs) > 1 for one in glyphs if one)


def has_lost_point(characters: list[Character], ink: Ink) -> bool:
    """Whether a dot lies on the baseline between two digits, where nothing was read."""
    if re.search(r"[0-9][.,][0-9]", "".join(one.text for one in characters)):
        return False
    smallest, largest = (share * ink.size for share in _RULES.point_sizes)
    dots = [
        blob
        for blob in ink.blobs
        if smallest <= min(blob.width, blob.height) <= max(blob.width, blob.height) <= largest
    ]
    for before, after in pairwise(one for one in characters if one.text != " "):
        if dots and before.text.isdecimal() and after.text.isdecimal():
            left, right = ink.glyph_of(before), ink.glyph_of(after)
            if left and right and any(_is_point(dot, left, right, ink.size) for dot in dots):
                return True
    return False


def _is_point(dot: Blob, left: Blob, right: Blob, size: float) -> bool:
    slack = _RULES.point_slack * size
    return left.right - slack < dot.x < right.left + slack and abs(dot.bottom - right.bottom) < 2 * slack
