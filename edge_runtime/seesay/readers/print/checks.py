"""From a reading to finished lines. The recogniser's own confidence is not enough, so each is checked in other ways."""

import re
import unicodedata
from dataclasses import replace
from functools import cached_property

from seesay.readers.findings import Cause, Line
from seesay.readers.print.boxes import Box, cut_strip, part_of, sides
from seesay.readers.print.fractions import with_fractions
from seesay.readers.print.ink import Blob, Ink
from seesay.readers.print.lookalikes import with_letters, with_rn
from seesay.readers.print.marks import (
    crossed_out,
    has_lost_point,
    has_worn_twin,
    may_hide_cents,
    with_raised,
    with_spaces,
)
from seesay.readers.print.networks import Character, Networks
from seesay.readers.print.page import Page
from seesay.readers.print.recognition import Recognised
from seesay.readers.print.rules import PRINT
from seesay.readers.print.surroundings import Surroundings, is_cut

_RULES = PRINT.checks
_ODD_NUMBER = re.compile(_RULES.odd_number)


class Checks:
    """One box's reading, beside its ink. The glyphs that it skipped lie before its letters, among them or after."""

    def __init__(self, networks: Networks, page: Page, found: Recognised) -> None:
        self._networks, self._page, self._box, self._found = networks, page, found.box, found
        self._first_text = found.text
        self._ink = ink = Ink(cut_strip(page.pixels, found.box, PRINT.ink.height))
        if found.is_print:
            self._found = replace(found, characters=with_fractions(found.characters, ink, networks.characters))
        skipped = ink.unexplained(self._found.characters)
        places = [ink.x(one) for one in self._found.characters if one.text.isalnum()] or [0.0]
        self._before = [glyph for glyph in skipped if glyph.x < places[0]]
        self._among = [glyph for glyph in skipped if places[0] <= glyph.x <= places[-1]]
        self._after = [glyph for glyph in skipped if glyph.x > places[-1]]

    def lines(self) -> list[Line]:
        """None for noise, and several if only a part is crossed out or unread."""
        if self._is_code():
            return []
        if not self._found.is_print:
            return self._unread()
        if self._is_foreign():
            skipped = self._before + self._among + self._after
            return [*self._long_numbers(), self._line(self._span(skipped[0].left, skipped[-1].right), "script")]
        if self._is_scrap():
            return [self._line(self._box, None)] if len(self._found.chances) > 1 else []
        ends = [self._span(end[0].left, end[-1].right) for end in (self._before, self._after) if len(end) > 1]
        return self._read() + [self._line(end, "script") for end in ends]

    def smudges(self) -> list[Box]:
        """Lines beside this one that are too blurred for the detector."""
        return self._surroundings.smudges() if self._found.stands_alone and len(self._found.chances) > 2 else []

    @cached_property
    def _surroundings(self) -> Surroundings:
        return Surroundings(self._page.pixels, self._box, self._ink)

    def _is_code(self) -> bool:
        """A QR code or a barcode passes for a few letters, but has far more strokes."""
        count, middle = max(1, len(self._found.chances)), self._ink.mask[self._ink.height // 4 : -self._ink.height // 4]
        strokes = int((middle[:, 1:] > middle[:, :-1]).sum()) / len(middle)
        is_compact = self._ink.width < _RULES.unread_width * count * self._ink.height
        return count < _RULES.scrap and is_compact and strokes > _RULES.most_strokes * count

    def _is_scrap(self) -> bool:
        """A reading with several weak letters is of no use to a listener, unless it holds a number."""
        found = self._found
        weak = sum(chance < PRINT.wording.sure for chance in found.chances)
        number = [one for one in found.characters if one.text.isdecimal() and one.chance >= PRINT.wording.sure]
        return weak > _RULES.scrap_weak * len(found.chances) and len(number) < _RULES.scrap

    def _unread(self) -> list[Line]:
        """A box with no reading is print only if it holds a row of marks."""
        ink, (width, height) = self._ink, sides(self._box)
        is_long = width >= _RULES.unread_width * height or (width > height and len(ink.blobs) >= _RULES.unread_marks)
        is_row = is_long and _width(ink.letters()) >= _RULES.unread_fill * ink.width
        if not is_row or ink.contrast < _RULES.unread_contrast or ink.is_repetitive():
            return []
        return [self._line(self._box, "script" if self._is_foreign() else None)]

    def _is_foreign(self) -> bool:
        """Whether so many letters were skipped that the rest would mislead, as the digits of a Korean dose do."""
        skipped, whole = self._before + self._among + self._after, _width(self._ink.letters())
        if len(skipped) < 2:
            return False
        is_scrap = len(self._found.chances) < _RULES.scrap or not self._found.is_print
        is_holed = len(self._among) > 1 and _width(self._among) >= _RULES.foreign_among * whole
        return is_holed or (is_scrap and _width(skipped) >= _RULES.foreign_share * whole)

    def _long_numbers(self) -> list[Line]:
        """A date or a time still means something, with the words around it unread."""
        characters, ink = self._found.characters, self._ink
        matches = re.finditer(r"[0-9]{2,}(?:[.:/-] ?[0-9]{2,})+", "".join(one.text for one in characters))
        runs = [characters[match.start() : match.end()] for match in matches]
        whole = [run for run in runs if not any(ink.x(run[0]) < one.x < ink.x(run[-1]) for one in self._among)]
        return [self._part(run, self._around(run)) for run in whole]

    def _read(self) -> list[Line]:
        ink = self._ink
        characters = with_raised(with_spaces(with_letters(self._found.characters), ink), ink)
        has_glare, cut = self._surroundings.has_glare(), is_cut(self._box, ink, characters, self._page.bounds)
        ceiling = _RULES.failed if has_glare or self._fails(characters) else 1.0
        cause: Cause | None = "glare" if has_glare else None
        runs = crossed_out(characters, ink)
        parts = [(self._part(run, self._around(run) if runs[1:] else self._box), is_struck) for run, is_struck in runs]
        return [
            replace(line, confidence=min(ceiling, line.confidence), cause=cause, cut=cut, crossed_out=is_struck)
            for line, is_struck in parts
        ]

    def _fails(self, characters: list[Character]) -> bool:
        is_odd = _ODD_NUMBER.search(Recognised(self._box, characters).text) is not None
        is_marked = any(check(characters, self._ink) for check in (has_lost_point, may_hide_cents, has_worn_twin))
        return is_odd or is_marked or self._skips_a_letter() or self._reads_otherwise()

    def _skips_a_letter(self) -> bool:
        """One mark that stands apart from a word may be a logo or a bullet."""
        text, ink = self._found.text, self._ink
        for end, character in ((self._before, text[0]), (self._after, text[-1])):
            if len(end) == 1:
                gaps = [abs(one.x - end[0].x) - (one.width + end[0].width) / 2 for one in ink.glyphs if one != end[0]]
                if character.isdecimal() or min(gaps, default=0) < _RULES.word_gap * ink.size:
                    return True
        return bool(self._among)

    def _reads_otherwise(self) -> bool:
        """Large digits may be a display's, whose point and faint digits the recogniser often loses.

        They must read the same when stretched, with more of what is beside them. Digits with no point must also
        stand so clear of each other that the ink would have shown one.
        """
        found, (width, height) = self._found, sides(self._box)
        digits = [one for one in found.characters if one.text.isdecimal()]
        is_numeral = len(digits) >= _RULES.numeral_share * len(found.chances)
        if not is_numeral or found.text != self._first_text or height < _RULES.numeral_height * self._page.short_side:
            return False
        if re.fullmatch(r"[0-9 ]{2,}[.,]?", found.text) and not self._stand_clear(digits):
            return True
        beside = _RULES.numeral_beside * height / width
        strip = cut_strip(self._page.pixels, part_of(self._box, -beside, 1 + beside), stretch=_RULES.stretch)
        again = Recognised(self._box, self._networks.characters(strip))
        return _numbers(found.text) != _numbers(again.text)

    def _stand_clear(self, digits: list[Character]) -> bool:
        glyphs = {self._ink.glyph_of(one) for one in digits}
        are_apart = len(glyphs) == len(digits) and all(one and one.height < self._ink.height for one in glyphs)
        return are_apart and self._ink.contrast >= _RULES.clear_contrast

    def _part(self, run: list[Character], box: Box) -> Line:
        part = Recognised(box, run)
        return Line(with_rn(part.text), round(part.confidence, 3), self._page.in_photo(box))

    def _around(self, run: list[Character]) -> Box:
        return self._span(self._ink.x(run[0]) - self._ink.size / 2, self._ink.x(run[-1]) + self._ink.size / 2)

    def _span(self, left: float, right: float) -> Box:
        return part_of(self._box, max(0.0, left / self._ink.width), min(1.0, right / self._ink.width))

    def _line(self, box: Box, cause: Cause | None) -> Line:
        return Line("", 0.0, self._page.in_photo(box), cause)


def _numbers(text: str) -> list[str]:
    return re.findall(r"[0-9]+(?:[.,][0-9]+)*", unicodedata.normalize("NFKC", text).replace(" ", ""))


def _width(glyphs: list[Blob]) -> int:
    return sum(glyph.width for glyph in glyphs)
