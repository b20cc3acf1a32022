/** The ink of one line, found with no network. A port of seesay/readers/print/ink.py. */

import { pairwise } from "../../lists";
import { maxBy, mean, median, range, sum } from "../../numbers";
import type { Picture } from "../../photo/picture";
import { PRINT } from "../../rules";
import type { Character } from "./networks";
import {
  type Blob,
  columnOf,
  depthOf,
  findBlobs,
  merged,
  middleRows,
  otsuMask,
  type Plane,
  rowsOf,
  toGrey,
  total,
} from "./planes";

const RULES = PRINT.ink;

const isWide = (text: string) => text >= "\u2100" || "%¼½¾«»MWmw".includes(text);

function marksOf(grey: Plane, isDark: boolean) {
  const side = Math.floor((grey.height * 2) / 3);
  const depth = depthOf(grey, isDark, side, side);
  const mask = otsuMask(depth);
  return { isDark, depth, mask, blobs: findBlobs(mask) };
}

/** `glyphs` are the `blobs`, with those that stand one above another joined. `size` is a tall letter's height. */
export class Ink {
  readonly width: number;
  readonly height: number;
  readonly paper: number;
  readonly isDark: boolean;
  readonly depth: Plane;
  readonly mask: Plane;
  readonly contrast: number;
  readonly blobs: Blob[];
  readonly glyphs: Blob[];
  readonly size: number;

  constructor(strip: Picture) {
    const { width, height } = strip;
    const [grey, rim] = [toGrey(strip), Math.floor(height / 12)];
    const inner = rowsOf(grey, rim, height - rim);
    [this.width, this.height] = [width, height];
    this.paper = median([...rowsOf(grey, 0, rim).data, ...rowsOf(grey, height - rim, height).data]);
    let marks = marksOf(grey, this.paper >= total(inner) / inner.data.length);
    // A dark edge close to the print makes the rim no guide to the paper.
    const others = this.#holdsPaper(marks.blobs) ? marksOf(grey, !marks.isDark) : null;
    if (others && !this.#holdsPaper(others.blobs)) {
      marks = others;
      this.paper = median([...grey.data.filter((_, index) => !others.mask.data[index])]);
    }
    [this.isDark, this.depth, this.mask] = [marks.isDark, marks.depth, marks.mask];
    const inked = this.depth.data.reduce((all, level, index) => all + level * this.mask.data[index], 0);
    this.contrast = inked / Math.max(1, total(this.mask));
    this.blobs = marks.blobs.filter((blob) => this.#isOwn(blob));
    this.glyphs = merged(this.blobs, 0.5);
    const heights = this.glyphs.map((glyph) => glyph.height).sort((a, b) => a - b);
    this.size = Math.max(heights[Math.floor((heights.length * 4) / 5)] ?? 0, height * RULES.least_size);
  }

  x(character: Character): number {
    return character.place * this.width;
  }

  charactersIn(blob: Blob, characters: Character[]): Character[] {
    const doubled = pairwise(characters).flatMap(([a, b]) =>
      a.text === b.text && /\p{L}/u.test(a.text) ? a.text : [],
    );
    return characters.filter((one) => {
      const reach = isWide(one.text) || doubled.includes(one.text) ? RULES.wide_reach : RULES.reach;
      return one.text !== " " && Math.abs(this.x(one) - blob.x) <= blob.width / 2 + reach * this.size;
    });
  }

  glyphOf(character: Character): Blob | undefined {
    const x = this.x(character);
    return maxBy(this.glyphs, (glyph) => Math.min(x - glyph.left, glyph.right - x));
  }

  /** The glyphs that are too large for punctuation, and whole. */
  letters(): Blob[] {
    const { size } = this;
    return this.glyphs
      .filter(({ width, height }) => height >= RULES.letter_height * size && width >= RULES.letter_width * size)
      .filter(({ left, right, height }) => left > 0 && right < this.width && height < this.height);
  }

  unexplained(characters: Character[]): Blob[] {
    const shown = characters.filter((one) => one.text !== " ");
    const isOrnament = ({ x }: Blob) =>
      shown.length > 0 && RULES.ornaments.includes(maxBy(shown, (one) => -Math.abs(this.x(one) - x)).text);
    const skipped = this.letters().filter((glyph) => !this.charactersIn(glyph, characters).length);
    return skipped.filter((glyph) => !this.#isNextDoor(glyph, characters) && !isOrnament(glyph));
  }

  /** Whether one mark is repeated all along, as in a rule of stars or a fence. */
  isRepetitive(): boolean {
    const middle = middleRows(this.mask, 6);
    const counts = range(this.width).map((x) => sum(columnOf(middle, x)));
    const usual = mean(counts);
    const profile = counts.map((count) => count - usual);
    const product = (lag: number) => sum(profile.slice(lag).map((value, x) => value * profile[x]));
    const [whole, ...products] = range(Math.min(this.height, Math.floor(this.width / 3))).map(product);
    const unlike = products.findIndex((value) => value < 0);
    return unlike >= 0 && Math.max(...products.slice(unlike)) >= RULES.repetitive * Math.max(1, whole);
  }

  /** Whether a neighbour has its letter: one with two and room for one, or the other half of a broken letter. */
  #isNextDoor(glyph: Blob, characters: Character[]): boolean {
    const [index, letters] = [this.glyphs.indexOf(glyph), characters.filter(({ text }) => /[A-Za-z]/.test(text))];
    return [this.glyphs[index - 1], this.glyphs[index + 1]].filter(Boolean).some((other) => {
      const count = letters.filter((one) => this.glyphOf(one) === other).length;
      const both = Math.max(glyph.right, other.right) - Math.min(glyph.left, other.left);
      const isHalf = both <= Math.min(glyph.width + other.width + 1, RULES.broken_letter * this.size);
      return (count > 1 && other.width < RULES.one_letter * this.size) || (count > 0 && isHalf);
    });
  }

  /** Whether one blob goes all round the letters, as only the paper does. */
  #holdsPaper(blobs: Blob[]): boolean {
    const { width, height } = this;
    const around = blobs.filter((blob) => Math.min(blob.height / height, blob.width / width) >= RULES.paper_span);
    return around.some(({ area }) => area >= RULES.paper_fill * width * height);
  }

  #isOwn({ area, top, bottom, y }: Blob): boolean {
    const { height } = this;
    if (area < RULES.speck) return false;
    if (top === 0 || bottom === height) return top < 0.4 * height && bottom > 0.6 * height;
    return 0.1 * height < y && y < 0.9 * height;
  }
}
