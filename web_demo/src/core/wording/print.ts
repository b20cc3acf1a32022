/** What is said of print. A port of seesay/wording/print.py. */

import type { Line, Print, Size } from "../readers/findings";
import { heightOf } from "../readers/print/geometry";
import { PRINT } from "../rules";
import { aimAdvice } from "./aim";
import { fill, PHRASES } from "./phrases";

const RULES = PRINT.wording;

const bytesIn = (line: Line) => new TextEncoder().encode(line.text).length;

/** Unread lines are too, and those that an edge cuts. */
export function isDoubtful({ text, confidence, cut }: Line): boolean {
  return Boolean(cut) || !text || confidence < (/\p{Nd}/u.test(text) ? RULES.sure_of_digits : RULES.sure);
}

export function sayLine(line: Line, lang: string): string {
  const phrases = PHRASES[lang];
  if (!line.text) return sayUnread([line], lang);
  const text = line.crossed_out ? fill(phrases.print_crossed_out, line.text) : line.text;
  return isDoubtful(line) ? fill(line.cut ? phrases.print_cut : phrases.print_doubtful, text) : text;
}

export function sayUnread(lines: Line[], lang: string): string {
  if (lines.every((line) => line.cause === "script")) return PHRASES[lang].print_script;
  return PHRASES[lang][lines.length === 1 ? "print_unread_line" : "print_unread_lines"];
}

export function printAdvice(print: Print, lang: string, aim: boolean): string[] {
  const lines = print.lines ?? [];
  const keys = [
    aim && aimAdvice(lines, print.size, RULES.edge_margin),
    lines.some((line) => line.cause === "glare") && "print_glare",
    print.mirrored && "print_mirrored",
  ];
  return keys.flatMap((key) => (key ? [PHRASES[lang][key]] : []));
}

/** The tallest lines, in reading order. */
export function prominent(lines: Line[], size: Size): Line[] {
  const isClear = (line: Line) =>
    line.confidence >= RULES.prominent_confidence &&
    heightOf(line.box) >= RULES.least_height * Math.min(...size) &&
    bytesIn(line) >= RULES.least_bytes;
  const sure = lines.filter((line) => !isDoubtful(line));
  const byHeight = sure.toSorted((a, b) => heightOf(b.box) - heightOf(a.box));
  const tallest = byHeight.find(isClear);
  if (!tallest) return [];
  const chosen: Line[] = [];
  let length = 0;
  for (const line of byHeight) {
    length += bytesIn(line);
    if (heightOf(line.box) < RULES.least_of_tallest * heightOf(tallest.box)) break;
    if (chosen.length && length > RULES.most_bytes) break;
    chosen.push(line);
  }
  return sure.filter((line) => chosen.includes(line));
}
