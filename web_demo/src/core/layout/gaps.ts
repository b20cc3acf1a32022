/** A run of print that could not be read is one block, with its scraps. A port of seesay/layout/gaps.py. */

import { runsOf } from "../lists";
import type { Line } from "../readers/findings";
import { LAYOUT, PRINT } from "../rules";
import { type Block, blockLines, blockOf } from "./blocks";

const OF_USE = new RegExp(LAYOUT.of_use);

const isScrap = ({ text, confidence }: Line) => !text || (confidence < PRINT.wording.sure && !OF_USE.test(text));

export function withGaps(blocks: Block[]): Block[] {
  return runsOf(blocks, isScraps).flatMap((run) => {
    const lines = run.flatMap(blockLines);
    return isScraps(run[0]) && lines.some(({ text }) => !text) ? [blockOf("unread", [{ lines, heading: null }])] : run;
  });
}

/** A lone character means nothing if the rest of its row is unread. */
function isScraps(block: Block): boolean {
  const lines = blockLines(block);
  const isWhole = lines.every(({ text }) => text);
  return lines.every((line) => isScrap(line) || (line.text.length === 1 && !isWhole));
}
