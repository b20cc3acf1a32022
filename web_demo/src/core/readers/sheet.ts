/** Which edges of a sheet of paper are out of the camera's view. A port of seesay/readers/sheet.py. */

import { range } from "../numbers";
import { blank, luma, type Picture } from "../photo/picture";
import { squash } from "../photo/resample";
import type { Request } from "../request";
import { DOCUMENTS } from "../rules";
import { type Context, Reader } from "./base";

const RULES = DOCUMENTS.sheet;
const { side } = RULES;

export class SheetReader extends Reader<string[]> {
  override isWanted = ({ task, aim }: Request) => task === "read" && aim;

  *read(context: Context) {
    yield edgesOutOfView(context.photo.thumbnail);
  }
}

export function edgesOutOfView(picture: Picture): string[] {
  const { data } = squash(withoutPrint(picture), side);
  const [level, column, row] = [
    (at: number) => data[4 * at],
    (at: number) => at % side,
    (at: number) => (at / side) | 0,
  ];
  const isInner = (x: number) => x >= side / 3 && x < (2 * side) / 3;
  const middle = range(side * side).filter((at) => isInner(column(at)) && isInner(row(at)));
  const paper = middle.map(level).sort((a, b) => a - b)[middle.length >> 1];
  if (paper < RULES.least_level) return [];
  // A set's loop also visits what is added to it meanwhile.
  const found = new Set(middle.filter((at) => Math.abs(level(at) - paper) <= RULES.step));
  for (const at of found) {
    const beside = [at - 1, at + 1].filter((near) => near >= 0 && row(near) === row(at));
    for (const near of [...beside, at - side, at + side]) {
      if (Math.abs(level(near) - level(at)) <= RULES.step && level(near) >= RULES.darkest * paper) found.add(near);
    }
  }
  const sides = { top: [row, 0], bottom: [row, side - 1], left: [column, 0], right: [column, side - 1] } as const;
  const reached = Object.entries(sides).filter(
    ([, [axis, edge]]) => [...found].filter((at) => axis(at) === edge).length >= RULES.out_of_view * side,
  );
  return reached.map(([name]) => name);
}

/** Each pixel becomes the lightest within two of it. */
function withoutPrint({ width, height, data }: Picture): Picture {
  const paper = blank(width, height);
  for (let at = 0; at < width * height; at++) {
    const [x, y] = [at % width, Math.floor(at / width)];
    let lightest = 0;
    for (let row = Math.max(0, y - 2); row < Math.min(height, y + 3); row++)
      for (let column = Math.max(0, x - 2); column < Math.min(width, x + 3); column++)
        lightest = Math.max(lightest, luma(data, 4 * (row * width + column)));
    paper.data.set([lightest, lightest, lightest, 255], 4 * at);
  }
  return paper;
}
