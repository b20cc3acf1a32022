/** Which lines of a flat page stand level with each other. A port of seesay/layout/rows.py. */

import { sortedBy } from "../lists";
import { mean } from "../numbers";
import type { Line } from "../readers/findings";
import { LAYOUT } from "../rules";

const RULES = LAYOUT.rows;

export interface Placed {
  line: Line;
  left: number;
  right: number;
  y: number;
  height: number;
  doubtful: boolean;
}

export const spanOf = (item: Placed) => item.right - item.left;
export const sharedWidth = (a: Placed, b: Placed) => Math.min(a.right, b.right) - Math.max(a.left, b.left);
export const levelOf = (row: Placed[]) => mean(row.map((item) => item.y));

const [top, left] = [(item: Placed) => item.y, (item: Placed) => item.left];

export function findRows(items: Placed[]): Placed[][] {
  const page = sortedBy(items, top, left);
  const links: { drop: number; one: Placed; other: Placed }[] = [];
  for (const [index, one] of page.entries()) {
    for (let at = index + 1; at < page.length && page[at].y - one.y <= one.height; at++) {
      const drop = (page[at].y - one.y) / Math.min(one.height, page[at].height);
      if (drop < RULES.level) links.push({ drop, one, other: page[at] });
    }
  }
  const rowOf = new Map(page.map((item) => [item, [item]]));
  for (const { one, other } of sortedBy(links, (link) => link.drop)) {
    const [row, otherRow] = [rowOf.get(one)!, rowOf.get(other)!];
    if (row === otherRow || !row.every((a) => otherRow.every((b) => areSideBySide(a, b)))) continue;
    row.push(...otherRow);
    for (const item of otherRow) rowOf.set(item, row);
  }
  const rows = [...rowOf].filter(([item, row]) => row[0] === item).map(([, row]) => sortedBy(row, left));
  return sortedBy(rows, levelOf);
}

function areSideBySide(one: Placed, other: Placed): boolean {
  const most = Math.min(RULES.overlap * Math.min(one.height, other.height), spanOf(one) / 2, spanOf(other) / 2);
  return sharedWidth(one, other) < most && Math.abs(one.y - other.y) < Math.max(one.height, other.height);
}
