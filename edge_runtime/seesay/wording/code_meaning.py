"""What the text of a barcode or a QR code means, as plain data. The formats are a table, in rules/codes.json."""

import calendar
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from urllib.parse import unquote

from seesay.readers.findings import Code
from seesay.records import load_rules
from seesay.rewriting import Rewrites, rewrite, whole
from seesay.wording.links import follow

_FLAGS = re.IGNORECASE | re.ASCII


@dataclass(frozen=True)
class Meaning:
    """A code, or a part of one. Its `fields` are in the order that they are said. What fits no format is "text".

    A "product" may have the dates in `gs1_dates`, as 2030-07-13 or 2030-07.
    """

    kind: str
    fields: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Format:
    """`match` finds it in a text, in any letter case. One that is `inline` is looked for in other formats' fields too.

    `keys` are names and patterns. A pattern takes the place of {} in `field`, whose one group then finds each value.
    Of two keys with one name, the first that finds any is used. `rewrites`, and then `percent`, undo a value's escapes.
    """

    kind: str
    match: str
    field: str = "{}"
    keys: tuple[tuple[str, str], ...] = ()
    rewrites: Rewrites = ()
    percent: bool = False
    inline: bool = False


@dataclass(frozen=True)
class MeaningRules:
    # A text is binary data if it has a `control` character, and more than `rare_share` of it is `rare`.
    control: str
    rare: str
    rare_share: float
    # Control characters, and those that hide or reverse text. It spares a line's first, which marks a vCard's fold.
    unseen: str
    gs1_dates: tuple[str, ...]
    parts: dict[str, str]
    formats: tuple[Format, ...]


MEANING = load_rules("codes", MeaningRules)


def meanings_of(code: Code) -> list[Meaning]:
    """Its parts, in order. Most codes have one."""
    # Some makers pad a text with zeros.
    text = code.text.rstrip("\0")
    if re.search(MEANING.control, text) and len(re.findall(MEANING.rare, text)) > MEANING.rare_share * len(text):
        return [Meaning("binary")]
    return _split(re.sub(MEANING.unseen, " ", text.replace("\r\n", "\n")).strip(" \n"), MEANING.formats)


def meanings_within(value: str) -> list[Meaning]:
    """The parts of a field's value, which may hold a link or a secret."""
    return _split(value, [one for one in MEANING.formats if one.inline])


def _split(text: str, formats: Sequence[Format]) -> list[Meaning]:
    """The first format takes what it matches, and leaves the rest to the others."""
    if not text:
        return []
    if not formats:
        return [Meaning("text", {"text": _one_line(text)})]
    meanings, done = [], 0
    for found in re.finditer(whole(formats[0].match, MEANING.parts), text, _FLAGS):
        meanings += [*_split(text[done : found.start()], formats[1:]), _parse(found[0], formats[0])]
        done = found.end()
    return meanings + _split(text[done:], formats[1:])


def _parse(text: str, form: Format) -> Meaning:
    if form.kind == "link":
        return Meaning(*follow(text))
    fields: dict[str, str] = {}
    for name, key in form.keys:
        value = ", ".join(dict.fromkeys(_values(text, form, name, key)))
        if name in MEANING.gs1_dates and value:
            date = _gs1_date(value)
            name, value = (name, date) if date else ("bad_date", value)
        if value:
            fields.setdefault(name, value)
    return Meaning(form.kind, fields)


def _values(text: str, form: Format, name: str, key: str) -> Iterator[str]:
    for found in re.finditer(form.field.replace("{}", key), text, _FLAGS):
        value = rewrite(found[1], form.rewrites, MEANING.parts)
        # To undo the escapes in an address could change its host.
        if form.percent and name != "address":
            value = unquote(value)
        if value := _one_line(value).strip(" "):
            yield value


def _gs1_date(digits: str) -> str | None:
    """From YYMMDD, in which a day of 00 means none."""
    if not re.fullmatch("[0-9]{6}", digits):
        return None
    year, month, day = 2000 + int(digits[:2]), int(digits[2:4]), int(digits[4:])
    if not 1 <= month <= 12 or day > calendar.monthrange(year, month)[1]:
        return None
    return f"{year}-{month:02}-{day:02}".removesuffix("-00")


def _one_line(text: str) -> str:
    return re.sub(MEANING.unseen, " ", text.replace("\n", " "))
