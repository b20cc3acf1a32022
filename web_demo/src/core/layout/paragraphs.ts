/** Where one paragraph ends and the next begins, and which are headings. A port of seesay/layout/paragraphs.py. */

import { LAYOUT } from "../rules";
import { type Block, blockOf } from "./blocks";
import { type Placed, sharedWidth, spanOf } from "./rows";
import { beginsItem, beginsLower, beginsUpper, endsSentence, isUncased, leadsOn, runsOn } from "./text";

const RULES = LAYOUT.paragraphs;

export function findParagraphs(lines: Placed[], usualHeight: number): Block[] {
  const paragraphs: Placed[][] = [];
  for (const item of lines) {
    const last = paragraphs.at(-1);
    if (last && continues(last, item)) last.push(item);
    else paragraphs.push([item]);
  }
  return paragraphs.map((own) => {
    const isLarge = own.every((item) => item.height >= RULES.heading_size * usualHeight);
    const kind = isLarge && own.length <= RULES.heading_lines ? "heading" : "paragraph";
    return blockOf(kind, [{ lines: own.map((item) => item.line), heading: null }]);
  });
}

function continues(paragraph: Placed[], item: Placed): boolean {
  const last = paragraph.at(-1)!;
  const [text, following, step] = [last.line.text, item.line.text, item.y - last.y];
  const [low, high] = [Math.min(last.height, item.height), Math.max(last.height, item.height)];
  if (!text || !following || beginsItem(following)) return false;
  if (step < low / 2) return true;
  if (sharedWidth(last, item) < -high) return false;
  if (leadsOn(text) && !text.endsWith(",")) return step <= RULES.wide_line_gap * high;
  if (high > RULES.same_size * low) return false;
  if (runsOn(text, following) && !endsSentence(text)) {
    return step <= (beginsLower(following) ? RULES.wide_line_gap : RULES.line_gap) * high;
  }
  const before = last.y - (paragraph.at(-2) ?? last).y;
  return step <= (before > low / 2 ? RULES.wider * before : RULES.line_gap * high) && !wasEnded(paragraph, item);
}

function wasEnded(paragraph: Placed[], item: Placed): boolean {
  const last = paragraph.at(-1)!;
  const [text, following] = [last.line.text, item.line.text];
  const isShort = Math.max(item.right, ...paragraph.map((x) => x.right)) - last.right > RULES.short * last.height;
  if (endsSentence(text))
    return isShort || (paragraph.length > 1 && item.left - last.left > RULES.indent * last.height);
  const isNarrow = Math.max(spanOf(last), spanOf(item)) < RULES.narrow * last.height;
  if (isUncased(text)) {
    const isLabel = following.slice(0, RULES.least_uncased + 1).includes("：");
    const isNew = isLabel || (isNarrow && /^[\p{L}\p{N}]+$/u.test(text + following));
    return text.length >= RULES.least_uncased && (isShort || isNew);
  }
  const isNew = beginsUpper(following) && (/[\p{Lowercase}:]/u.test(following) || /\p{Nd}$/u.test(text));
  return isNew && (isShort || isNarrow);
}
