/** Reading order, from the lines' boxes alone. A port of seesay/readers/print/order.py. */

import { median, sum } from "../../numbers";
import { PRINT } from "../../rules";
import type { Line } from "../findings";
import { between, heightOf, middleOf, widthOf } from "./geometry";

const RULES = PRINT.order;

/** A line on the page, once that is upright and straight. `x` and `y` are its middle. */
interface Placed {
  line: Line;
  x: number;
  y: number;
  width: number;
  height: number;
}

export const hasDigit = (text: string) => /\p{Nd}/u.test(text);

export function inReadingOrder(lines: Line[]): Line[] {
  const [east, south] = [0, 1].map((axis) => sum(lines.map(({ box }) => between(box[0], box[1])[axis] * widthOf(box))));
  const slope = Math.atan2(south, east);
  const [cos, sin] = [Math.cos(slope), Math.sin(slope)];
  const placed = lines.map((line) => {
    const [x, y] = middleOf(line.box);
    return { line, x: x * cos + y * sin, y: y * cos - x * sin, width: widthOf(line.box), height: heightOf(line.box) };
  });
  return ordered(placed.sort((a, b) => a.y - b.y)).map((item) => item.line);
}

/** `page` is sorted from the top. */
function ordered(page: Placed[]): Placed[] {
  const result: Placed[] = [];
  let done = 0;
  for (let index = 0; index < page.length;) {
    const gutter = page[index].x - page[index].width / 2 - page[index].height / 2;
    const [start, stop] = clearRun(page, index, done, gutter);
    const left = page.slice(start, stop).filter((item) => item.x < gutter);
    const right = page.slice(start, stop).filter((item) => item.x >= gutter);
    if (areColumns(left, right)) {
      result.push(...byRows(page.slice(done, start)), ...ordered(left), ...ordered(right));
      done = index = stop;
    } else {
      index++;
    }
  }
  return [...result, ...byRows(page.slice(done))];
}

/** The lines around `index` that leave the gutter clear. */
function clearRun(page: Placed[], index: number, first: number, gutter: number): [number, number] {
  const isClear = ({ x, width }: Placed) => Math.abs(x - gutter) >= width / 2;
  let [start, stop] = [index, index + 1];
  while (start > first && isClear(page[start - 1])) start--;
  while (stop < page.length && isClear(page[stop])) stop++;
  return [start, stop];
}

/** A table is no pair of columns: a price or a dose must stay beside its name. */
function areColumns(left: Placed[], right: Placed[]): boolean {
  if (Math.min(left.length, right.length) < RULES.least_rows) return false;
  if (left[0].y > right.at(-1)!.y || right[0].y > left.at(-1)!.y) return false;
  const numbered = right.filter((item) => hasDigit(item.line.text)).length > right.length / 2;
  return [left, right].every((side) => isProse(side, RULES.prose_width * (numbered ? 2 : 1)));
}

function isProse(column: Placed[], leastWidth: number): boolean {
  const height = median(column.map((item) => item.height));
  const filled = column.length * height >= RULES.least_fill * (column.at(-1)!.y - column[0].y + height);
  return filled && median(column.map((item) => item.width)) >= leastWidth * height;
}

function byRows(page: Placed[]): Placed[] {
  const rows: Placed[][] = [];
  for (const item of page) {
    const row = rows.at(-1);
    if (row && item.y - row[0].y < Math.min(item.height, row[0].height) / 2) row.push(item);
    else rows.push([item]);
  }
  return rows.flatMap((row) => row.sort((a, b) => a.x - b.x));
}
