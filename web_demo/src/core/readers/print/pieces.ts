/** One box for each line. A port of seesay/readers/print/pieces.py. */

import { sortedBy } from "../../lists";
import { sum } from "../../numbers";
import { PRINT } from "../../rules";
import { overlap } from "./boxes";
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

/** Those whose upright bounds come within reach of its own. */
function near(box: Box, boxes: Box[], reach = 0): Box[] {
  const gap = (from: Box, to: Box, axis: number) =>
    Math.min(...to.map((corner) => corner[axis])) - Math.max(...from.map((corner) => corner[axis]));
  const meets = (other: Box) => [0, 1].every((axis) => Math.max(gap(box, other, axis), gap(other, box, axis)) <= reach);
  return boxes.filter((other) => other !== box && meets(other));
}

const sharing = (box: Box, boxes: Box[], share: number) =>
  near(box, boxes).filter((other) => overlap(box, other) > share * Math.min(area(box), area(other)));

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
    if (read.some((found) => longSide(found.box) > RULES.whole * longSide(box))) continue;
    const whole = await recogniser.read(box);
    const least = sum(read.map((found) => found.evidence)) - Math.max(0.3, read.length - 0.7);
    if ((whole.isPrint && whole.evidence > least) || !parts.length) boxes = replaced(boxes, parts, box);
  }
  return boxes;
}

/** A price's small, raised cents and its currency sign often get boxes of their own. */
export async function withPricesWhole(boxes: Box[], recogniser: Recogniser): Promise<Box[]> {
  const digitsIn = async (parts: Box[]) =>
    sum((await recogniser.readAll(parts)).map(({ text }) => text.replace(/\D/g, "").length));
  for (const box of boxes.filter((one) => widthOf(one) < RULES.price_width * heightOf(one))) {
    const raised = near(box, boxes, heightOf(box) / 2).filter((other) => isRaised(other, box));
    if (!raised.length || !/\d[.,]?$/.test((await recogniser.read(box)).text)) continue;
    const read = await recogniser.readAll(raised);
    const parts = [box, ...raised.filter((_, index) => /^(\d\d|[$£€¥])$/.test(read[index].text))];
    const whole = partOf(box, ...within(box, parts.flat()));
    if (parts.length > 1 && (await digitsIn([whole])) === (await digitsIn(parts)))
      boxes = replaced(boxes, parts, whole);
  }
  return boxes;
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
