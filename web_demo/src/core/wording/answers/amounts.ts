/** The amounts of money in a line of print. A port of seesay/wording/answers/amounts.py. */

import type { Line } from "../../readers/findings";
import { TOTALS } from "../../rules";
import { matches, pattern, plain } from "./common";

/** `value` is as 1234.50, and `said` has its currency too. `before` and `after` are the rest of its line. */
export interface Amount {
  value: string;
  said: string;
  line: Line;
  before: string;
  after: string;
  hundredths: number;
  hasCurrency: boolean;
  /** A bare whole number may be anything. */
  isMoney: boolean;
}

export function findAmounts(line: Line): Amount[] {
  const text = plain(line.text);
  return matches(TOTALS.amount, text).flatMap((match) => {
    const [before, after] = [text.slice(0, match.index), text.slice(match.index + match[0].length)];
    if (!match[0] || line.crossed_out || pattern(TOTALS.measure_after).test(after)) return [];
    const number = BigInt(match[1].replace(/\D/g, "")) + (match[2] ? `.${match[2]}` : "");
    const [lead, trail] = [pattern(TOTALS.currency_before).exec(before), pattern(TOTALS.currency_after).exec(after)];
    const sign = pattern(TOTALS.minus).test(before.slice(0, lead?.index)) ? "-" : "";
    const [value, said] = [sign + number, sign + (lead ? lead[0] + number : number + (trail?.[0] ?? ""))];
    const [hundredths, hasCurrency] = [Math.round(100 * Number(value)), said !== value];
    return { value, said, line, before, after, hundredths, hasCurrency, isMoney: hasCurrency || value.at(-3) === "." };
  });
}
