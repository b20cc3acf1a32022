/** A row of digits, its strip, and what the network sees there. A port of seesay/readers/display/strips.py. */

import type { Network } from "../../backends";
import { argmax, range, sum } from "../../numbers";
import { greyed, type Picture } from "../../photo/picture";
import { reduce } from "../../photo/resample";
import { DISPLAY } from "../../rules";
import type { Size } from "../findings";
import type { Point } from "../print/geometry";

const WIDEST = 1200;
const CHANNELS = DISPLAY.characters.length + DISPLAY.marks.length + 2;

/** Its middle, its `angle` clockwise in radians, and its digits' `height`. A `mirrored` one runs the other way. */
export interface Row {
  x: number;
  y: number;
  angle: number;
  length: number;
  height: number;
  mirrored: boolean;
}

export function pointOf({ x, y, angle, mirrored }: Row, along: number, down: number): Point {
  const [cos, sin, step] = [Math.cos(angle), Math.sin(angle), mirrored ? -along : along];
  return [x + step * cos - down * sin, y + step * sin + down * cos];
}

/** Whether the other's middle is in it. */
export function holds(row: Row, other: Row): boolean {
  const [cos, sin, x, y] = [Math.cos(row.angle), Math.sin(row.angle), other.x - row.x, other.y - row.y];
  return Math.abs(x * cos + y * sin) < row.length / 2 && Math.abs(y * cos - x * sin) < row.height / 2;
}

/** A character or a mark, placed from its row's middle. */
export interface Seen {
  text: string;
  chance: number;
  along: number;
  top: number;
  bottom: number;
}

/** `image` is a photo of `size`, perhaps reduced. Rows are placed in the whole photo, once that is `flipped`. */
export class Strips {
  readonly #halved: Picture[];
  readonly #scale: number;

  constructor(
    image: Picture,
    readonly size: Size,
    private readonly flipped: boolean,
    private readonly network: Network,
  ) {
    this.#halved = [greyed(image)];
    this.#scale = Math.max(image.width, image.height) / Math.max(...size);
  }

  /** The characters and the marks, each from the left. */
  async see(row: Row, [share, stretch]: number[]): Promise<[Seen[], Seen[]]> {
    const { stride, strip_height: height, characters, marks } = DISPLAY;
    const down = row.height / (share * height);
    const across = down / stretch;
    const width = stride * Math.max(8, Math.ceil(Math.min(WIDEST, row.length / across) / stride));
    const output = await this.network(this.#cut(row, width, across, down), width, height);
    const columns = range(width / stride).map((at) => output.subarray(at * CHANNELS, (at + 1) * CHANNELS));
    const places = columns.map((column, at) => [
      ((at + 0.5) * stride - width / 2) * across,
      ...[...column.subarray(-2)].map((edge) => (edge - 0.5) * height * down),
    ]);
    const from = (first: number) => columns.map((column) => column.subarray(first));
    return [peaks(from(0), places, characters, 0.4), peaks(from(characters.length), places, marks, 0.03)];
  }

  /** Sampled twice as finely and then averaged, so that no thin segment is skipped. */
  #cut(row: Row, width: number, across: number, down: number): Float32Array {
    const level = Math.max(0, Math.floor(Math.log2((this.#scale * down) / 1.5)));
    while (this.#halved.length <= level) this.#halved.push(reduce(this.#halved.at(-1)!, 2));
    const [picture, scale, height] = [this.#halved[level], this.#scale / 2 ** level, DISPLAY.strip_height];
    const at = (column: number, line: number) => {
      const [x, y] = pointOf(row, (column - width / 2) * across, (line - height / 2) * down);
      return [scale * (this.flipped ? this.size[0] - x : x) - 0.5, scale * y - 0.5];
    };
    const [[x, y], [rightX, rightY], [belowX, belowY]] = [at(0.25, 0.25), at(0.75, 0.25), at(0.25, 0.75)];
    const strip = new Float32Array(width * height);
    for (let j = 0; j < 2 * height; j++) {
      for (let i = 0; i < 2 * width; i++) {
        const level = bilinear(
          picture,
          x + i * (rightX - x) + j * (belowX - x),
          y + i * (rightY - y) + j * (belowY - y),
        );
        strip[(j >> 1) * width + (i >> 1)] += level / 4;
      }
    }
    return strip;
  }
}

/** Beyond the picture, its edge goes on. */
function bilinear({ width, height, data }: Picture, x: number, y: number): number {
  x = Math.min(Math.max(x, 0), width - 1);
  y = Math.min(Math.max(y, 0), height - 1);
  const at = 4 * (Math.floor(y) * width + Math.floor(x));
  const right = x % 1 ? 4 : 0;
  const below = y % 1 ? at + 4 * width : at;
  const upper = data[at] + (x % 1) * (data[at + right] - data[at]);
  return upper + (y % 1) * (data[below] + (x % 1) * (data[below + right] - data[below]) - upper);
}

/** One for each run of columns in which something is at least so likely. */
function peaks(chances: Float32Array[], places: number[][], alphabet: string, least: number): Seen[] {
  const [runs, present] = [[] as number[][], chances.map((column) => 1 - column[0])];
  present.forEach((chance, at) => {
    if (chance < least) return;
    if (runs.at(-1)?.at(-1) === at - 1) runs.at(-1)!.push(at);
    else runs.push([at]);
  });
  return runs.map((run) => {
    const best = 1 + argmax(range(alphabet.length - 1).map((kind) => sum(run.map((at) => chances[at][kind + 1]))));
    const weight = sum(run.map((at) => present[at]));
    const [along, top, bottom] = range(3).map((part) => sum(run.map((at) => present[at] * places[at][part])) / weight);
    return { text: alphabet[best], chance: Math.max(...run.map((at) => chances[at][best])), along, top, bottom };
  });
}
