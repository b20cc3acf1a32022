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
const ALIKE: Record<string, string> = { "×": "x", "℃": "C", "℉": "F" };
export const TWINS: Record<string, string> = { 0: "o", 1: "l" };

/** `place` runs from 0 at the line's start to 1. `space` is the chance that a space before it was passed over. */
export interface Character {
  text: string;
  chance: number;
  place: number;
  space?: number;
  /** The chance of the letter O or l, for a 0 or a 1. */
  twin?: number;
}

export const isDigit = ({ text }: Character) => /\p{Nd}/u.test(text);
export const isAlphanumeric = ({ text }: Character) => /[\p{L}\p{N}]/u.test(text);
export const textOf = (characters: Character[]) => characters.map((one) => one.text).join("");
/** One UTF-16 unit for each character, so that a match's index is also one of the list. */
export const indexedText = (characters: Character[]) => characters.map((one) => one.text[0]).join("");

/** A character less its case and width. A power stays apart from its digit. */
const plain = (text: string) => (/\p{N}/u.test(text) ? text : (ALIKE[text] ?? text).normalize("NFKC").toLowerCase());

/** Part of a picture's side. */
export interface Extent {
  start: number;
  length: number;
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

  /** How likely each pixel of a tile is to lie in the core of a line, of 255. */
  async likelihood(picture: Picture, columns: Extent, rows: Extent): Promise<(x: number, y: number) => number> {
    const [width, height] = [columns, rows].map(({ length }) => RULES.stride * Math.ceil(length / RULES.stride));
    const chances = await this.detector(toPlanes(picture, columns, rows, width, height), width, height);
    return (x, y) => 255 * chances[y * width + x];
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
        twin: text in TWINS ? highest(steps, this.#alike.get(TWINS[text])!) : 0,
      };
    });
  }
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
