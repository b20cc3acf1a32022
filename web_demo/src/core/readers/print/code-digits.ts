/** The number under a barcode is left to the bars. A port of seesay/readers/print/code_digits.py. */

import { pairwise } from "../../lists";
import { PRINT } from "../../rules";
import type { Code, Line } from "../findings";
import { between, heightOf, middleOf, widthOf } from "./geometry";

const RULES = PRINT.code_digits;

export function withoutCodeDigits(lines: Line[], codes: Code[]): Line[] {
  const numbers = codes.map((code) => code.text).filter((text) => /^[0-9]{8,14}$/.test(text));
  const copies = lines.filter((line) => numbers.some((number) => isCopy(line.text, number)));
  return lines.filter((line) => !copies.includes(line) && !copies.some((copy) => isEnd(line, copy)));
}

function isCopy(text: string, number: string): boolean {
  const digits = text.match(/[0-9]/g) ?? [];
  if (/[0-9][.,:/-][0-9]|[$£€¥]/.test(text)) return false;
  if (digits.length < Math.max(RULES.least, text.replaceAll(" ", "").length - 3)) return false;
  return pairwise(digits).filter((pair) => number.includes(pair.join(""))).length >= RULES.share * (digits.length - 1);
}

function isEnd({ text, box }: Line, copy: Line): boolean {
  const distance = Math.hypot(...between(middleOf(box), middleOf(copy.box)));
  return distance < widthOf(copy.box) / 2 + RULES.reach * heightOf(copy.box) && /^[0-9>]$/.test(text);
}
