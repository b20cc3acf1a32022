/**
 * PaddleOCR's detector and recogniser. A port of seesay/readers/print/networks.py.
 *
 * PaddleOCR.js is not used: it gives only a line's mean confidence, which hides one doubtful digit among sure letters.
 */

import type { Backend, Network } from "../../backends";
import { runsOf } from "../../lists";
import { argmax, range, sum } from "../../numbers";
import type { Picture } from "../../photo/picture";
import { PRINT } from "../../rules";

const RULES = PRINT.networks;

/** `place` runs from 0 at the line's start to 1. `space` is the chance that a space before it was passed over. */
export interface Character {
  text: string;
  chance: number;
  place: number;
  space?: number;
}

export const isDigit = ({ text }: Character) => /\p{Nd}/u.test(text);
export const isAlphanumeric = ({ text }: Character) => /[\p{L}\p{N}]/u.test(text);
export const textOf = (characters: Character[]) => characters.map((one) => one.text).join("");
/** One UTF-16 unit for each character, so that a match's index is also one of the list. */
export const indexedText = (characters: Character[]) => characters.map((one) => one.text[0]).join("");

/** A character less its case and width. A power stays apart from its digit. */
const plain = (text: string) => (/\p{N}/u.test(text) ? text : text.replace("×", "x").normalize("NFKC").toLowerCase());

/** A tile's span of a side, and the part of that which it answers for. */
interface Span {
  start: number;
  length: number;
  own: [from: number, to: number];
}

export class Networks {
  readonly #alphabet: string[];
  /** A doubt between x, X and × changes nothing that is heard, so such tokens pool their chances. */
  readonly #alike = new Map<string, number[]>();

  constructor(
    private readonly detector: Network,
    private readonly recogniser: Network,
    characters: string[],
  ) {
    // CTC's blank comes first.
    this.#alphabet = ["", ...characters, " "];
    this.#alphabet.map(plain).forEach((key, token) => this.#alike.set(key, [...(this.#alike.get(key) ?? []), token]));
  }

  static async load(backend: Backend): Promise<Networks> {
    const detector = await backend.loadNetwork("detector.onnx");
    return new Networks(
      detector,
      await backend.loadNetwork("recogniser.onnx"),
      await backend.readJson("alphabet.json"),
    );
  }

  /** How likely each pixel is to lie in the core of a line, of 255. */
  async likelihood(picture: Picture): Promise<Uint8Array> {
    const found = new Uint8Array(picture.width * picture.height);
    for (const rows of tiles(picture.height)) {
      for (const columns of tiles(picture.width)) {
        if (isBlank(picture, columns, rows)) continue;
        const [width, height] = [columns, rows].map(({ length }) => RULES.stride * Math.ceil(length / RULES.stride));
        const chances = await this.detector(toPlanes(picture, columns, rows, width, height), width, height);
        for (let y = rows.own[0]; y < rows.own[1]; y++) {
          for (let x = columns.own[0]; x < columns.own[1]; x++) {
            found[y * picture.width + x] = 255 * chances[(y - rows.start) * width + x - columns.start];
          }
        }
      }
    }
    return found;
  }

  /** What a strip of `line_height` says. */
  async characters(strip: Picture): Promise<Character[]> {
    const { width, height } = strip;
    const planes = toPlanes(strip, { start: 0, length: width }, { start: 0, length: height }, width, height);
    const chances = await this.recogniser(planes, width, height);
    const count = this.#alphabet.length;
    const best = range(chances.length / count).map((step) =>
      argmax(chances.subarray(step * count, (step + 1) * count)),
    );
    const highest = (steps: number[], tokens: number[]) =>
      Math.max(...steps.map((step) => sum(tokens.map((token) => chances[step * count + token]))));
    const runs = runsOf(range(best.length), (step) => best[step]).filter(([start]) => best[start]);
    return runs.map((steps, index) => {
      const [text, stop] = [this.#alphabet[best[steps[0]]], steps[0] + steps.length];
      const since = range(stop).slice(index && runs[index - 1].at(-1)! + 1);
      const chance = Math.min(1, highest(steps, this.#alike.get(plain(text))!));
      return {
        text,
        chance,
        place: (((steps[0] + stop) / 2) * RULES.step) / width,
        space: highest(since, [count - 1]),
      };
    });
  }
}

type Extent = Omit<Span, "own">;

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

/** Part of a picture as BGR planes from -1 to 1, with its last row and column repeated out to `width` by `height`. */
function toPlanes(picture: Picture, columns: Extent, rows: Extent, width: number, height: number): Float32Array {
  const planes = new Float32Array(3 * width * height);
  for (let channel = 2, to = 0; channel >= 0; channel--) {
    for (let y = 0; y < height; y++) {
      const row = (rows.start + Math.min(y, rows.length - 1)) * picture.width + columns.start;
      for (let x = 0; x < width; x++) {
        planes[to++] = picture.data[4 * (row + Math.min(x, columns.length - 1)) + channel] / 127.5 - 1;
      }
    }
  }
  return planes;
}

function tiles(length: number): Span[] {
  const count = Math.max(1, Math.ceil((length - 2 * RULES.tile_margin) / (RULES.tile - 2 * RULES.tile_margin)));
  return range(count).map((index) => {
    const [from, to] = [index, index + 1].map((cut) => Math.floor((length * cut) / count));
    const start = Math.max(0, from - RULES.tile_margin);
    return { start, length: Math.min(length, to + RULES.tile_margin) - start, own: [from, to] };
  });
}
