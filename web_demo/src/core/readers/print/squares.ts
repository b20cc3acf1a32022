/** The small square frames in a picture, which may be tick boxes. A port of seesay/readers/print/squares.py. */

import { mean, range } from "../../numbers";
import type { Picture } from "../../photo/picture";
import { DOCUMENTS } from "../../rules";
import type { Size } from "../findings";
import { cv, type Mat, owning, type RotatedRect } from "./opencv";

const RULES = DOCUMENTS.ticks;
const STEPS = range(12).map((step) => (step + 0.5) / 12 - 0.5);

export interface Square {
  x: number;
  y: number;
  side: number;
  is_ticked: boolean;
}

export function findSquares(image: Picture, size: Size, lineHeight: number): Square[] {
  const scale = Math.min(image.width / size[0], RULES.line_height / lineHeight);
  const [width, height] = size.map((side) => Math.max(1, Math.round(scale * side)));
  const found = owning((own) => {
    const [grey, ink, window] = [own(new cv.Mat()), own(new cv.Mat()), 2 * Math.round(1.5 * scale * lineHeight) + 3];
    cv.cvtColor(own(cv.matFromImageData(image)), grey, cv.COLOR_RGBA2GRAY as number);
    cv.resize(grey, grey, new cv.Size(width, height), 0, 0, cv.INTER_AREA as number);
    cv.adaptiveThreshold(
      grey,
      ink,
      1,
      cv.ADAPTIVE_THRESH_MEAN_C as number,
      cv.THRESH_BINARY_INV as number,
      window,
      RULES.contrast,
    );
    return squaresIn(ink, scale * lineHeight);
  });
  return found.map(({ x, y, side, is_ticked }) => ({ x: x / scale, y: y / scale, side: side / scale, is_ticked }));
}

function squaresIn(ink: Mat, lineHeight: number): Square[] {
  return owning((own) => {
    const [all, tree] = [own(new cv.MatVector()), own(new cv.Mat())];
    cv.findContours(ink, all, tree, cv.RETR_CCOMP as number, cv.CHAIN_APPROX_SIMPLE as number);
    const [outlines, links] = [range(all.size()).map((at) => own(all.get(at))), [...tree.data32S]];
    return outlines.flatMap((outline, at) => {
      const { width, height } = cv.boundingRect(outline);
      const [short, long] = [Math.min(width, height), Math.max(width, height)];
      if (links[4 * at + 3] >= 0 || short < RULES.least_side * lineHeight || long > RULES.most_side * lineHeight)
        return [];
      const holes: Mat[] = [];
      for (let hole = links[4 * at + 2]; hole >= 0; hole = links[4 * hole]) holes.push(outlines[hole]);
      const shapes = holes.length ? [own(hullOf(holes)), outline] : [outline];
      const isCrossed = holes.length > 2 && cv.contourArea(outline) > RULES.least_crossed_fill * width * height;
      if (isCrossed) shapes.push(own(hullOf([outline])));
      const frame = shapes.map((shape) => asSquare(shape, long)).find(Boolean);
      if (!frame) return [];
      const side = (frame.size.width + frame.size.height) / 2 + 2;
      return [{ x: frame.center.x, y: frame.center.y, side, is_ticked: inked(ink, frame) > RULES.ticked }];
    });
  });
}

function hullOf(outlines: Mat[]): Mat {
  const [points, hull] = [outlines.flatMap((outline) => [...outline.data32S]), new cv.Mat()];
  owning((own) => cv.convexHull(own(cv.matFromArray(points.length / 2, 1, cv.CV_32SC2, points)), hull));
  return hull;
}

function asSquare(shape: Mat, whole: number): RotatedRect | null {
  const frame = cv.minAreaRect(shape);
  const [short, long] = [frame.size.width, frame.size.height].sort((a, b) => a - b);
  const isSquare = short >= RULES.least_aspect * long && short >= RULES.least_of_whole * whole;
  return isSquare && cv.contourArea(shape) >= RULES.least_fill * short * long ? frame : null;
}

/** The share of the frame's core that is ink, from a grid of points. */
function inked({ data, cols }: Mat, { center, size, angle }: RotatedRect): number {
  const [cos, sin] = [Math.cos, Math.sin].map((f) => RULES.core * f((angle * Math.PI) / 180));
  const at = (x: number, y: number) =>
    data[Math.round(center.y + x * sin + y * cos) * cols + Math.round(center.x + x * cos - y * sin)] ?? 0;
  return mean(STEPS.flatMap((across) => STEPS.map((down) => at(across * size.width, down * size.height))));
}
