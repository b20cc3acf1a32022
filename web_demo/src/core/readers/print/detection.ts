/** The detector's look at a page, in tiles, from the top. A port of seesay/readers/print/detection.py. */

import { range } from "../../numbers";
import { type Picture, turned } from "../../photo/picture";
import { PRINT } from "../../rules";
import { findBoxes, resized } from "./boxes";
import type { Box, Point } from "./geometry";
import type { Extent, Networks } from "./networks";
import type { Mat } from "./opencv";

const RULES = PRINT.detection;

/** A tile's span of a side, and the part of that which it answers for. */
interface Span extends Extent {
  own: [from: number, to: number];
}

/** Of `pixels` at `zoom`, whose print is turned clockwise by so many quarters. No tile is looked at twice. */
export class Detection {
  readonly #upright: Picture;
  readonly #scale: Point;
  readonly #found: Uint8Array;
  readonly #rows: Span[];

  constructor(
    private readonly networks: Networks,
    pixels: Mat,
    zoom: number,
    private readonly quarters = 0,
  ) {
    const { cols, rows } = pixels;
    const bounded = Math.min(zoom, Math.sqrt(RULES.most_pixels / (cols * rows)));
    const [width, height] = [cols, rows].map((side) => Math.max(1, Math.round(bounded * side)));
    this.#upright = turned(resized(pixels, width, height), 4 - quarters);
    this.#scale = [cols / width, rows / height];
    this.#found = new Uint8Array(width * height);
    this.#rows = tiles(this.#upright.height);
  }

  /** The lines in the first row of tiles, and how far down that goes. Null if it is the only row. */
  async top(): Promise<[boxes: Box[], foot: number] | null> {
    if (this.#rows.length < 2) return null;
    const rows = this.#rows.shift()!;
    await this.#look(rows);
    return [this.#boxesAbove(rows.own[1]), rows.own[1] * this.#scale[1]];
  }

  async boxes(): Promise<Box[]> {
    for (const rows of this.#rows.splice(0)) await this.#look(rows);
    return this.#boxesAbove(this.#upright.height);
  }

  async #look(rows: Span): Promise<void> {
    const picture = this.#upright;
    for (const columns of tiles(picture.width)) {
      if (isBlank(picture, columns, rows)) continue;
      const likelihood = await this.networks.likelihood(picture, columns, rows);
      for (let y = rows.own[0]; y < rows.own[1]; y++) {
        for (let x = columns.own[0]; x < columns.own[1]; x++) {
          this.#found[y * picture.width + x] = likelihood(x - columns.start, y - rows.start);
        }
      }
    }
  }

  #boxesAbove(foot: number): Box[] {
    const [{ width, height }, [across, down]] = [this.#upright, this.#scale];
    const turnedBack = (corner: Point) =>
      range(this.quarters).reduce(([x, y], step): Point => [(step % 2 ? width : height) - 1 - y, x], corner);
    return findBoxes(this.#found.subarray(0, width * foot), width, foot).map((box) =>
      box.map(turnedBack).map(([x, y]) => [(x + 0.5) * across - 0.5, (y + 0.5) * down - 0.5]),
    );
  }
}

function isBlank({ width, data }: Picture, columns: Extent, rows: Extent): boolean {
  let [darkest, lightest] = [255, 0];
  for (let y = rows.start; y < rows.start + rows.length && lightest - darkest <= RULES.blank; y++) {
    for (let x = 0, at = 4 * (y * width + columns.start); x < columns.length; x++, at += 4) {
      darkest = Math.min(darkest, data[at], data[at + 1], data[at + 2]);
      lightest = Math.max(lightest, data[at], data[at + 1], data[at + 2]);
    }
  }
  return lightest - darkest <= RULES.blank;
}

function tiles(length: number): Span[] {
  const count = Math.max(1, Math.ceil((length - 2 * RULES.tile_margin) / (RULES.tile - 2 * RULES.tile_margin)));
  return range(count).map((index) => {
    const [from, to] = [index, index + 1].map((cut) => Math.floor((length * cut) / count));
    const start = Math.max(0, from - RULES.tile_margin);
    return { start, length: Math.min(length, to + RULES.tile_margin) - start, own: [from, to] };
  });
}
