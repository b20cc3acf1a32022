/** What is said of print. A port of seesay/wording/print.py. */

import { sum } from "../numbers";
import type { Line, Print, Size } from "../readers/findings";
import { between, heightOf, middleOf, type Point, widthOf } from "../readers/print/geometry";
import { PRINT } from "../rules";
import { aimAdvice } from "./aim";
import { fill, PHRASES } from "./phrases";

const RULES = PRINT.wording;

const bytesIn = (lines: Line[]) => sum(lines.map((line) => new TextEncoder().encode(line.text).length));

/** Unread lines are too, and those that an edge cuts. */
export function isDoubtful({ text, confidence, cut }: Line): boolean {
  return Boolean(cut) || !text || confidence < RULES.sure;
}

export function sayLine(line: Line, lang: string): string {
  const phrases = PHRASES[lang];
  if (!line.text) return phrases[unreadPhrase([line])];
  const text = line.crossed_out ? fill(phrases.print_crossed_out, line.text) : line.text;
  const mark = line.cut ? "print_cut" : line.cause === "script" ? "print_maybe_russian" : "print_doubtful";
  return isDoubtful(line) ? fill(phrases[mark], text) : text;
}

/** The key of one phrase for a whole run of unread lines. */
export function unreadPhrase(lines: Line[]): string {
  if (2 * lines.filter((line) => line.cause === "script").length >= lines.length) return "print_script";
  return lines.length === 1 ? "print_unread_line" : "print_unread_lines";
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

/** The signs with the tallest print, each whole. */
export function prominent(lines: Line[], size: Size): Line[] {
  const clear = lines.filter((line) => isClear(line, size)).sort((a, b) => heightOf(b.box) - heightOf(a.box));
  const chosen: Line[] = [];
  for (const line of clear) {
    if (heightOf(line.box) < RULES.least_of_tallest * heightOf(clear[0].box)) break;
    const sign = chosen.includes(line) ? [] : sayable(signOf(line, lines));
    if (!chosen.length || bytesIn([...new Set([...chosen, ...sign])]) <= RULES.most_bytes) chosen.push(...sign);
  }
  return lines.filter((line) => chosen.includes(line));
}

/** For a packet, whose label may be too crowded to say whole. Its tallest sure lines then stand alone. */
export function largestWords(lines: Line[], size: Size): Line[] {
  const whole = prominent(lines, size);
  if (whole.length) return whole;
  const clear = lines
    .filter((line) => isClear(line, size) && !isDoubtful(line))
    .sort((a, b) => heightOf(b.box) - heightOf(a.box));
  const tall = clear.filter((line) => heightOf(line.box) >= RULES.least_of_tallest * heightOf(clear[0].box));
  const chosen = tall.filter((_, at) => bytesIn(tall.slice(0, at + 1)) <= RULES.most_bytes);
  return lines.filter((line) => chosen.includes(line));
}

export const hasClearPrint = (lines: Line[], size: Size) => lines.some((line) => isClear(line, size));

/** The lines that adjoin it, and those that adjoin them. It comes first. */
function signOf(first: Line, lines: Line[]): Line[] {
  const sign = new Set([first]);
  for (const line of sign) for (const other of lines) if (!sign.has(other) && adjoin(line, other)) sign.add(other);
  return [...sign];
}

/** Of a long label, its large print and all above that. None of a sign that is mostly in doubt, or still long. */
function sayable(whole: Line[]): Line[] {
  const [first] = whole;
  const large = whole.filter((line) => heightOf(line.box) >= RULES.least_of_tallest * heightOf(first.box));
  const foot = Math.max(...large.map((line) => offset(first, line)[1] + heightOf(line.box) / 2));
  const sign = bytesIn(whole) > RULES.longest_sign ? whole.filter((line) => offset(first, line)[1] <= foot) : whole;
  return bytesIn(sign) <= RULES.longest_sign && 2 * sign.filter(isDoubtful).length <= sign.length ? sign : [];
}

/** How far the other's middle lies along this line from its own, and how far below. */
function offset({ box }: Line, other: Line): Point {
  const angle = Math.atan2(box[1][1] - box[0][1], box[1][0] - box[0][0]);
  const [x, y] = between(middleOf(box), middleOf(other.box));
  return [x * Math.cos(angle) + y * Math.sin(angle), y * Math.cos(angle) - x * Math.sin(angle)];
}

function adjoin(line: Line, other: Line): boolean {
  const [along, below] = offset(line, other).map(Math.abs);
  const [widths, heights] = [widthOf, heightOf].map((side) => [side(line.box), side(other.box)]);
  return Math.max(along - sum(widths) / 2, below - sum(heights) / 2) <= RULES.sign_gap * Math.max(...heights);
}

function isClear(line: Line, size: Size): boolean {
  const isLarge = heightOf(line.box) >= RULES.least_height * Math.min(...size) && bytesIn([line]) >= RULES.least_bytes;
  return isLarge && line.confidence >= RULES.prominent_confidence;
}
