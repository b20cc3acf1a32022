/** One box for each line. A port of seesay/readers/print/pieces.py. */

import { sortedBy } from "../../lists";
import { sum } from "../../numbers";
import { PRINT } from "../../rules";
import { near, overlap } from "./boxes";
import {
  area,
  type Box,
  dot,
  heightOf,
  longSide,
  middleOf,
  partOf,
  shortSide,
  widthOf,
  type Point,
  within,
} from "./geometry";
import type { Recogniser } from "./recognition";

const RULES = PRINT.pieces;

const sharing = (box: Box, boxes: Box[], share: number) =>
  near(box, boxes).filter((other) => other !== box && overlap(box, other) > share * Math.min(area(box), area(other)));

const replaced = (boxes: Box[], parts: Box[], whole: Box) => [...boxes.filter((box) => !parts.includes(box)), whole];

/** A box inside another is dropped if it only repeats some of that one. If both say the same, the tighter is kept. */
export async function withoutDoubles(boxes: Box[], recogniser: Recogniser): Promise<Box[]> {
  let kept: Box[] = [];
  for (const box of sortedBy(boxes, (one) => -area(one))) {
    const around = sharing(box, kept, RULES.inside);
    const texts = (await recogniser.readAll(around)).map((other) => (other.isPrint ? other.text : null));
    const found = texts.some(Boolean) ? await recogniser.read(box) : null;
    const same = around.filter((_, index) => texts[index] === found?.text);
    const repeats = found && (!found.standsAlone || texts.some((text) => text?.includes(found.text)));
    if (same.length || !repeats) kept = replaced(kept, same, box);
  }
  return kept;
}

/** Up close the detector breaks up or misses letters that are `tall`, which it saw whole from further away. */
export async function withLarge(boxes: Box[], large: Box[], tall: number, recogniser: Recogniser): Promise<Box[]> {
  for (const box of large) {
    const parts = sharing(box, boxes, 0.5);
    if (boxes.includes(box) || (parts.length && shortSide(box) < tall)) continue;
    const read = (await recogniser.readAll(parts)).filter((found) => found.isPrint);
    // One large character is often read better from further away.
    if (read.some((found) => found.chances.length > 1 && longSide(found.box) > RULES.whole * longSide(box))) continue;
    const whole = await recogniser.read(box);
    const least = sum(read.map((found) => found.evidence)) - Math.max(0.3, read.length - 0.7);
    const isLess = read.length === 1 && whole.text === read[0].text && whole.evidence < read[0].evidence;
    if ((whole.isPrint && whole.evidence > least && !isLess) || !parts.length) boxes = replaced(boxes, parts, box);
  }
  return boxes;
}

/** A price's small, raised cents often get a box of their own, and its currency sign another or none. */
export async function withPricesWhole(boxes: Box[], tall: number, recogniser: Recogniser): Promise<Box[]> {
  for (const box of boxes.filter((one) => widthOf(one) < RULES.price_width * heightOf(one))) {
    const raised = near(box, boxes, heightOf(box) / 2).filter((other) => isRaised(other, box));
    if (!(raised.length || heightOf(box) >= tall) || !/\d[.,]?$/.test((await recogniser.read(box)).text)) continue;
    const read = await recogniser.readAll(raised);
    // Alone, a currency sign may be read as a letter.
    const parts = [box, ...raised.filter((_, index) => /^(\d\d|\D)$/u.test(read[index].text))];
    const whole = parts.length > 1 ? partOf(box, ...within(box, parts.flat())) : box;
    if ((await hasDigitsOf(whole, parts, recogniser)) && boxes.includes(box))
      boxes = replaced(boxes, parts, await withCurrency(whole, recogniser));
  }
  return boxes;
}

async function withCurrency(box: Box, recogniser: Recogniser): Promise<Box> {
  const { text } = await recogniser.read(box);
  if (!/^\d{3,5}$/.test(text)) return box;
  const wider = partOf(box, (-RULES.currency_width * heightOf(box)) / widthOf(box), 1);
  return new RegExp(`^[$£€¥]${text}$`).test((await recogniser.read(wider)).text) ? wider : box;
}

/** The large number's box may have taken in the first digit of the cents too. */
async function hasDigitsOf(whole: Box, parts: Box[], recogniser: Recogniser): Promise<boolean> {
  const read = await recogniser.readAll([whole, ...parts]);
  const [digits, large, ...others] = read.map(({ text }) => text.replace(/\D/g, ""));
  const [cents, meets] = [others.join(""), parts.slice(1).some((part) => overlap(parts[0], part) > 0)];
  const isShared = large.length > 1 && cents.startsWith(large.at(-1)!) && meets;
  return digits === large + cents || (isShared && digits === large.slice(0, -1) + cents);
}

function isRaised(box: Box, beside: Box): boolean {
  const [, , top, bottom] = within(beside, box);
  return top > -RULES.raised_top && bottom < RULES.raised_bottom && bottom - top > RULES.raised_top;
}

/** `quarters` is how far the print is turned clockwise. */
export function fromTheTop(boxes: Box[], quarters: number): Box[] {
  const down: Point = [[0, -1, 0, 1][quarters], [1, 0, -1, 0][quarters]];
  return sortedBy(boxes, (box) => dot(middleOf(box), down));
}
