"""The amount to pay on a receipt or a bill, or the price on a tag."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from seesay.layout import lay_out
from seesay.readers.findings import Findings, Line
from seesay.request import Request
from seesay.wording.answers.amounts import TOTALS, Amount, find_amounts
from seesay.wording.answers.common import answer_from, not_found, pattern, plain, say
from seesay.wording.compose import Answer

_PAYMENTS = ("cash", "card", "change")


@dataclass(frozen=True)
class _Row:
    """It is `doubtful` if its amounts may be another label's."""

    kind: str | None
    amounts: tuple[Amount, ...]
    doubtful: bool = False

    @property
    def amount(self) -> Amount:
        """The last, but for a bare number after money."""
        return ([amount for amount in self.amounts if amount.is_money] or list(self.amounts))[-1]


def answer_total(findings: Findings, request: Request) -> Answer:
    rows, lang = _with_amounts(list(_rows(findings.lines))), request.lang
    answer = _total(rows, lang)
    if answer is None and not any(row.kind in _PAYMENTS for row in rows):
        answer = _price([amount for line in findings.lines for amount in find_amounts(line)], lang)
    return answer or not_found(findings, request, say(lang, "total_none"), "total_advice")


def _rows(lines: tuple[Line, ...]) -> Iterator[_Row]:
    """A row of two labels, each with its amount, counts as two. So does a cell under the heading "Amount due"."""
    for block in lay_out(lines):
        if block.kind != "row":
            yield from (_row([line], False) for line in block.lines)
            continue
        run: list[Line] = []
        for line in block.lines:
            if _kind(line.text) and (row := _row(run, block.doubtful)).kind and row.amounts:
                yield row
                run = []
            run.append(line)
        yield _row(run, block.doubtful)
        for cell in block.cells:
            if cell.heading and _kind(cell.heading.text) == "due":
                yield replace(_row(cell.lines, block.doubtful), kind="due")


def _row(lines: Sequence[Line], doubtful: bool) -> _Row:
    amounts = tuple(amount for line in lines for amount in find_amounts(line))
    return _Row(_kind(" ".join(line.text for line in lines)), amounts, doubtful)


def _kind(text: str) -> str | None:
    return next((row.kind for row in TOTALS.rows if pattern(row.pattern).search(plain(text))), None)


def _with_amounts(rows: list[_Row]) -> list[_Row]:
    """A label with no amount takes one that stands alone under it."""
    for at, (row, below) in enumerate(pairwise(list(rows))):
        if row.kind and not row.amounts and not below.kind and len(below.amounts) == 1:
            amount = below.amount
            if amount.is_money and len(amount.before + amount.after) <= 4:
                rows[at] = replace(below, kind=row.kind)
    return [row for row in rows if row.amounts]


def _total(rows: list[_Row], lang: str) -> Answer | None:
    """The best labelled amount. What was paid, less the change, bears it out or casts doubt on it."""
    net, paid = _settled(rows)
    scored = [(score + 3 * (row.amount.hundredths in paid), at, row) for at, (score, row) in enumerate(_ranked(rows))]
    best = max(scored, key=lambda entry: entry[:2])[2] if scored else None
    if net and not (best and best.amount.hundredths in net):
        printed = [row.amount for row in rows if row.kind not in _PAYMENTS and row.amount.hundredths in net]
        if printed and (not best or abs(best.amount.hundredths - printed[-1].hundredths) <= TOTALS.most_rounding):
            return _say_total(printed[-1], lang, is_sure=True)
    if best is None:
        return None
    if best.amount.hundredths in paid:
        # Two readings that agree are surer than either, so the better line answers for them.
        same = [row.amount.line for row in rows if row.amount.hundredths == best.amount.hundredths]
        return _say_total(replace(best.amount, line=max(same, key=lambda line: line.confidence)), lang, is_sure=True)
    if best.kind == "subtotal":
        return answer_from([best.amount.line], say(lang, "total_subtotal", amount=best.amount.said), lang, None, False)
    is_denied = bool(net) and all(abs(best.amount.hundredths - one) > TOTALS.most_rounding for one in net)
    is_odd = "." not in best.amount.value and any("." in row.amount.value for row in rows if row.amount.is_money)
    is_short = best.kind == "total" and _is_exceeded(best, rows)
    return _say_total(best.amount, lang, not (best.doubtful or is_denied or is_odd or is_short))


def _say_total(amount: Amount, lang: str, is_sure: bool) -> Answer:
    return answer_from([amount.line], say(lang, "total_is", amount=amount.said), lang, amount.value, is_sure)


def _settled(rows: list[_Row]) -> tuple[set[int], set[int]]:
    """What was handed over less the change, and then those with any other payment, in hundredths."""
    changes = [abs(row.amount.hundredths) for row in rows if row.kind == "change" and row.amount.is_money][:1]
    tenders = [abs(row.amount.hundredths) for row in rows if row.kind in ("cash", "paid") and row.amount.is_money]
    net = {tender - change for tender in tenders for change in changes if tender > change}
    # What was handed over may be called a total too.
    totals = {row.amount.hundredths for row in rows if row.kind in ("total", "due")}
    net = net or {total - change for total in totals for change in changes if change} & totals
    cards = {abs(row.amount.hundredths) for row in rows if row.kind == "card" and row.amount.is_money}
    return net, net | cards


def _ranked(rows: list[_Row]) -> Iterator[tuple[float, _Row]]:
    """The rows that may hold the total. One after the payment, or with several amounts, is likely a table of tax."""
    has_change = any(row.kind == "change" and row.amount.hundredths for row in rows)
    totals: list[int] = []
    is_paid = False
    for row in rows:
        is_paid = is_paid or (row.kind in _PAYMENTS and bool(totals))
        hundredths = row.amount.hundredths
        if row.kind not in TOTALS.ranks or not hundredths or (row.kind == "paid" and has_change):
            continue
        if row.kind == "rounding" and not any(abs(hundredths - total) <= TOTALS.most_rounding for total in totals):
            continue
        if row.kind in ("paid", "subtotal") and not row.amount.is_money:
            continue
        totals.append(hundredths)
        is_crowded = sum(amount.is_money for amount in row.amounts) > 1
        is_late = is_paid and row.kind != "due"
        yield TOTALS.ranks[row.kind] - 1.5 * is_late - is_crowded - 1.5 * (not row.amount.is_money), row


def _is_exceeded(best: _Row, rows: list[_Row]) -> bool:
    """Whether another row that is called the total has more."""
    return any(
        row.kind == "total" and row.amount.hundredths > best.amount.hundredths + TOTALS.most_rounding for row in rows
    )


def _price(amounts: list[Amount], lang: str) -> Answer | None:
    """A tag's price is its largest, and not an old one or one by weight, unless that is all that there is."""
    prices = [one for one in amounts if one.is_money and one.hundredths > 0 and not _is_old(one)]
    each = [one for one in prices if not pattern(TOTALS.per_unit).search(one.after)]
    if not prices:
        return None
    best = max(each or prices, key=lambda one: (one.line.height, one.has_currency))
    rivals = {one.value for one in each or prices if one.line.height * TOTALS.taller > best.line.height}
    if len(rivals) > TOTALS.most_prices:
        return None
    is_price = best.has_currency or bool(pattern(TOTALS.new_price).search(best.before))
    said = best.said if each else best.line.text
    return answer_from(
        [best.line], say(lang, "total_price", amount=said), lang, best.value, is_price and len(rivals) == 1
    )


def _is_old(amount: Amount) -> bool:
    """By the words between it and the number before, or the word after."""
    near = pattern(r"\D*$").findall(amount.before)[0] + " " + "".join(pattern(r"^ ?off\b").findall(amount.after))
    return bool(pattern(TOTALS.old_price).search(near))
