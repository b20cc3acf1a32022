/** What layout gives. seesay/layout/blocks.py says what each field means. */

import type { Line } from "../readers/findings";
import { runTogether } from "./text";

export type BlockKind = "heading" | "paragraph" | "row" | "unread";

export interface Cell {
  lines: Line[];
  heading: Cell | null;
}

export interface Block {
  kind: BlockKind;
  cells: Cell[];
  is_header: boolean;
  sparse: boolean;
  doubtful: boolean;
}

export function blockOf(kind: BlockKind, cells: Cell[], others: Partial<Block> = {}): Block {
  return { kind, cells, is_header: false, sparse: false, doubtful: false, ...others };
}

export const cellText = ({ lines }: Cell) => runTogether(lines.map((line) => line.text).filter(Boolean));
export const blockText = ({ cells }: Block) => cells.map(cellText).filter(Boolean).join(" ");
export const blockLines = ({ cells }: Block) => cells.flatMap((cell) => cell.lines);
export const blockPage = (block: Block) => blockLines(block)[0].page ?? 1;
