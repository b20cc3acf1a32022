/** Rows under headings, with their empty cells. A port of seesay/layout/tables.py. */

import { LAYOUT } from "../rules";
import { type Block, blockOf, type Cell } from "./blocks";
import { type Cells, isBox, leftOf, overlapOf, type Stack, textOf } from "./cells";
import { hasTickBox, isUncased, wordsOf } from "./text";

const RULES = LAYOUT.tables;

export const isRow = (cells: Cells) => cells.length > 1 || cells[0].some((item) => hasTickBox(item.line.text));

/** The table whose headings are `rows[start]`, or else that row alone. */
export function tableAt(rows: Cells[], start: number): Block[] {
  const isHeader = rows[start].length > 1 && rows[start].every((cell) => isName(textOf(cell)));
  const found = isHeader ? [...bodyOf(rows[start], rows.slice(start + 1))] : [];
  const hasCorner = found.some(({ cells }) => cells[0].length);
  const header = hasCorner ? [[], ...rows[start]] : rows[start];
  const body = found.map(({ cells, doubtful }) => ({ cells: cells.slice(hasCorner ? 0 : 1), doubtful }));
  const hasPairs = body.some(({ cells }) => cells.filter((cell) => cell.length).length > 1);
  if (!hasPairs || header.length < RULES.least_headings) return [rowOf(rows[start])];
  const headings = header.map((cell) => (cell.length ? cellOf(cell) : null));
  const sparse = body.some(({ cells }) => cells.some((cell) => cell.every(isBox)));
  const others = body.map(({ cells, doubtful }) => rowOf(cells, headings, { sparse, doubtful }));
  return [rowOf(header, [], { is_header: true }), ...others];
}

function isName(text: string): boolean {
  if (!text || wordsOf(text).length > RULES.heading_words || /[:：,]$/.test(text) || hasTickBox(text)) return false;
  const isTime = /^(?=.{4,5}$)((19|20)\d+|\d*:[\d:]*)$/.test(text);
  return isTime || /^[\p{L}%#]|[ap]m$/iu.test(text) || isUncased(text);
}

function* bodyOf(header: Cells, rows: Cells[]): Generator<{ cells: Cells; doubtful: boolean }> {
  const columns = header.map((cell) => [...cell]);
  for (const [at, row] of rows.entries()) {
    const gap = row[0][0].y - Math.max(...(at ? rows[at - 1] : header).map((cell) => cell.at(-1)!.y));
    const places = row.map((cell) => columnOf(cell, columns));
    const indices = places.map(({ index }) => index);
    if (gap > RULES.row_gap * row[0][0].height || indices.includes(-1) || new Set(indices).size < row.length) return;
    if (Math.min(...indices) > 1 && row.flat().some((item) => wordsOf(item.line.text).length > 2)) return;
    if (row.length === 1 && (rows[at + 1]?.length ?? 1) === 1) return;
    const cells: Cells = [[], ...header.map(() => [])];
    for (const [own, { index, isSure }] of places.entries()) {
      cells[index] = row[own];
      if (index && isSure) columns[index - 1].push(...row[own]);
    }
    yield { cells, doubtful: row.length < header.length && !places.every(({ isSure }) => isSure) };
  }
}

function columnOf(cell: Stack, columns: Cells): { index: number; isSure: boolean } {
  const under = columns.flatMap((column, at) => (overlapOf(cell, column) > cell[0].height / 4 ? [at + 1] : []));
  if (under.length) return { index: under.length === 1 ? under[0] : -1, isSure: true };
  const before = columns.filter((column) => leftOf(column) < leftOf(cell)).length;
  return { index: before, isSure: before === 0 || before === columns.length };
}

const cellOf = (cell: Stack, heading: Cell | null = null): Cell => ({ lines: cell.map((item) => item.line), heading });

function rowOf(cells: Cells, headings: (Cell | null)[] = [], others: Partial<Block> = {}): Block {
  const doubtful = Boolean(others.doubtful) || cells.flat().some((item) => item.doubtful);
  const own = cells.map((cell, at) => cellOf(cell, headings[at]));
  return blockOf("row", own, { ...others, doubtful });
}
