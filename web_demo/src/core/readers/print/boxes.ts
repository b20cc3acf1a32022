/** From the detector's map to boxes, and from a box to a strip. A port of seesay/readers/print/boxes.py. */

import { argmax, sum } from "../../numbers";
import type { Picture } from "../../photo/picture";
import { PRINT } from "../../rules";
import { between, type Box, dot, heightOf, type Point, turnedBox, widthOf } from "./geometry";
import { cv, type Mat, owning, type RotatedRect } from "./opencv";

const RULES = PRINT.boxes;
const LONGEST_WARP = 32000;

/** The detector marks a line's shrunken core, so each is grown again. */
export function findBoxes(likelihood: Uint8Array, width: number, height: number): Box[] {
  return owning((own) => {
    const [map, cores] = [own(new cv.Mat(height, width, cv.CV_8UC1)), own(new cv.Mat())];
    const outlines = own(new cv.MatVector());
    map.data.set(likelihood);
    cv.threshold(map, cores, RULES.in_core, 1, cv.THRESH_BINARY);
    cv.dilate(cores, cores, own(cv.Mat.ones(2, 2, cv.CV_8UC1)));
    cv.findContours(cores, outlines, own(new cv.Mat()), cv.RETR_LIST, cv.CHAIN_APPROX_SIMPLE);
    const boxes: Box[] = [];
    for (let index = 0; index < outlines.size(); index++) {
      const outline = own(outlines.get(index));
      const { center, size, angle } = cv.minAreaRect(outline);
      if (Math.min(size.width, size.height) < RULES.thinnest || score(map, outline) < RULES.least_score) continue;
      const growth = (RULES.growth * size.width * size.height) / (size.width + size.height);
      boxes.push(toBox({ center, size: { width: size.width + growth, height: size.height + growth }, angle }));
    }
    return joined(boxes);
  });
}

/** Its top is the side nearest to level. */
function toBox(rectangle: RotatedRect): Box {
  const box = cv.boxPoints(rectangle).map(({ x, y }): Point => [x, y]);
  const tops = box.map((corner, index) => between(corner, box[(index + 1) % 4]));
  return turnedBox(box, argmax(tops.map((top) => top[0] / Math.hypot(...top))));
}

/** Two pieces of one line that overlap would both read the character between them, and double a digit. */
function joined(boxes: Box[]): Box[] {
  const whole: Box[] = [];
  for (const box of boxes.toSorted((a, b) => a[0][0] - b[0][0])) {
    const index = whole.findIndex((earlier) => inOneRow(earlier, box) && overlap(earlier, box) > 0);
    if (index < 0) whole.push(box);
    else whole[index] = toBox(owning((own) => cv.minAreaRect(own(toMat([...whole[index], ...box])))));
  }
  return whole;
}

function inOneRow(left: Box, right: Box): boolean {
  const [width, height] = [widthOf(left), heightOf(left)];
  const steps = [between(left[1], right[0]), between(left[2], right[3])];
  const drops = steps.map((step) => Math.abs(dot(step, between(left[0], left[3]))) / height);
  const [above, below] = steps.map((step) => dot(step, between(left[0], left[1])) / width);
  const isLevel = width > 1.2 * height || widthOf(right) > 1.2 * heightOf(right);
  return isLevel && Math.max(...drops) < 0.25 * height && (above + below) / 2 < -0.15 * height;
}

function score(map: Mat, outline: Mat): number {
  return owning((own) => {
    const bounds = cv.boundingRect(outline);
    const [inside, outlines] = [own(cv.Mat.zeros(bounds.height, bounds.width, cv.CV_8UC1)), own(new cv.MatVector())];
    outlines.push_back(outline);
    cv.fillPoly(inside, outlines, new cv.Scalar(1), cv.LINE_8, 0, new cv.Point(-bounds.x, -bounds.y));
    return cv.mean(own(map.roi(bounds)), inside)[0];
  });
}

/** The area that they share. */
export function overlap(box: Box, other: Box): number {
  return owning((own) => cv.intersectConvexConvex(own(toMat(box)), own(toMat(other)), own(new cv.Mat())));
}

/** The box's content, level, at the recogniser's height unless another is given. */
export function cutStrip(pixels: Mat, box: Box, lineHeight = PRINT.networks.line_height, stretch = 1): Picture {
  const shrink = Math.min(1, RULES.tallest_cut / heightOf(box), LONGEST_WARP / widthOf(box));
  const [width, height] = [widthOf(box), heightOf(box)].map((side) => Math.max(1, Math.round(shrink * side)));
  const corners: Point[] = [
    [0, 0],
    [width, 0],
    [0, height],
  ];
  return owning((own) => {
    const [near, inNear] = around(pixels, box);
    const level = own(cv.getAffineTransform(own(toMat([inNear[0], inNear[1], inNear[3]])), own(toMat(corners))));
    const strip = own(new cv.Mat());
    cv.warpAffine(own(near), strip, level, new cv.Size(width, height), cv.INTER_CUBIC, cv.BORDER_REPLICATE);
    const length = Math.max(Math.round((stretch * width * lineHeight) / height), RULES.narrowest_strip);
    return resized(strip, Math.min(length, RULES.widest_strip), lineHeight);
  });
}

/** OpenCV warps no picture with a longer side than LONGEST_WARP, so it is given only the part around the box. */
function around(pixels: Mat, box: Box): [Mat, Box] {
  const [[left, right], [top, bottom]] = [pixels.cols, pixels.rows].map((side, axis) => {
    const places = box.map((corner) => corner[axis]);
    return [Math.min(...places) - 3, Math.max(...places) + 4].map((at) =>
      Math.floor(Math.min(Math.max(at, 0), side - 1)),
    );
  });
  const [width, height] = [right - left + 1, bottom - top + 1];
  const step = 1 + Math.floor(Math.max(right - left, bottom - top) / LONGEST_WARP);
  const [near, size] = [new cv.Mat(), new cv.Size(Math.ceil(width / step), Math.ceil(height / step))];
  owning((own) =>
    cv.resize(own(pixels.roi(new cv.Rect(left, top, width, height))), near, size, 0, 0, cv.INTER_NEAREST),
  );
  return [near, box.map(([x, y]) => [(x - left) / step, (y - top) / step])];
}

export function resized(pixels: Mat, width: number, height: number): Picture {
  return owning((own) => {
    const result = own(new cv.Mat());
    cv.resize(pixels, result, new cv.Size(width, height), 0, 0, height < pixels.rows ? cv.INTER_AREA : cv.INTER_LINEAR);
    return { width, height, data: new Uint8ClampedArray(result.data) };
  });
}

const toMat = (points: Point[]) => cv.matFromArray(points.length, 1, cv.CV_32FC2, points.flat());

/** Those whose upright bounds come within reach of its own. */
export function near(box: Box, boxes: Box[], reach = 0): Box[] {
  const gap = (from: Box, to: Box, axis: number) =>
    Math.min(...to.map((corner) => corner[axis])) - Math.max(...from.map((corner) => corner[axis]));
  const meets = (other: Box) => [0, 1].every((axis) => Math.max(gap(box, other, axis), gap(other, box, axis)) <= reach);
  return boxes.filter(meets);
}

export const sharedArea = (box: Box, others: Box[]) => sum(near(box, others).map((other) => overlap(box, other)));
