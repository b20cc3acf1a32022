/** Camera frames with nothing in them to describe. A port of seesay/readers/quality.py, which gives the reasons. */

import { mean, range, sum } from "../numbers";
import { type DecodedPhoto, THUMBNAIL_SIZE } from "../photo/decoded";
import { greyed, luma, type Picture } from "../photo/picture";
import { reduce } from "../photo/resample";
import { QUALITY } from "../rules";
import { type Context, Reader } from "./base";

export type QualityFault = "dark" | "bright" | "blank" | "noise" | "blurred" | "plain";

interface Grey {
  width: number;
  height: number;
  levels: Uint8Array;
}

const FEW = 12;
const CELL = 8;
const FAR = 4;
const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
];
const CLOSE_UP_SIDE = 720;
const PATCH = 64;
const LAGS = 16;

export class QualityReader extends Reader<QualityFault | null> {
  override isWanted = () => true;

  *read(context: Context) {
    yield findFault(context.photo);
  }
}

export function findFault(photo: DecodedPhoto): QualityFault | null {
  const fault = thumbnailFault(greyOf(photo.thumbnail));
  if (!fault || (fault === "blurred" && shortSide(photo.whole) < THUMBNAIL_SIZE)) return null;
  const detail = photo.detail(CLOSE_UP_SIDE);
  const closeUp = greyOf(reduce(greyed(detail), Math.max(1, Math.floor(shortSide(detail) / CLOSE_UP_SIDE))));
  if (isDrawn(closeUp)) return null;
  if (shortSide(closeUp) < PATCH + LAGS) return fault;
  const variograms = variogramsOf(closeUp);
  if (variograms.some((variogram) => repeats(variogram))) {
    return fault === "noise" || fault === "blurred" ? null : "plain";
  }
  if ((fault === "noise" || fault === "blank") && isWhiteNoise(variograms)) return "noise";
  return fault === "noise" && !isSpeckled(photo.thumbnail) ? null : fault;
}

const shortSide = ({ width, height }: { width: number; height: number }) => Math.min(width, height);

function greyOf({ width, height, data }: Picture): Grey {
  return { width, height, levels: new Uint8Array(width * height).map((_, index) => luma(data, 4 * index)) };
}

function histogram({ levels }: Grey): number[] {
  const counts = new Array<number>(256).fill(0);
  for (const level of levels) counts[level]++;
  return counts;
}

function thumbnailFault(grey: Grey): QualityFault | null {
  const counts = histogram(grey);
  if (sum(counts.slice(QUALITY.dark)) < FEW) return "dark";
  if (sum(counts.slice(0, QUALITY.bright + 1)) < FEW) return "bright";
  const edges = bends(grey, FAR);
  if (Math.max(...edges) < QUALITY.faintest_edge) return "blank";
  if (isEvenGrain(grey, Math.max(...edges))) return "noise";
  return isBlurred(bends(grey, 1), edges) ? "blurred" : null;
}

/** In each direction, the `FEW`th largest second difference. */
function bends({ width, height, levels }: Grey, reach: number): number[] {
  return DIRECTIONS.map(([down, right]) => {
    const offset = reach * (down * width + right);
    const counts = new Uint32Array(2 * 255 + 1);
    for (let y = FAR; y < height - FAR; y++) {
      for (let at = y * width + FAR; at < (y + 1) * width - FAR; at++) {
        counts[Math.abs(levels[at + offset] + levels[at - offset] - 2 * levels[at])]++;
      }
    }
    let seen = 0;
    return counts.findLastIndex((count) => (seen += count) >= FEW);
  });
}

function deviation(values: number[]): number {
  const middle = mean(values);
  return Math.sqrt(mean(values.map((value) => (value - middle) ** 2)));
}

function isEvenGrain({ width, levels }: Grey, edge: number): boolean {
  const count = width / CELL;
  const cells = range(count ** 2).map((): number[] => []);
  levels.forEach((level, at) => {
    cells[Math.floor(at / width / CELL) * count + Math.floor((at % width) / CELL)].push(level);
  });
  const grain = Float64Array.from(cells, deviation).sort()[Math.floor(count ** 2 / 4)];
  return grain > QUALITY.grain_to_shapes * deviation(cells.map(mean)) && edge < QUALITY.edge_to_grain * grain;
}

function isBlurred(fine: number[], edges: number[]): boolean {
  if (sum(fine) - fine.length * QUALITY.sensor_noise < QUALITY.blurred * sum(edges)) return true;
  const sharpness = edges.flatMap((far, index) => (far >= QUALITY.faintest_edge ? [fine[index] / far] : []));
  return Math.min(...sharpness) < Math.min(QUALITY.shaken, QUALITY.one_sided * Math.max(...sharpness));
}

function isDrawn(closeUp: Grey): boolean {
  const background = Math.max(...histogram(closeUp));
  if (shortSide(closeUp) < 3 * FAR || background < QUALITY.drawn_background * closeUp.levels.length) return false;
  return Math.max(...bends(closeUp, 1)) >= QUALITY.drawn_edge;
}

function variogramsOf({ width, height, levels }: Grey): number[][] {
  const [left, top] = [width, height].map((length) => Math.floor((length - PATCH - LAGS) / 2));
  const patch = range(PATCH ** 2).map((index) => (top + Math.floor(index / PATCH)) * width + left + (index % PATCH));
  return [width, 1].map((stride) =>
    range(LAGS).map((lag) => sum(patch.map((at) => (levels[at + (lag + 1) * stride] - levels[at]) ** 2))),
  );
}

function repeats(variogram: number[]): boolean {
  return variogram.some((here, lag) => {
    const nearer = Math.max(...variogram.slice(0, lag + 1));
    return nearer >= (QUALITY.faintest_weave * PATCH) ** 2 && here < QUALITY.repeats * nearer;
  });
}

function isWhiteNoise(variograms: number[][]): boolean {
  const faintest = (QUALITY.sensor_noise * PATCH) ** 2;
  return variograms.every((lags) => lags[0] > Math.max(faintest, QUALITY.white_noise * Math.max(...lags)));
}

function isSpeckled({ width, data }: Picture): boolean {
  let [colour, light] = [0, 0];
  for (let at = 0; at < data.length; at += 4) {
    if ((at / 4) % width === 0) continue;
    colour += Math.abs(data[at] - data[at + 1] - (data[at - 4] - data[at - 3]));
    light += Math.abs(luma(data, at) - luma(data, at - 4));
  }
  return colour > QUALITY.colour_speckle * light;
}
