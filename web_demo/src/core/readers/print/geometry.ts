import { mean, sum } from "../../numbers";

export type Point = [x: number, y: number];
/** Four corners, clockwise from the print's own top left. */
export type Box = Point[];

export const between = (from: Point, to: Point): Point => [to[0] - from[0], to[1] - from[1]];
export const dot = (a: Point, b: Point) => a[0] * b[0] + a[1] * b[1];

export const widthOf = (box: Box) => Math.hypot(...between(box[0], box[1]));
export const heightOf = (box: Box) => Math.max(1, Math.hypot(...between(box[0], box[3])));
export const longSide = (box: Box) => Math.max(widthOf(box), heightOf(box));
export const shortSide = (box: Box) => Math.min(widthOf(box), heightOf(box));
export const middleOf = (box: Box): Point => [mean(box.map(([x]) => x)), mean(box.map(([, y]) => y))];

/** The same box, for print that is turned clockwise by so many quarters. */
export const turnedBox = (box: Box, quarters: number): Box => [...box.slice(quarters), ...box.slice(0, quarters)];

export function area(box: Box): number {
  const next = turnedBox(box, 1);
  return Math.abs(sum(box.map(([x, y], index) => x * next[index][1] - y * next[index][0]))) / 2;
}

/** Its sides are given as shares of the box, and may lie outside it. */
export function partOf(box: Box, left: number, right: number, top = 0, bottom = 1): Box {
  const [along, down] = [between(box[0], box[1]), between(box[0], box[3])];
  const point = (x: number, y: number) =>
    box[0].map((start, axis) => start + x * along[axis] + y * down[axis]) as Point;
  return [point(left, top), point(right, top), point(right, bottom), point(left, bottom)];
}

/** The inverse of `partOf`: how far the points reach, as shares of the box. */
export function within(box: Box, points: Point[]): [left: number, right: number, top: number, bottom: number] {
  const [across, down] = [box[1], box[3]].map((corner) => {
    const axis = between(box[0], corner);
    return points.map((point) => dot(between(box[0], point), axis) / dot(axis, axis));
  });
  return [Math.min(...across), Math.max(...across), Math.min(...down), Math.max(...down)];
}
