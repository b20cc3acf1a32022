/** A photo's finished lines, gathered a few at a time. A port of seesay/readers/print/transcript.py. */

import { sum } from "../../numbers";
import { PRINT } from "../../rules";
import type { Line, Print } from "../findings";
import { sharedArea } from "./boxes";
import { Checks } from "./checks";
import { area, type Box, heightOf, widthOf } from "./geometry";
import { withoutLookalikes } from "./lookalikes";
import type { Networks } from "./networks";
import type { Page } from "./page";
import type { Recognised, Recogniser } from "./recognition";

const RULES = PRINT.passes;

const isNew = (box: Box, others: Box[], mostShared: number) => sharedArea(box, others) < mostShared * area(box);
const unread = (page: Page, box: Box): Line => ({ text: "", confidence: 0, box: page.inPhoto(box) });

/** It may be given one part of a page and then the whole, at another size. So it keeps places in the photo. */
export class Transcript {
  readonly #done: Box[] = [];
  #lines: Line[] = [];
  #isPrint: boolean;

  constructor(
    private readonly networks: Networks,
    private readonly print: Print,
  ) {
    this.#isPrint = print.flat >= RULES.screen;
  }

  /** The lines so far, after each batch of those `boxes` that are new. `later` ones are left pending. */
  async *read(page: Page, recogniser: Recogniser, boxes: Box[], later: Box[] = []): AsyncGenerator<Print> {
    const rest = boxes.filter((box) => isNew(page.place(box), this.#done, 0.5));
    this.#done.push(...rest.map((box) => page.place(box)));
    const waiting = later.map((box) => page.place(box));
    while (rest.length) {
      const [batch, lines] = [await recogniser.readAll(rest.splice(0, RULES.batch)), [] as Line[]];
      for (const found of batch) lines.push(...(await this.#checked(page, found, waiting)));
      this.#lines = [...this.#lines, ...withoutLookalikes(lines, this.#lines)];
      this.#isPrint ||= batch.some((found) => found.standsAlone);
      const pending = [...rest, ...later].map((box) => unread(page, box));
      if (this.#isPrint && pending.length) yield { ...this.print, lines: this.#lines, pending };
    }
  }

  /** In a photo, lines count only if one is plainly print. */
  whole(): Print {
    const lines = this.#lines.filter((line) => this.#isPrint || (line.cause === "script" && !line.text));
    const covered = sum(lines.map(({ text, box }) => (text ? widthOf(box) * heightOf(box) : 0)));
    return { ...this.print, lines, cover: covered / (this.print.size[0] * this.print.size[1]) };
  }

  /** A box's lines, and the smudges beside it that no box has taken. */
  async #checked(page: Page, found: Recognised, waiting: Box[]): Promise<Line[]> {
    const checks = await Checks.of(this.networks, page, found);
    const lines = await checks.lines();
    for (const smudge of checks.smudges()) {
      if (!isNew(page.place(smudge), [...this.#done, ...waiting], 0.25)) continue;
      this.#done.push(page.place(smudge));
      lines.push(unread(page, smudge));
    }
    return lines;
  }
}
