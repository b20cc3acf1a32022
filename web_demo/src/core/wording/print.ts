/** What is said of print. A port of seesay/wording/print.py. */

import type { Line, Size } from "../readers/findings";
import { between, dot, heightOf, middleOf } from "../readers/print/geometry";
import { hasDigit } from "../readers/print/order";
import { PRINT } from "../rules";
import { fill, PHRASES } from "./phrases";

const RULES = PRINT.wording;

const bytesIn = (line: Line) => new TextEncoder().encode(line.text).length;

export function isDoubtful(line: Line): boolean {
  return line.confidence < (hasDigit(line.text) ? RULES.sure_of_digits : RULES.sure);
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

/** One or more lines as one text, with each doubtful line marked. */
export function quote(lines: Line[], lang: string): string {
  const phrases = PHRASES[lang];
  const parts = lines.map((line, index) => {
    const joint = !index ? "" : runsOn(lines[index - 1], line) ? " " : phrases.print_pause;
    return joint + (isDoubtful(line) ? fill(phrases.print_doubtful, line.text) : line.text);
  });
  return parts.join("");
}

/** Whether two lines are said with no pause put between. Two numbers never are, or they would sound like one. */
function runsOn(line: Line, following: Line): boolean {
  if (/\p{Nd}[.,]*$/u.test(line.text) && /^\p{Nd}/u.test(following.text)) return false;
  const heights = [heightOf(line.box), heightOf(following.box)];
  const [low, high] = [Math.min(...heights), Math.max(...heights)];
  const step = between(middleOf(line.box), middleOf(following.box));
  const drop = dot(step, between(line.box[0], line.box[3])) / heights[0];
  return /[.,;:!?。，、；：！？]$/.test(line.text) || (high <= 1.5 * low && Math.abs(drop) <= 1.6 * high);
}
