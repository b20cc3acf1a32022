/** What a display shows, with units and labels. A port of seesay/wording/answers/display.py. */

import { maxBy } from "../../numbers";
import { type Findings, type Line, linesOf, type Shown } from "../../readers/findings";
import { heightOf, widthOf } from "../../readers/print/geometry";
import type { Request } from "../../request";
import { DISPLAY } from "../../rules";
import { type Answer, compose } from "../compose";
import { PHRASES } from "../phrases";
import { isDoubtful } from "../print";
import { answerFrom, notFound, offset, plain, say, whole } from "./common";

const RULES = DISPLAY.wording;

const tall = ({ line }: Shown) => heightOf(line.box);

/** A "screen" with no segments is read out, as a computer's would be. */
export function answerDisplay(findings: Findings, request: Request): Answer {
  const [{ lang }, lines, segments] = [request, linesOf(findings), findings.display?.shown ?? []];
  const isScreen = request.question?.about === "screen";
  const shown = main(
    segments.length || (isScreen && lines.length > RULES.most_lines) ? segments : printedNumbers(lines),
  );
  if (!shown.length) {
    if (isScreen && lines.some((line) => line.text)) return compose(findings, request);
    return notFound(findings, request, say(lang, "display_none"), "display_advice");
  }
  const taken = [...segments, ...shown].map(({ line }) => line.box.join());
  const others = lines.filter((line) => !isDoubtful(line) && !taken.includes(line.box.join()));
  const near = shown.map((one) => [one.line.text.replace(one.text, " "), ...beside(one, shown, others)]);
  const said = shown.map((one, at) => sayReading(one, near[at], shown.length > 1, lang));
  const [first, ...rest] = shown.toSorted((a, b) => tall(b) - tall(a));
  const standsOut = rest.every((one) => tall(first) >= RULES.taller * tall(one));
  const value = (standsOut ? whole(RULES.value).exec(first.text)?.[1] : null) ?? null;
  const text = say(lang, "display_says", { text: said.join(PHRASES[lang].print_pause) });
  return answerFrom(
    shown.map(({ line }) => line),
    text,
    lang,
    value,
    segments.length > 0 || near[0].some(unitOf),
  );
}

/** A display in ordinary type: short numbers that are the largest print. */
function printedNumbers(lines: Line[]): Shown[] {
  const tallest = Math.max(...lines.map(({ box }) => heightOf(box)));
  return lines.flatMap((line) => {
    const match = heightOf(line.box) * RULES.taller >= tallest && whole(RULES.printed_number).exec(plain(line.text));
    return match && (!match[2] || unitOf(match[2])) ? [{ text: match[1], line }] : [];
  });
}

/** From the top. Beside a larger reading, a doubtful scrap or a lone character is a symbol, and no reading. */
function main(shown: Shown[]): Shown[] {
  if (!shown.length) return [];
  const first = maxBy(shown, (one) => tall(one) * Math.sqrt(one.text.length) * (0.5 + one.line.confidence));
  const isReading = (one: Shown) =>
    one.text.length > 1 &&
    tall(one) >= RULES.least_height * tall(first) &&
    (!isDoubtful(one.line) || tall(one) * RULES.taller > tall(first));
  const place = (one: Shown) => offset(one.line, first.line);
  const kept = shown.filter((one) => one === first || isReading(one));
  return kept.sort((a, b) => place(a)[1] - place(b)[1] || place(a)[0] - place(b)[0]);
}

function distance(line: Line, reading: Shown): number {
  const [along, down] = offset(line, reading.line).map((step) => Math.abs(step) / tall(reading));
  return Math.max(0, along - (widthOf(line.box) + widthOf(reading.line.box)) / 2 / tall(reading)) / 2 + down;
}

/** The print that is near it, and nearer than to any other reading. The nearest comes first. */
function beside(one: Shown, shown: Shown[], lines: Line[]): string[] {
  const isOwn = (line: Line) => distance(line, one) <= Math.min(RULES.reach, ...shown.map((x) => distance(line, x)));
  return lines
    .filter((line) => !/^\d+[^/]/.test(line.text) && isOwn(line))
    .sort((a, b) => distance(a, one) - distance(b, one))
    .map((line) => line.text);
}

function unitOf(text: string): string | undefined {
  return Object.entries(RULES.units).find(([, source]) => whole(source).test(plain(text).trim()))?.[0];
}

/** One of several takes any word beside it as its label. One that is alone takes only a known label. */
function sayReading({ text }: Shown, near: string[], needsLabel: boolean, lang: string): string {
  const parts = near.flatMap((words) => (unitOf(words) ? [words] : words.split(" ")));
  const unit = parts.map(unitOf).find(Boolean);
  const bare = (texts: string[]) =>
    texts.filter((one) => !unitOf(one)).map((one) => one.replace(/^[ :：]+|[ :：]+$/g, ""));
  const labels = bare([...parts, ...near]).filter((word) => whole(RULES.labels).test(word));
  if (needsLabel) labels.push(...bare(near.filter((words) => whole(RULES.any_label).test(words))));
  const degrees = text.replace(/(?<=\d)([CF])$/, " °$1");
  const reading = unit && degrees === text ? `${text} ${unit}` : degrees;
  return labels.length ? say(lang, "display_labelled", { label: labels[0], reading }) : reading;
}
