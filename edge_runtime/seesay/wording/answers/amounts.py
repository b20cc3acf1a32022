"""The amounts of money in a line of print, by the patterns of rules/totals.json."""

import re
from dataclasses import dataclass

from seesay.readers.findings import Line
from seesay.records import load_rules
from seesay.wording.answers.common import pattern, plain


@dataclass(frozen=True)
class RowKind:
    kind: str
    pattern: str


@dataclass(frozen=True)
class TotalRules:
    amount: str  # Its groups are the whole part and the decimals.
    currency_before: str
    currency_after: str
    measure_after: str  # A number before one of these is no money.
    per_unit: str
    minus: str
    rows: tuple[RowKind, ...]  # A row is of the first kind that fits.
    ranks: dict[str, float]  # How well each kind of row stands for the amount to pay.
    most_rounding: int  # In hundredths.
    old_price: str
    new_price: str
    taller: float  # A tag's price is this much taller than its other amounts.
    most_prices: int  # More, with none taller, are a list and no tag.


TOTALS = load_rules("totals", TotalRules)


@dataclass(frozen=True)
class Amount:
    """`value` is as 1234.50, and `said` has its currency too. `before` and `after` are the rest of its line."""

    value: str
    said: str
    line: Line
    before: str
    after: str

    @property
    def hundredths(self) -> int:
        return round(100 * float(self.value))

    @property
    def has_currency(self) -> bool:
        return self.said != self.value

    @property
    def is_money(self) -> bool:
        """A bare whole number may be anything."""
        return self.has_currency or self.value[-3:-2] == "."


def find_amounts(line: Line) -> list[Amount]:
    text, amounts = plain(line.text), []
    for match in pattern(TOTALS.amount).finditer(text):
        before, after = text[: match.start()], text[match.end() :]
        if not match[0] or line.crossed_out or pattern(TOTALS.measure_after).search(after):
            continue
        value = str(int(re.sub(r"\D", "", match[1]) or 0)) + (f".{match[2]}" if match[2] else "")
        lead, trail = pattern(TOTALS.currency_before).search(before), pattern(TOTALS.currency_after).search(after)
        sign = "-" if pattern(TOTALS.minus).search(before[: lead.start()] if lead else before) else ""
        said = sign + (lead[0] + value if lead else value + trail[0] if trail else value)
        amounts.append(Amount(sign + value, said, line, before, after))
    return amounts
