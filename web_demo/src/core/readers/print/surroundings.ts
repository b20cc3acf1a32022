/** What lies around a line and may hide print. A port of seesay/readers/print/surroundings.py. */

import { pairwise } from "../../lists";
import { mean, median, range } from "../../numbers";
import { PRINT } from "../../rules";
import { cutStrip } from "./boxes";
import { type Box, heightOf, partOf, turnedBox, widthOf } from "./geometry";
import type { Ink } from "./ink";
import { type Character, isDigit } from "./networks";
import type { Mat } from "./opencv";
import {
  at,
  type Blob,
  type Bounds,
  columnOf,
  cropped,
  depthOf,
  findBlobs,
  type Plane,
  planeOf,
  rowOf,
  rowsOf,
  toGrey,
  withGapsClosed,
} from "./planes";

const RULES = PRINT.surroundings;
// Lines are this many pixels high here.
const UNIT = RULES.line_height;
const MARGIN = RULES.reach * UNIT;

/** A small grey picture of a line and of what is within `reach` heights of it. */
export class Surroundings {
  readonly #window: Box;
  readonly #grey: Plane;

  constructor(
    pixels: Mat,
    box: Box,
    private readonly ink: Ink,
  ) {
    const beside = (RULES.reach * heightOf(box)) / widthOf(box);
    this.#window = partOf(box, -beside, 1 + beside, -RULES.reach, 1 + RULES.reach);
    this.#grey = toGrey(cutStrip(pixels, this.#window, UNIT + 2 * MARGIN));
  }

  /** Whether a patch far lighter than the paper, and wide enough to hide a letter, is on or by the line. */
  hasGlare(): boolean {
    const [{ width }, { ink }, near] = [this.#grey, this, RULES.glare_near * UNIT];
    const [core, band] = [1, -1].map((way) =>
      rowsOf(this.#grey, MARGIN + way * (UNIT >> 2), MARGIN + UNIT - way * (UNIT >> 2)),
    );
    const lightest = range(width).map((x) => Math.max(...columnOf(band, x)));
    const paper = ink.isDark ? median(lightest.slice(MARGIN / 2, -MARGIN / 2)) : ink.paper;
    const least = Math.max(RULES.glare_level, paper + RULES.glare_above);
    const hasPaper = (side: number[]) => side.some((level) => Math.abs(level - paper) < RULES.glare_above / 2);
    return findBlobs(planeOf(width, 1, (x) => Math.min(...columnOf(core, x)) >= least))
      .filter((patch) => patch.width >= (ink.isDark ? RULES.glare_width : 1) * UNIT)
      .filter(({ left, right }) => left > 0 && right > MARGIN - near && right < width && left < width - MARGIN + near)
      .some(({ left, right }) =>
        [lightest.slice(Math.max(0, left - UNIT), left), lightest.slice(right, right + UNIT)].every(hasPaper),
      );
  }

  /** Soft marks in the shape of a line, on bare paper. */
  smudges(): Box[] {
    const { width, height } = this.#grey;
    const depth = depthOf(this.#grey, this.ink.isDark, 1, 2 * UNIT);
    const least = Math.max(RULES.faintest, RULES.smudge_depth * this.ink.contrast);
    const mask = planeOf(width, height, (x, y) => at(depth, x, y) > least);
    return findBlobs(withGapsClosed(mask, UNIT))
      .filter((blob) => isLineShaped(blob, this.#grey) && this.#isSmudge(blob, depth))
      .map((blob) =>
        partOf(this.#window, blob.left / width, blob.right / width, blob.top / height, blob.bottom / height),
      );
  }

  #isSmudge(blob: Blob, depth: Plane): boolean {
    const patch = cropped(this.#grey, { ...blob, top: blob.top - 2, bottom: blob.bottom + 2 });
    const rows = range(patch.height).map((y) => rowOf(patch, y));
    const deepest = cropped(depth, blob).data.reduce((most, level) => Math.max(most, level));
    const changes = ([from, to]: number[][]) => from.map((level, x) => Math.abs(level - to[x]));
    const isSoft = pairwise(rows).every((pair) => Math.max(...changes(pair)) <= RULES.smudge_slope * deepest);
    const offPaper = mean(changes([rows[0], rows.at(-1)!])) + Math.abs(mean(rows[0]) - this.ink.paper);
    return isSoft && offPaper < deepest / 2 && deepest >= 2 * RULES.smudge_depth * this.ink.contrast;
  }
}

function isLineShaped(blob: Blob, { width, height }: Plane): boolean {
  const [lowest, highest] = RULES.smudge_heights.map((share) => share * UNIT);
  const isLine = lowest <= blob.height && blob.height <= highest && blob.width >= RULES.smudge_width * blob.height;
  const isNear = blob.right > MARGIN && blob.left < width - MARGIN;
  const isWhole = blob.top > 1 && blob.bottom < height - 1 && (blob.left > 0 || blob.right < width);
  return isLine && isNear && isWhole && blob.area >= RULES.smudge_fill * blob.width * blob.height;
}

/** Whether the line runs into the photo's edge. A picture cropped to its line is not cut. */
export function isCut(box: Box, ink: Ink, characters: Character[], bounds: Bounds): boolean {
  const glyphs = ink.glyphs.filter((glyph) => glyph.height < ink.height);
  const read = glyphs.filter((glyph) => ink.charactersIn(glyph, characters).length);
  if (!read.length) return false;
  const reach = RULES.stump_gap * ink.size;
  const own = glyphs.filter(({ left, right }) => read[0].left - reach < right && left < read.at(-1)!.right + reach);
  const [top, bottom] = (["top", "bottom"] as const).map((side) => median(read.map((one) => one[side])) / ink.height);
  const inked = partOf(box, own[0].left / ink.width, Math.max(...own.map((one) => one.right)) / ink.width, top, bottom);
  const [above, after, below, before] = turnedBox(inked, 1).map((next, index) => {
    const [x, y] = next.map((place, axis) => (place + inked[index][axis]) / 2);
    return Math.min(x - bounds.left, y - bounds.top, bounds.right - x, bounds.bottom - y) - 1;
  });
  const [first, last] = [0, -1].map((end) => (isDigit(characters.at(end)!) ? RULES.cut_gap * heightOf(inked) : 0));
  return (
    (above <= 0 || below <= 0 || after <= last || before <= first) && above + below > RULES.cropped * heightOf(inked)
  );
}
