"""What a box says, which way up it is, and whether it is print at all."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from statistics import fmean

from seesay.readers.print.boxes import Box, cut_strip, sides, turned
from seesay.readers.print.networks import Character, Networks, Pixels
from seesay.readers.print.rules import PRINT

_RULES = PRINT.recognition


@dataclass(frozen=True, eq=False)
class Recognised:
    box: Box
    characters: list[Character]

    @property
    def text(self) -> str:
        return " ".join("".join(character.text for character in self.characters).split()).replace("°℃", "°C")

    @property
    def chances(self) -> list[float]:
        """Of the letters and digits, and of the marks before a digit, such as a decimal point."""
        return [
            chance
            for (character, chance, *_), (following, *_) in pairwise([*self.characters, Character(" ", 0.0, 1.0)])
            if character.isalnum() or (character != " " and following.isdecimal())
        ]

    @property
    def confidence(self) -> float:
        """That of its weakest character. A misread digit can be a dose, so one in a number counts for less."""
        text = "".join(one.text for one in self.characters)
        powers = [int(one.text.isalnum()) for one in self.characters]
        for number in re.finditer(r"[-−.,]?[0-9]+(?:[.,/-][0-9]+)*", text):
            power = _RULES.lone_digit_power if len(number[0]) == 1 else _RULES.number_power
            powers[number.start() : number.end()] = [power] * len(number[0])
        return min((one.chance**power for one, power in zip(self.characters, powers, strict=True) if power), default=0)

    @property
    def mean(self) -> float:
        return fmean(self.chances or [0])

    @property
    def evidence(self) -> float:
        """About how many characters are sure."""
        return sum(chance**8 for chance in self.chances)

    @property
    def is_print(self) -> bool:
        return self._reaches(_RULES.least_means)

    @property
    def is_certain(self) -> bool:
        return len(self.chances) >= _RULES.least_certain and min(self.chances) >= _RULES.certain

    @property
    def stands_alone(self) -> bool:
        """Whether it would be believed with no other print in the picture."""
        is_plain_digit = re.fullmatch("[2-9]", self.text) and self.mean >= _RULES.least_plain_digit
        return bool(is_plain_digit) or self._reaches(_RULES.least_means_alone)

    @property
    def is_plainly_upright(self) -> bool:
        """Digits, and a few capitals, are as good upside down or in a mirror."""
        return self.is_certain and not self.text.isdecimal() and len(self.chances) > _RULES.least_certain

    def _reaches(self, least_means: Sequence[float]) -> bool:
        """The last of them is for any longer line too."""
        return self.mean >= least_means[min(len(self.chances), len(least_means)) - 1]


class Recogniser:
    """Reads boxes of one picture, none of them twice."""

    def __init__(self, networks: Networks, pixels: Pixels) -> None:
        self._networks, self._pixels, self._known = networks, pixels, dict[bytes, Recognised]()

    def read(self, box: Box) -> Recognised:
        """The box as the page has it, unless it is clearly better read another way up."""
        first, *others = _ways_up(box)
        best = self._as_it_is(first)
        if best.mean >= (_RULES.certain if _is_column(box) else _RULES.retry_below):
            return best
        other = max(map(self._as_it_is, others), key=lambda found: found.evidence)
        return other if other.evidence > max(_RULES.clearly_better * best.evidence, best.evidence + 1) else best

    def are_upright(self, boxes: Sequence[Box]) -> bool:
        """Whether the first few leave no doubt of it, which is quicker to tell than `turn`."""
        if 2 * sum(map(_is_column, boxes)) >= len(boxes):
            return False
        rows = (box for box in boxes[: 2 * _RULES.voters] if not _is_column(box))
        return len(list(islice((box for box in rows if self._as_it_is(box).is_plainly_upright), 2))) == 2

    def turn(self, boxes: Sequence[Box]) -> int:
        """By how many quarters the print is turned clockwise. The largest lines decide, and upright wins a doubt."""
        votes = [0.0] * 4
        for box in sorted(boxes, key=lambda box: -max(sides(box)))[: _RULES.voters]:
            long = max(sides(box)) >= _RULES.long * min(sides(box))
            for quarters in ((1, 3) if _is_column(box) else (0, 2)) if long else range(4):
                found = self._as_it_is(turned(box, quarters))
                # Chinese is also written downwards, and the recogniser reads that as if it were turned.
                votes[0 if quarters == 1 and self._is_stacked(found) else quarters] += found.evidence
                if quarters == 0 and found.is_certain:
                    break
        best = max(range(4), key=votes.__getitem__)
        return best if votes[best] > _RULES.clearly_better * votes[0] + 0.5 else 0

    def is_mirrored(self, boxes: Sequence[Box]) -> bool:
        """Digits and some capitals are as good in a mirror, so the lines that read badly as they stand decide."""
        gain = 0.0
        for box in sorted(boxes, key=lambda box: -max(sides(box)))[: _RULES.voters]:
            found = self._as_it_is(box)
            if found.is_plainly_upright:
                return False
            if found.mean < _RULES.certain and not _is_column(box):
                flipped = self._as_it_is(box[[1, 0, 3, 2]])
                if flipped.stands_alone or flipped.evidence < found.evidence:
                    gain += flipped.evidence - _RULES.clearly_better * self.read(box).evidence
        return gain > _RULES.mirror_gain

    def _is_stacked(self, found: Recognised) -> bool:
        """Whether a column's characters stand upright: its first one is then better read with no turn."""
        if found.text.isascii() or not _is_column(turned(found.box, -1)):
            return False
        width, height = sides(found.box)
        first = found.box.copy()
        first[[1, 2]] = first[[0, 3]] + (first[[1, 2]] - first[[0, 3]]) * height / width
        return self._as_it_is(turned(first, -1)).evidence >= self._as_it_is(first).evidence

    def _as_it_is(self, box: Box) -> Recognised:
        key = box.tobytes()
        if key not in self._known:
            self._known[key] = Recognised(box, self._networks.characters(cut_strip(self._pixels, box)))
        return self._known[key]


def _is_column(box: Box) -> bool:
    width, height = sides(box)
    return height >= _RULES.long * width


def _ways_up(box: Box) -> list[Box]:
    """The likeliest first. A tall box is a turned line, or one narrow character."""
    return [turned(box, quarters) for quarters in ((1, 3, 0) if _is_column(box) else (0, 2))]
