/** What can be said of a document while the rest is still being read. A port of seesay/wording/early.py. */

import { layOut } from "../layout";
import { type Block, blockLines } from "../layout/blocks";
import type { Findings, Line } from "../readers/findings";
import type { Request } from "../request";
import { DOCUMENTS } from "../rules";
import { type Passage, withPauses } from "./blocks";
import { readOut } from "./reading";

/** Gives `listener` each passage of a reading once, as soon as it is settled. The result has the rest. */
export class EarlyPassages {
  readonly #given = new Map<string, number>();
  #lines = 0;

  constructor(
    private readonly request: Request,
    private readonly listener?: (passages: Passage[]) => void,
  ) {}

  /** `findings` are those of one page so far. */
  hear(findings: Findings): void {
    const { print } = findings;
    if (!this.listener || !print?.lines) return;
    if (!print.pending?.length) {
      this.#lines = 0;
      if (findings.pages) this.#give(readOut(layOut(print.lines), findings, this.request));
    } else if (print.lines.length >= DOCUMENTS.early_growth * this.#lines) {
      const lines = [...print.lines, ...print.pending];
      const whole = { ...findings, print: { ...print, lines, pending: [] } };
      const blocks = settled(layOut(lines), print.pending);
      this.#give(readOut(blocks, whole, this.request, false));
      // Layout is slow on a long page, so it is done ever less often once there is something to listen to.
      this.#lines = blocks.length ? print.lines.length : 0;
    }
  }

  #give(passages: Passage[]): void {
    const counts = new Map<string, number>();
    const fresh = passages.filter(({ page, text }) => {
      const key = `${page} ${text}`;
      counts.set(key, (counts.get(key) ?? 0) + 1);
      return counts.get(key)! > (this.#given.get(key) ?? 0) && this.#given.set(key, counts.get(key)!);
    });
    if (fresh.length) this.listener?.(withPauses(fresh, this.request.lang));
  }
}

function settled(blocks: Block[], pending: Line[]): Block[] {
  const first = blocks.findIndex((block) => blockLines(block).some((line) => pending.includes(line)));
  const done = blocks.slice(0, Math.max(0, first - 1));
  return done.slice(0, done.findLastIndex(({ kind }) => kind !== "row" && kind !== "unread") + 1);
}
