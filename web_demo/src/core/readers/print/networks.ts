/**
 * PaddleOCR's detector and recogniser. A port of seesay/readers/print/networks.py.
 *
 * PaddleOCR.js is not used: it gives only a line's mean confidence, which hides one doubtful digit among sure letters.
 */

import type { Backend, Network } from "../../backends";
import { argmax, range } from "../../numbers";
import type { Picture } from "../../photo/picture";
import { PRINT } from "../../rules";

const RULES = PRINT.networks;

export type Character = [character: string, chance: number];

/** A tile's span of a side, and the part of that which it answers for. */
interface Span {
  start: number;
  length: number;
  own: [from: number, to: number];
}

export class Networks {
  readonly #alphabet: string[];

  constructor(
    private readonly detector: Network,
    private readonly recogniser: Network,
    characters: string[],
  ) {
    // CTC's blank comes first.
    this.#alphabet = ["", ...characters, " "];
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
    const runs: [token: number, peak: number][] = [];
    for (let at = 0; at < chances.length; at += this.#alphabet.length) {
      const token = argmax(chances.subarray(at, at + this.#alphabet.length));
      const last = runs.at(-1);
      if (last?.[0] === token) last[1] = Math.max(last[1], chances[at + token]);
      else runs.push([token, chances[at + token]]);
    }
    return runs.filter(([token]) => token).map(([token, peak]) => [this.#alphabet[token], peak]);
  }
}

type Extent = Omit<Span, "own">;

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
