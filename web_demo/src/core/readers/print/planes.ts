/** Pictures of one channel, and what the checks ask of OpenCV for them. */

import { sortedBy } from "../../lists";
import { range } from "../../numbers";
import type { Picture } from "../../photo/picture";
import { cv, type Mat, owning } from "./opencv";

export interface Plane {
  width: number;
  height: number;
  data: Uint8Array;
}

/** `right` and `bottom` lie just outside it. */
export interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** The bounds of connected ink, or of several such pieces. */
export interface Blob extends Bounds {
  area: number;
  width: number;
  height: number;
  x: number;
  y: number;
}

function blobOf(left: number, top: number, right: number, bottom: number, area: number): Blob {
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  return { left, top, right, bottom, area, width: right - left, height: bottom - top, x, y };
}

export function planeOf(width: number, height: number, level: (x: number, y: number) => number | boolean): Plane {
  const data = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) data[y * width + x] = Number(level(x, y));
  return { width, height, data };
}

export const at = ({ width, data }: Plane, x: number, y: number) => data[y * width + x];

export const rowOf = ({ width, data }: Plane, y: number) => [...data.subarray(y * width, (y + 1) * width)];

export const columnOf = (plane: Plane, x: number) => range(plane.height).map((y) => at(plane, x, y));

export const total = ({ data }: Plane) => data.reduce((sum, level) => sum + level, 0);

export const rowsOf = ({ width, data }: Plane, top: number, bottom: number): Plane => ({
  width,
  height: bottom - top,
  data: data.subarray(top * width, bottom * width),
});

/** All but this share of its rows at the top, and at the bottom. */
export const middleRows = (plane: Plane, parts: number) =>
  rowsOf(plane, Math.floor(plane.height / parts), plane.height - Math.ceil(plane.height / parts));

export const cropped = (plane: Plane, { left, top, right, bottom }: Bounds) =>
  planeOf(right - left, bottom - top, (x, y) => at(plane, left + x, top + y));

/** With OpenCV's weights. */
export const toGrey = ({ width, height, data }: Picture) =>
  planeOf(width, height, (x, y) => {
    const start = 4 * (y * width + x);
    return (data[start] * 9798 + data[start + 1] * 19235 + data[start + 2] * 3735 + 16384) >> 15;
  });

function toMat({ width, height, data }: Plane): Mat {
  const mat = new cv.Mat(height, width, cv.CV_8UC1);
  mat.data.set(data);
  return mat;
}

function filtered(plane: Plane, filter: (from: Mat, to: Mat) => unknown): Plane {
  return owning((own) => {
    const result = own(new cv.Mat());
    filter(own(toMat(plane)), result);
    return { ...plane, data: new Uint8Array(result.data) };
  });
}

const morphed = (plane: Plane, kind: number, width: number, height: number) =>
  owning((own) => {
    const kernel = own(cv.Mat.ones(height | 1, width | 1, Number(cv.CV_8UC1)));
    return filtered(plane, (from, to) => cv.morphologyEx(from, to, kind, kernel));
  });

/** How far each pixel is from the paper around it, in marks too small to hold a rectangle of this size. */
export const depthOf = (grey: Plane, isDark: boolean, width: number, height: number) =>
  morphed(grey, Number(isDark ? cv.MORPH_BLACKHAT : cv.MORPH_TOPHAT), width, height);

export const withGapsClosed = (mask: Plane, width: number) => morphed(mask, Number(cv.MORPH_CLOSE), width, 1);

export const otsuMask = (plane: Plane) =>
  filtered(plane, (from, to) => cv.threshold(from, to, 0, 1, Number(cv.THRESH_OTSU)));

/** From the left. */
export function findBlobs(mask: Plane): Blob[] {
  return owning((own) => {
    const [labels, stats, centres] = range(3).map(() => own(new cv.Mat()));
    const count = cv.connectedComponentsWithStats(own(toMat(mask)), labels, stats, centres);
    const blobs = range(count - 1).map((index) => {
      const [x, y, width, height, area] = stats.data32S.subarray(5 * (index + 1));
      return blobOf(x, y, x + width, y + height, area);
    });
    return sortedBy(
      blobs,
      (blob) => blob.left,
      (blob) => blob.top,
    );
  });
}

/** Neighbours become one where they have more than this share of the narrower one's columns in common. */
export function merged(blobs: Blob[], share: number): Blob[] {
  const whole: Blob[] = [];
  for (const blob of blobs) {
    const last = whole.at(-1);
    if (last && Math.min(last.right, blob.right) - blob.left > share * Math.min(last.width, blob.width)) {
      const [right, bottom] = [Math.max(last.right, blob.right), Math.max(last.bottom, blob.bottom)];
      whole[whole.length - 1] = blobOf(last.left, Math.min(last.top, blob.top), right, bottom, last.area + blob.area);
    } else whole.push(blob);
  }
  return whole;
}

/** Of the straight paths from a row at the left to a row at the right, the most inked: its share, and its rows. */
export function straightest(mask: Plane, starts: number[], ends: number[]): [share: number, rows: number[]] {
  const { width } = mask;
  const row = ([first, last]: number[], x: number) =>
    first + Math.floor((2 * (last - first) * x + width) / (2 * width));
  const paths = starts.flatMap((first) => ends.map((last) => [first, last]));
  const inked = paths.map((path) => {
    let count = 0;
    for (let x = 0; x < width; x++) count += at(mask, x, row(path, x));
    return count;
  });
  const most = Math.max(...inked);
  const best = paths.filter((_, index) => inked[index] === most);
  return [most / width, range(width).map((x) => row(best[best.length >> 1], x))];
}
