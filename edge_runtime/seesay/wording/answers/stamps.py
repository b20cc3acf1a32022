"""Each date in the print, with the label that tells what it is for."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from seesay.readers.findings import Code, Line
from seesay.wording.answers.common import offset, pattern, plain
from seesay.wording.answers.dates import DATES, Written, find_dates
from seesay.wording.code_meaning import meanings_of


@dataclass(frozen=True)
class Stamp:
    """`kind` is that of its label, if it has one. A code's date has no `line`."""

    date: Written
    line: Line | None
    kind: str | None


def find_stamps(lines: Sequence[Line]) -> list[Stamp]:
    """A label before a date on its own line counts first, and then the nearest that has no date of its own."""
    page = plain(" ".join(line.text for line in lines))
    stamps: list[Stamp] = []
    spare = []
    for line in lines:
        text, start = plain(line.text), 0
        for date in find_dates(text, page):
            is_last_day = pattern(DATES.label_after).search(text[date.end :])
            kind = _last_label(text[start : date.start]) or ("expires" if is_last_day else None)
            stamps.append(Stamp(date, line, kind))
            start = date.end
        if kind := _last_label(text[start:]):
            spare.append((line, kind))
    pairs = [
        (distance, at, label)
        for at, stamp in enumerate(stamps)
        for label, (line, _) in enumerate(spare)
        if stamp.line and (distance := _distance(line, stamp.line)) < DATES.label_reach
    ]
    used = set()
    for _, at, label in sorted(pairs):
        if stamps[at].kind is None and label not in used:
            stamps[at] = replace(stamps[at], kind=spare[label][1])
            used.add(label)
    return [stamp for stamp in stamps if stamp.kind != "other" and (stamp.kind or not stamp.date.needs_label)]


def coded_stamps(codes: Sequence[Code]) -> list[Stamp]:
    """The dates of GS1 codes."""
    products = [meaning for code in codes for meaning in meanings_of(code) if meaning.kind == "product"]
    fields = [field for product in products for field in product.fields.items() if field[0] in DATES.coded]
    return [Stamp(Written(value, 0, 0, (value,), False), None, DATES.coded[name]) for name, value in fields]


def _last_label(text: str) -> str | None:
    """The kind of the label that the text ends with, or nearly. "MFG/EXP" tells nothing of the next date."""
    # A label of one letter is known only by the digits after it.
    probe = text + "00.00.00"
    found = [
        (match.end(), -rank, label.kind)
        for rank, label in enumerate(DATES.labels)
        for match in pattern(label.pattern).finditer(probe)
    ]
    if not found:
        return None
    end, _, kind = max(found)
    rest = text[end:]
    for source in DATES.stated_orders.values():
        rest = pattern(source).sub("", rest)
    is_shared = "/" in text and any(other == "made" != kind and end - at < 8 for at, _, other in found)
    if len(rest) > DATES.label_lead or is_shared or pattern(rf"{DATES.pointer}|\d").search(rest):
        return None
    return kind


def _distance(label: Line, date: Line) -> float:
    """In heights of the taller. A label stands before its date or over it, and one in the same row is the nearer."""
    if label is date or label.page != date.page:
        return math.inf
    height = max(label.height, date.height)
    across, down = (step / height for step in offset(date, label))
    gap = max(0.0, abs(across) - (label.width + date.width) / 2 / height)
    if down < -0.8 or (across < 0 and gap > 0):
        return math.inf
    return abs(down) + gap * (0.15 if abs(down) < 0.6 else 1)
