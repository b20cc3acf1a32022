/** What all answers share. A port of seesay/wording/answers/common.py. */

import { type Findings, type Line, linesOf } from "../../readers/findings";
import { between, middleOf, type Point, widthOf } from "../../readers/print/geometry";
import type { Request } from "../../request";
import { type Answer, answerOf } from "../compose";
import { fill, joined, PHRASES } from "../phrases";
import { isDoubtful, printAdvice } from "../print";

const PATTERNS = new Map<string, RegExp>();

export function pattern(source: string, flags = ""): RegExp {
  const key = `${flags}/${source}`;
  if (!PATTERNS.has(key)) PATTERNS.set(key, new RegExp(source, `i${flags}`));
  return PATTERNS.get(key)!;
}

export const matches = (source: string, text: string) => [...text.matchAll(pattern(source, "g"))];

export const whole = (source: string) => pattern(`^(?:${source})$`);

/** With full-width letters, digits and signs as the usual ones. */
export const plain = (text: string) => text.normalize("NFKC");

// eslint-disable-next-line no-control-regex
export const isAscii = (text: string) => /^[\x00-\x7f]*$/.test(text);

export const say = (lang: string, key: string, slots: Record<string, string | number> = {}) =>
  fill(PHRASES[lang][key], slots);

export const leastConfidence = (lines: readonly Line[]) => Math.min(1, ...lines.map((line) => line.confidence));

/** An answer is as sure as the lines that it came from, whatever the rest of the photo is like. */
export function answerFrom(lines: Line[], text: string, lang: string, value: string | null, isSure = true): Answer {
  const confidence = leastConfidence(lines);
  if (isSure && !lines.some(isDoubtful)) return answerOf("ok", text, { confidence, value });
  return answerOf("unsure", PHRASES[lang].unsure + text, { confidence: Math.min(confidence, 0.5), value });
}

/** What was not seen, and why that may be. A fault of the camera counts only if nothing was read. */
export function notFound(findings: Findings, { lang, aim }: Request, text: string, advice: string): Answer {
  const [phrases, lines, { quality: fault, print }] = [PHRASES[lang], linesOf(findings), findings];
  if (fault && !lines.some((line) => line.text)) {
    return answerOf("unusable", joined([text, phrases[fault]], lang), { reason: fault });
  }
  const gaps = [
    lines.some((line) => line.cut) && phrases.ask_cut,
    lines.some((line) => isDoubtful(line) && !line.cut) && phrases.ask_unread,
    ...(print ? printAdvice(print, lang, aim) : []),
  ];
  return answerOf("unusable", joined([text, ...gaps, phrases[advice]], lang), { reason: "not_found" });
}

/** From the origin's middle to the line's, along the origin and down from it. */
export function offset(line: Line, origin: Line): Point {
  const [cos, sin] = between(origin.box[0], origin.box[1]).map((step) => step / Math.max(1, widthOf(origin.box)));
  const [x, y] = between(middleOf(origin.box), middleOf(line.box));
  return [x * cos + y * sin, y * cos - x * sin];
}
