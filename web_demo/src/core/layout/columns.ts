/** Columns of prose told from those of a table. A port of seesay/layout/columns.py. */

import { pairwise } from "../lists";
import { median } from "../numbers";
import { LAYOUT } from "../rules";
import { isSquare } from "./perspective";
import { findRows, type Placed, spanOf } from "./rows";
import { beginsUpper, isUncased, runsOn, wordsOf } from "./text";

const RULES = LAYOUT.columns;

const usualHeight = (column: Placed[]) => median(column.map((item) => item.height));

/** The parts of a page in reading order. `page` is sorted from the top. */
export function findRegions(page: Placed[]): Placed[][] {
  const [regions, tried] = [[] as Placed[][], new Set<string>()];
  let [done, index] = [0, 0];
  while (index < page.length) {
    const gutter = page[index].left - RULES.ragged * page[index].height;
    const [start, stop] = clearRun(page, index, done, gutter);
    const left = page.slice(start, stop).filter((item) => item.left < gutter);
    const right = page.slice(start, stop).filter((item) => item.left >= gutter);
    const cut = String([start, stop, left.length]);
    if (!tried.has(cut) && areColumns(left, right)) {
      regions.push(page.slice(done, start), ...findRegions(left), ...findRegions(right));
      done = index = stop;
    } else {
      tried.add(cut);
      index++;
    }
  }
  return [...regions, page.slice(done)].filter((region) => region.length);
}

function clearRun(page: Placed[], index: number, first: number, gutter: number): [number, number] {
  const isClear = (item: Placed) => !(item.left < gutter && gutter < item.right - item.height);
  let [start, stop] = [index, index + 1];
  while (start > first && isClear(page[start - 1])) start--;
  while (stop < page.length && isClear(page[stop])) stop++;
  // A short heading under the columns stands nearer to what it heads.
  if (index + 1 < stop && stop < page.length) {
    const [above, last, below] = page.slice(stop - 2, stop + 1).map((item) => item.y);
    if (below - last < RULES.nearer * (last - above)) stop--;
  }
  return [start, stop];
}

function areColumns(left: Placed[], right: Placed[]): boolean {
  if (Math.min(left.length, right.length) < RULES.least_lines) return false;
  if (left[0].y > right.at(-1)!.y || right[0].y > left.at(-1)!.y) return false;
  if (areOutOfStep(left, right)) return true;
  const prose = [isProse(left), isProse(right)];
  if (prose[0] === prose[1]) return prose[0] && !areWrappedCells(left, right);
  const other = prose[0] ? right : left;
  const alone = findRows([...left, ...right]).filter((row) => row.every((item) => other.includes(item)));
  return alone.flat().length >= RULES.unpaired * other.length && isFilled(other);
}

function areOutOfStep(left: Placed[], right: Placed[]): boolean {
  const [fewer, more] = left.length <= right.length ? [left, right] : [right, left];
  if (fewer.length < RULES.least_in_panel || !isSquare([...left, ...right].map((item) => item.line))) return false;
  const height = usualHeight(fewer);
  const width = (side: Placed[]) => Math.max(...side.map((x) => x.right)) - Math.min(...side.map((x) => x.left));
  if (Math.min(width(left), width(right)) < RULES.wide * height) return false;
  const level = fewer.filter((item) => more.some((other) => Math.abs(item.y - other.y) < RULES.in_step * height));
  return level.length < RULES.most_in_step * fewer.length;
}

function isFilled(column: Placed[]): boolean {
  const height = usualHeight(column);
  return column.length * height >= RULES.least_fill * (column.at(-1)!.y - column[0].y + height);
}

function isProse(column: Placed[]): boolean {
  const [height, width] = [usualHeight(column), median(column.map(spanOf))];
  if (width < RULES.least_width * height || !isFilled(column)) return false;
  const edge = Math.min(...column.filter((item) => spanOf(item) >= width).map((item) => item.right));
  const steps = pairwise(column.filter((item) => item.left < edge));
  const running = steps.filter(
    ([a, b]) => spanOf(a) >= RULES.full * width && wraps(a, b, width >= RULES.wide * height),
  );
  return steps.length > 0 && running.length >= RULES.least_running * steps.length;
}

function wraps(item: Placed, below: Placed, isWide: boolean): boolean {
  const { text } = item.line;
  if (!isUncased(text)) return wordsOf(text).length >= RULES.least_words && (isWide || runsOn(text, below.line.text));
  const isEven = Math.abs(spanOf(item) - spanOf(below)) < item.height / 2;
  return isWide || (isEven && text.length > 2 * RULES.least_words + 2);
}

function areWrappedCells(left: Placed[], right: Placed[]): boolean {
  const [ours, theirs] = [left, right].map((side) => side.filter((item, at) => at && beginsAnew(side[at - 1], item)));
  const shared = ours.filter((one) => theirs.some((other) => Math.abs(one.y - other.y) < one.height / 2)).length;
  const isEvery = shared > 0 && shared === Math.max(ours.length, theirs.length);
  return isEvery && left.length <= (shared + 1) * RULES.least_lines;
}

function beginsAnew(item: Placed, below: Placed): boolean {
  return beginsUpper(below.line.text) || below.y - item.y > LAYOUT.paragraphs.line_gap * item.height;
}
