/** The amount to pay, or the price on a tag. A port of seesay/wording/answers/total.py. */

import { layOut } from "../../layout";
import { blockLines, cellText } from "../../layout/blocks";
import { maxBy } from "../../numbers";
import { type Findings, type Line, linesOf } from "../../readers/findings";
import { heightOf } from "../../readers/print/geometry";
import type { Request } from "../../request";
import { TOTALS } from "../../rules";
import type { Answer } from "../compose";
import { type Amount, findAmounts } from "./amounts";
import { answerFrom, notFound, pattern, plain, say } from "./common";

const RANKS: Record<string, number> = TOTALS.ranks;

/** It is `doubtful` if its amounts may be another label's. `amount` is the last, but for a bare number after money. */
interface Row {
  kind: string;
  amounts: Amount[];
  amount: Amount;
  doubtful: boolean;
}

const isPayment = ({ kind }: Row) => ["cash", "card", "change"].includes(kind);
const isNear = (a: number, b: number) => Math.abs(a - b) <= TOTALS.most_rounding;

export function answerTotal(findings: Findings, request: Request): Answer {
  const [lines, { lang }] = [linesOf(findings), request];
  const rows = withAmounts([...rowsOf(lines)]);
  const answer = total(rows, lang) ?? (rows.some(isPayment) ? null : price(lines.flatMap(findAmounts), lang));
  return answer ?? notFound(findings, request, say(lang, "total_none"), "total_advice");
}

/** A row of two labels, each with its amount, counts as two. So does a cell under the heading "Amount due". */
function* rowsOf(lines: Line[]): Generator<Row> {
  for (const block of layOut(lines)) {
    if (block.kind !== "row") {
      yield* blockLines(block).map((line) => rowOf([line], false));
      continue;
    }
    let run: Line[] = [];
    for (const line of blockLines(block)) {
      const row = rowOf(run, block.doubtful);
      if (kindOf(line.text) && row.kind && row.amounts.length) {
        yield row;
        run = [];
      }
      run.push(line);
    }
    yield rowOf(run, block.doubtful);
    for (const { heading, lines: own } of block.cells) {
      if (heading && kindOf(cellText(heading)) === "due") yield { ...rowOf(own, block.doubtful), kind: "due" };
    }
  }
}

function rowOf(lines: Line[], doubtful: boolean): Row {
  const amounts = lines.flatMap(findAmounts);
  const amount = amounts.findLast((one) => one.isMoney) ?? amounts.at(-1)!;
  return { kind: kindOf(lines.map((line) => line.text).join(" ")), amounts, amount, doubtful };
}

const kindOf = (text: string) => TOTALS.rows.find((row) => pattern(row.pattern).test(plain(text)))?.kind ?? "";

/** A label with no amount takes one that stands alone under it. */
function withAmounts(rows: Row[]): Row[] {
  const filled = rows.map((row, at) => {
    const below = rows.at(at + 1);
    if (!row.kind || row.amounts.length || !below || below.kind || below.amounts.length !== 1) return row;
    const { isMoney, before, after } = below.amount;
    return isMoney && (before + after).length <= 4 ? { ...below, kind: row.kind } : row;
  });
  return filled.filter((row) => row.amounts.length);
}

/** The best labelled amount. What was paid, less the change, bears it out or casts doubt on it. */
function total(rows: Row[], lang: string): Answer | null {
  const [net, paid] = settled(rows);
  const scored = [...ranked(rows)].reverse();
  if (!scored.length && !net.length) return null;
  const best = scored.length
    ? maxBy(scored, ([rank, row]) => rank + 3 * +paid.includes(row.amount.hundredths))[1]
    : null;
  if (!best || !net.includes(best.amount.hundredths)) {
    const printed = rows.findLast((row) => !isPayment(row) && net.includes(row.amount.hundredths))?.amount;
    if (printed && (!best || isNear(best.amount.hundredths, printed.hundredths))) return sayTotal(printed, lang, true);
  }
  if (!best) return null;
  const { amount } = best;
  if (paid.includes(amount.hundredths)) {
    const same = rows.filter((row) => row.amount.hundredths === amount.hundredths).map((row) => row.amount.line);
    return sayTotal({ ...amount, line: maxBy(same, (line) => line.confidence) }, lang, true);
  }
  if (best.kind === "subtotal") {
    return answerFrom([amount.line], say(lang, "total_subtotal", { amount: amount.said }), lang, null, false);
  }
  const isDenied = net.length > 0 && !net.some((one) => isNear(one, amount.hundredths));
  const isOdd = !amount.value.includes(".") && rows.some((row) => row.amount.isMoney && row.amount.value.includes("."));
  const exceeds = (row: Row) =>
    row.kind === "total" && row.amount.hundredths > amount.hundredths + TOTALS.most_rounding;
  return sayTotal(amount, lang, !(best.doubtful || isDenied || isOdd || (best.kind === "total" && rows.some(exceeds))));
}

function sayTotal({ line, said, value }: Amount, lang: string, isSure: boolean): Answer {
  return answerFrom([line], say(lang, "total_is", { amount: said }), lang, value, isSure);
}

/** What was handed over less the change, and then those with any other payment, in hundredths. */
function settled(rows: Row[]): [number[], number[]] {
  const money = (...kinds: string[]) =>
    rows.filter((row) => kinds.includes(row.kind) && row.amount.isMoney).map((row) => Math.abs(row.amount.hundredths));
  const change = money("change").at(0);
  if (change === undefined) return [[], money("card")];
  let net = money("cash", "paid").flatMap((tender) => (tender > change ? [tender - change] : []));
  const totals = rows.filter(({ kind }) => kind === "total" || kind === "due").map((row) => row.amount.hundredths);
  if (!net.length && change) net = totals.filter((one) => totals.includes(one + change));
  return [net, [...net, ...money("card")]];
}

/** The rows that may hold the total. One after the payment, or with several amounts, is likely a table of tax. */
function* ranked(rows: Row[]): Generator<[number, Row]> {
  const hasChange = rows.some((row) => row.kind === "change" && row.amount.hundredths);
  const totals: number[] = [];
  let isPaid = false;
  for (const row of rows) {
    const { kind, amount, amounts } = row;
    isPaid ||= isPayment(row) && totals.length > 0;
    if (!(kind in RANKS) || !amount.hundredths || (kind === "paid" && hasChange)) continue;
    if (kind === "rounding" && !totals.some((one) => isNear(one, amount.hundredths))) continue;
    if ((kind === "paid" || kind === "subtotal") && !amount.isMoney) continue;
    totals.push(amount.hundredths);
    const isCrowded = amounts.filter((one) => one.isMoney).length > 1;
    yield [RANKS[kind] - 1.5 * +(isPaid && kind !== "due") - +isCrowded - 1.5 * +!amount.isMoney, row];
  }
}

/** A tag's price is its largest, and not an old one or one by weight, unless that is all that there is. */
function price(amounts: Amount[], lang: string): Answer | null {
  const prices = amounts.filter((one) => one.isMoney && one.hundredths > 0 && !isOld(one));
  const each = prices.filter((one) => !pattern(TOTALS.per_unit).test(one.after));
  if (!prices.length) return null;
  const [own, tall] = [each.length ? each : prices, (one: Amount) => heightOf(one.line.box)];
  const [best] = own.toSorted((a, b) => tall(b) - tall(a) || +b.hasCurrency - +a.hasCurrency);
  const rivals = new Set(own.filter((one) => tall(one) * TOTALS.taller > tall(best)).map((one) => one.value));
  if (rivals.size > TOTALS.most_prices) return null;
  const isPrice = best.hasCurrency || pattern(TOTALS.new_price).test(best.before);
  const text = say(lang, "total_price", { amount: each.length ? best.said : best.line.text });
  return answerFrom([best.line], text, lang, best.value, isPrice && rivals.size === 1);
}

/** By the words between it and the number before, or the word after. */
function isOld({ before, after }: Amount): boolean {
  return pattern(TOTALS.old_price).test(`${/\D*$/.exec(before)![0]} ${/^ ?off\b/i.exec(after)?.[0] ?? ""}`);
}
