/** From level lines to cells, which may wrap. A port of seesay/layout/cells.py. */

import { pairwise, sortedBy } from "../lists";
import { LAYOUT } from "../rules";
import { levelOf, type Placed, sharedWidth, spanOf } from "./rows";
import * as letters from "./text";

const RULES = LAYOUT.tables;

/** A cell's lines, and a row's cells. */
export type Stack = Placed[];
export type Cells = Stack[];

export const leftOf = (cell: Stack) => Math.min(...cell.map((item) => item.left));
const rightOf = (cell: Stack) => Math.max(...cell.map((item) => item.right));
export const overlapOf = (a: Stack, b: Stack) => Math.min(rightOf(a), rightOf(b)) - Math.max(leftOf(a), leftOf(b));
export const textOf = (cell: Stack) => letters.runTogether(cell.map((item) => item.line.text).filter(Boolean));
export const isBox = ({ line }: Placed) => [...line.text].length === 1 && letters.hasTickBox(line.text);

const allAbove = (row: Cells, cell: Stack) => row.filter((other) => overlapOf(cell, other) > cell[0].height / 2);

export function findCells(rows: Placed[][]): Cells[] {
  const steps = pairwise(rows).map(([row, below]) => levelOf(below) - levelOf(row));
  const found: Cells[] = [];
  for (const [index, cells] of rows.map(split).entries()) {
    const around = Math.max(...steps.slice(Math.max(0, index - 2), index + 1));
    if (!index || !wraps(found.at(-1)!, cells, steps[index - 1] < RULES.tighter * around)) {
      found.push(cells);
      continue;
    }
    for (const cell of cells) {
      const row = found.pop()!;
      const above = allAbove(row, cell).at(0);
      found.push(sortedBy([...row.filter((other) => other !== above), [...(above ?? []), ...cell]], leftOf));
    }
  }
  return found;
}

function split(row: Placed[]): Cells {
  const gaps = pairwise(row).map(([a, b]) => (b.left - a.right) / Math.max(a.height, b.height));
  const cells = [[row[0]]];
  for (const [at, [before, item]] of pairwise(row).entries()) {
    const [text, following, gap] = [before.line.text, item.line.text, gaps[at]];
    const isBroken = gap < LAYOUT.rows.word_gap && /\p{L}$/u.test(text) && letters.beginsLower(following);
    const leads = letters.isMarker(text) && !letters.isMarker(following) && (at === 0 || gap <= gaps[at - 1]);
    const trails = isBox(item) && !letters.isMarker(text) && (at + 1 === gaps.length || gap < gaps[at + 1]);
    if (isBroken || (gap < LAYOUT.rows.marker_gap && (leads || trails))) cells.at(-1)!.push(item);
    else cells.push([item]);
  }
  return cells;
}

function wraps(row: Cells, cells: Cells, isTight: boolean): boolean {
  const aboves = cells.map((cell) => allAbove(row, cell));
  const pairs = cells.flatMap((cell, at) => aboves[at].map((above) => [above.at(-1)!, cell[0]] as const));
  if (row.length + cells.length === 2 || !pairs.length || aboves.some((above) => above.length > 1)) return false;
  if (!pairs.every((pair) => mayWrap(...pair))) return false;
  const goingOn = pairs.map((pair) => goesOn(...pair));
  if (pairs.length < cells.length) return row.length === 1 && !aboves[0].length && goingOn.every(Boolean);
  if (isTight || cells.length < row.length) return isTight ? goingOn.some(Boolean) : goingOn.every(Boolean);
  const isLower = !cells.some((cell) => letters.beginsUpper(cell[0].line.text));
  return isLower && goingOn.at(-1)! && isMidSentence(textOf(row.at(-1)!));
}

function isMidSentence(text: string): boolean {
  const isLong = letters.wordsOf(text).length >= LAYOUT.columns.least_words;
  return letters.beginsUpper(text) && isLong && !letters.endsSentence(text);
}

function mayWrap(above: Placed, item: Placed): boolean {
  const isClose = item.y - above.y < RULES.wrap_gap * Math.max(item.height, above.height);
  const hasWords = ({ line: { text } }: Placed) => 2 * (text.match(/\p{L}/gu)?.length ?? 0) >= Math.max(1, text.length);
  return (
    isClose && sharedWidth(above, item) > 0 && [above, item].every(hasWords) && !letters.beginsItem(item.line.text)
  );
}

function goesOn(above: Placed, item: Placed): boolean {
  const [{ text }, following] = [above.line, item.line.text];
  if (letters.isUncased(text)) {
    return text.length >= LAYOUT.paragraphs.least_uncased && spanOf(above) > spanOf(item) - item.height / 2;
  }
  return (/^\(.*\)$/.test(following) || letters.runsOn(text, following)) && !letters.endsSentence(text);
}
