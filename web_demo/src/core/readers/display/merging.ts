/** Where to look for a display, and which lines of print it replaces. A port of seesay/readers/display/merging.py. */

import type { Network } from "../../backends";
import { maxBy } from "../../numbers";
import type { DecodedPhoto } from "../../photo/decoded";
import { DISPLAY, PRINT } from "../../rules";
import type { Display, Line, Print, Shown, Size } from "../findings";
import { between, heightOf, middleOf, type Point, widthOf } from "../print/geometry";
import { type Reading, readRows, sweep } from "./search";
import { holds, pointOf, type Row, Strips } from "./strips";

export type Effort = "passing" | "quick" | "asked";

const RULES = DISPLAY.merging;
const WORDS: Record<string, string> = DISPLAY.words;

const digitsOf = (text: string) => text.replace(/\D/g, "");
const isWellFormed = (text: string) => text in WORDS || new RegExp(`^(?:${DISPLAY.well_formed})$`).test(text);

export async function findDisplay(
  photo: DecodedPhoto,
  print: Print,
  effort: Effort,
  network: Network,
): Promise<Display | null> {
  const [lines, angle] = [print.lines ?? [], upright(print)];
  const numbers = lines.filter((line) => mayBeDisplay(line, Math.min(...print.size), effort));
  const isSwept = effort === "quick" && lines.length <= RULES.most_lines && print.flat < PRINT.wording.flat;
  const heights = effort === "asked" ? DISPLAY.search.heights.length : isSwept ? DISPLAY.search.quick_heights : 0;
  if (!numbers.length && !heights) return null;
  const strips = new Strips(photo.detail(DISPLAY.detail_side), print.size, Boolean(print.mirrored), network);
  const tallest = numbers.sort((a, b) => heightOf(b.box) - heightOf(a.box)).slice(0, RULES.most_numbers);
  const swept = (await sweep(strips, heights, angle)).slice(0, effort === "asked" ? undefined : RULES.quick_seeds);
  const seeds = [...swept, ...tallest.map((line) => seed(line, angle))];
  const display: Display = { shown: [], replaced: [] };
  for (const reading of (await readRows(strips, seeds)).map(discounted)) {
    const under = lines.filter((line) => !display.replaced.includes(line) && isUnder(line, reading.row));
    if (!isBelieved(reading, under, effort)) continue;
    display.shown.push(shown(reading, under, print.size));
    display.replaced.push(...under);
  }
  return display.shown.length ? display : null;
}

function discounted(reading: Reading): Reading {
  const power = reading.text.length === 1 ? RULES.lone_power : /^\d+$/.test(reading.text) ? RULES.whole_power : 1;
  return { ...reading, confidence: reading.confidence ** power };
}

function rowOf({ box }: Line): Row {
  const [[x, y], [across, down]] = [middleOf(box), between(box[0], box[1])];
  return { x, y, angle: Math.atan2(down, across), length: widthOf(box), height: heightOf(box), mirrored: false };
}

/** Digits upside down are often other digits, so the words beside them say which way is up. */
function upright({ lines, turned }: Print): number {
  const words = (lines ?? []).filter(
    (line) => new RegExp(RULES.word).test(line.text) && line.confidence >= PRINT.wording.sure,
  );
  return words.length ? rowOf(maxBy(words, (line) => line.text.length)).angle : (-turned * Math.PI) / 180;
}

function mayBeDisplay({ text, box, confidence }: Line, side: number, effort: Effort): boolean {
  const isLarge = effort === "asked" || heightOf(box) >= RULES.least_height * side;
  return isLarge && (new RegExp(`^${RULES.number}$`).test(text) || confidence < PRINT.wording.sure);
}

/** A narrow box is one character, and says nothing of its slope. */
function seed(line: Line, up: number): Row {
  const row = rowOf(line);
  const angle = row.angle + (Math.cos(row.angle - up) < -0.5 ? Math.PI : 0);
  return { ...row, angle: row.length > row.height ? angle : up, height: RULES.digit_share * row.height };
}

function isUnder(line: Line, row: Row): boolean {
  const own = rowOf(line);
  return holds(row, own) || (holds(own, row) && own.height < 2 * row.height);
}

/** Stripes pass for ones, and block capitals for segments. Unasked, a reading needs more, or print that agrees. */
function isBelieved({ text, confidence, row }: Reading, under: Line[], effort: Effort): boolean {
  const [digits, isSure] = [digitsOf(text), confidence >= DISPLAY.sure && isWellFormed(text)];
  if (digits && under.some((line) => digitsOf(line.text) === digits)) return confidence >= RULES.least_agreed;
  const isPlain = digits.length >= 2 && /[^1]/.test(digits);
  if (effort === "asked") return (isSure && /[^1.:-]/.test(text)) || (isPlain && confidence >= RULES.least_asked);
  if (under.some((line) => isSentence(line, row))) return false;
  return isPlain && (isSure || (under.length > 0 && confidence >= RULES.least_over_print));
}

/** Whether print read words with no number, far beyond the row. Two odd letters among them are no display. */
function isSentence({ text, box }: Line, row: Row): boolean {
  const isLong = widthOf(box) > row.length + RULES.sentence_overhang * row.height;
  return isLong && new RegExp(RULES.word).test(text) && !/\d/.test(text);
}

/** Its line keeps the words that print read beyond its two ends, such as a unit. */
function shown(reading: Reading, under: Line[], [width, height]: Size): Shown {
  const [row, text] = [{ ...reading.row, mirrored: false }, WORDS[reading.text] ?? reading.text];
  const longer = under.filter(({ box }) => widthOf(box) > row.length + RULES.overhang * row.height);
  const printed = longer.map((line) => line.text).join(" ");
  const [before, after] = [RULES.words_before, RULES.words_after].map((of) => new RegExp(of).exec(printed)?.[1].trim());
  const at = (along: number, down: number) => pointOf(row, (along * row.length) / 2, (down * row.height) / 2);
  const within = (value: number, most: number) => Math.round(Math.min(Math.max(value, 0), most));
  const box = [at(-1, -1), at(1, -1), at(1, 1), at(-1, 1)].map(([x, y]): Point => [
    within(x, width),
    within(y, height),
  ]);
  const cut = [at(-1, 0), at(1, 0)].some(([x, y]) => x <= 0 || x >= width || y <= 0 || y >= height);
  return {
    text,
    line: { text: [before, text, after].filter(Boolean).join(" "), confidence: asPrint(reading), box, cut },
  };
}

/** Its confidence on the scale of print, so that it is doubtful by the same rule. */
function asPrint({ text, confidence }: Reading): number {
  const [own, { sure }] = [isWellFormed(text) ? confidence : Math.min(confidence, DISPLAY.sure / 2), PRINT.wording];
  const above = (own - DISPLAY.sure) / (1 - DISPLAY.sure);
  return Number((above >= 0 ? sure + (1 - sure) * above : (sure * own) / DISPLAY.sure).toFixed(3));
}
