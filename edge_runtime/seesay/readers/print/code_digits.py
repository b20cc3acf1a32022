"""The number under a barcode. The bars give it without fault, and the recogniser often does not, so it is left out."""

import math
import re
from collections.abc import Sequence

from seesay.readers.findings import Code, Line
from seesay.readers.print.rules import PRINT

_RULES = PRINT.code_digits


def without_code_digits(lines: Sequence[Line], codes: Sequence[Code]) -> tuple[Line, ...]:
    """A digit or two at each end stand outside the bars, and may be lines of their own."""
    numbers = [code.text for code in codes if re.fullmatch("[0-9]{8,14}", code.text)]
    copies = [line for line in lines if any(_is_copy(line.text, number) for number in numbers)]
    return tuple(line for line in lines if line not in copies and not any(_is_end(line, copy) for copy in copies))


def _is_copy(text: str, number: str) -> bool:
    """A price or a date is none. The guard bars are read as marks, or as ones."""
    digits = re.sub("[^0-9]", "", text)
    if re.search(r"[0-9][.,:/-][0-9]|[$£€¥]", text) or len(digits) < max(_RULES.least, len(text.replace(" ", "")) - 3):
        return False
    pairs = [digits[start : start + 2] for start in range(len(digits) - 1)]
    return sum(pair in number for pair in pairs) >= _RULES.share * len(pairs)


def _is_end(line: Line, copy: Line) -> bool:
    is_near = math.dist(line.middle, copy.middle) < copy.width / 2 + _RULES.reach * copy.height
    return is_near and re.fullmatch("[0-9>]", line.text) is not None
