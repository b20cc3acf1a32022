"""The dates in a line of print, by the forms of rules/dates.json."""

import calendar
import re
from dataclasses import dataclass
from datetime import date, timedelta

from seesay.records import load_rules
from seesay.wording.answers.common import pattern


@dataclass(frozen=True)
class Form:
    """`orders` are what its groups might be, as "dmy". With none, it has no year, or one that may be a day.

    MONTH and CODE in its `pattern` stand for any month's name or code. It may also be `in_east_asia` another order.
    """

    pattern: str
    orders: tuple[str, ...]
    in_east_asia: str | None = None
    needs_label: bool = False


@dataclass(frozen=True)
class Label:
    kind: str
    pattern: str


@dataclass(frozen=True)
class DateRules:
    months: tuple[str, ...]
    month_codes: tuple[str, ...]  # Canada's, which serve both of its languages.
    forms: tuple[Form, ...]  # An earlier form has the first claim on the characters.
    stated_orders: dict[str, str]  # A packet may say which order it uses.
    east_asian: str
    years: tuple[int, int]
    short_years: tuple[int, int]  # What a year of two digits can mean.
    labels: tuple[Label, ...]  # The kinds of last day come first, the most pressing at the top.
    coded: dict[str, str]  # The kind of each date that a product's code may have.
    label_after: str
    pointer: str  # A label with this says where the date is, and not what is next to it.
    made_somewhere: str  # With this and no label of a last day, a date that stands alone is the day of making.
    label_reach: float  # In heights of a line, from a label on a line of its own to its date.
    label_lead: int  # In characters, from a label to its date on one line.
    shelf_life: str  # Its groups are a count, and then years, months, weeks or days.
    numerals: str


DATES = load_rules("dates", DateRules)
# A month's name is a word of its own, unless a label runs into it: EXPMAR2027.
_MONTH = f"(?:(?<![a-z])|(?<=exp)|(?<=by|bb))(?:{'|'.join(DATES.months)})(?![a-z])"


@dataclass(frozen=True)
class Written:
    """A date as it is `printed` from `start` to `end` of its line. It may be any that it `means`, as 2027-03-04."""

    printed: str
    start: int
    end: int
    means: tuple[str, ...]
    needs_label: bool

    @property
    def value(self) -> str | None:
        return self.means[0] if len(self.means) == 1 else None


def find_dates(text: str, page: str) -> list[Written]:
    """From the left. `page` is all the print, which may settle the order of day and month."""
    found: list[Written] = []
    for form in DATES.forms:
        source = form.pattern.replace("MONTH", _MONTH).replace("CODE", "|".join(DATES.month_codes))
        for match in pattern(source).finditer(text):
            if any(match.start() < other.end and other.start < match.end() for other in found):
                continue
            means = _meanings(match, form, page)
            if means or not form.orders:
                found.append(Written(match[0].strip(), match.start(), match.end(), means, form.needs_label))
    return sorted(found, key=lambda written: written.start)


def _meanings(match: re.Match[str], form: Form, page: str) -> tuple[str, ...]:
    orders = list(form.orders)
    stated = [
        order for order, source in DATES.stated_orders.items() if len(orders) > 1 and pattern(source).search(page)
    ]
    if form.in_east_asia and (form.in_east_asia in stated or pattern(DATES.east_asian).search(page)):
        orders.append(form.in_east_asia)
    values = {order: value for order in orders if (value := _value(dict(zip(order, match.groups(), strict=True))))}
    return tuple(sorted({values[order] for order in stated if order in values} or set(values.values())))


def _value(parts: dict[str, str]) -> str | None:
    """None if there is no such day."""
    is_short = len(parts["y"]) < 4
    year, month = int(parts["y"]) + 2000 * is_short, _month(parts["m"])
    first, last = DATES.short_years if is_short else DATES.years
    if not (first <= year <= last and 1 <= month <= 12):
        return None
    if "d" not in parts:
        return f"{year}-{month:02}"
    day = int(parts["d"])
    return f"{year}-{month:02}-{day:02}" if 1 <= day <= calendar.monthrange(year, month)[1] else None


def _month(text: str) -> int:
    if text.isdecimal():
        return int(text)
    names = zip(DATES.months, DATES.month_codes, strict=True)
    return next(month for month, pair in enumerate(names, 1) if pattern("|".join(pair)).fullmatch(text))


@dataclass(frozen=True)
class ShelfLife:
    count: int
    unit: str

    def after(self, made: str) -> str | None:
        """The day that it leads to. The 31st leads to the last day of a shorter month."""
        year, month, *day = map(int, made.split("-"))
        if self.unit == "days":
            return (date(year, month, day[0]) + timedelta(self.count)).isoformat() if day else None
        year, month = divmod(12 * year + month - 1 + self.count * (12 if self.unit == "years" else 1), 12)
        last = calendar.monthrange(year, month + 1)[1]
        return f"{year}-{month + 1:02}" + (f"-{min(day[0], last):02}" if day else "")


def find_shelf_lives(text: str) -> list[ShelfLife]:
    lives = []
    for match in pattern(DATES.shelf_life).finditer(text):
        count, years, months, weeks, _ = match.groups()
        if count == "半":
            lives += [ShelfLife(6, "months")] if years else [ShelfLife(15, "days")] if months else []
        elif not (years and _count(count) > 10):
            unit = "years" if years else "months" if months else "days"
            lives.append(ShelfLife(_count(count) * (7 if weeks else 1), unit))
    return lives


def _count(text: str) -> int:
    """Digits, or a Chinese number below a hundred."""
    if text.isdecimal():
        return int(text)
    tens, ten, units = text.replace("两", "二").rpartition("十")
    digit = [DATES.numerals.find(part[-1]) + 1 if part else 0 for part in (tens, units)]
    return 10 * (digit[0] or bool(ten)) + digit[1]
