/** Layout: a pure function from lines and their boxes to blocks. A port of seesay/layout. */

import { runsOf, sortedBy } from "../lists";
import { median, range } from "../numbers";
import type { Line } from "../readers/findings";
import { type Block, blockLines } from "./blocks";
import { findCells } from "./cells";
import { findRegions } from "./columns";
import { withGaps } from "./gaps";
import { findParagraphs } from "./paragraphs";
import { byDirection, flatten } from "./perspective";
import { findRows, type Placed } from "./rows";
import { isRow, tableAt } from "./tables";

// Wording and the result both ask for the same lines.
const KNOWN = new WeakMap<Line[], Block[]>();

const pageOf = (line: Line) => line.page ?? 1;
const CORNERS = range(8).map((at) => (line: Line) => line.box[at >> 1][at & 1]);

/** The blocks, in reading order. Each line is in just one, and the order of `lines` does not matter. */
export function layOut(lines: Line[]): Block[] {
  if (!KNOWN.has(lines)) KNOWN.set(lines, runsOf(sortedBy(lines, pageOf, ...CORNERS), pageOf).flatMap(layOutPage));
  return KNOWN.get(lines)!;
}

export const inReadingOrder = (lines: Line[]) => layOut(lines).flatMap(blockLines);

function layOutPage(lines: Line[]): Block[] {
  const blocks = [...byDirection(lines)].flatMap(([own, angle]) => {
    const page = flatten(own, angle);
    const usualHeight = median(page.map((item) => item.height));
    return findRegions(page).flatMap((region) => blocksOf(region, usualHeight));
  });
  return withGaps(blocks);
}

function blocksOf(region: Placed[], usualHeight: number): Block[] {
  const [rows, blocks, prose] = [findCells(findRows(region)), [] as Block[], [] as Placed[]];
  for (let index = 0; index < rows.length;) {
    if (isRow(rows[index])) {
      const table = tableAt(rows, index);
      blocks.push(...findParagraphs(prose.splice(0), usualHeight), ...table);
      index += table.length;
    } else prose.push(...rows[index++][0]);
  }
  return [...blocks, ...findParagraphs(prose, usualHeight)];
}
