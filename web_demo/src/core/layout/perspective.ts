/** From boxes in a photo to places on the page, as if it lay upright and flat. As seesay/layout/perspective.py. */

import { pairwise, sortedBy } from "../lists";
import { maxBy, range, sum } from "../numbers";
import type { Line } from "../readers/findings";
import { heightOf, middleOf, type Point, widthOf } from "../readers/print/geometry";
import { LAYOUT } from "../rules";
import { type Chord, type Curves, fitCurves, scaleAt, STRAIGHT, through } from "./curves";
import { findRows, type Placed, sharedWidth } from "./rows";

const RULES = LAYOUT.perspective;
const ROUNDS = 3;
const ANGLE_STEP = 0.2;

type Pair = [left: number, right: number];

interface Pairing {
  curves: Curves;
  pairs: Pair[];
}

const angleOf = ({ box: [[x, y], [rightX, rightY]] }: Line) => Math.atan2(rightY - y, rightX - x);
const isAlong = (angle: number, other: number) => Math.cos(angle - other) > RULES.along;
const isLong = ({ box }: Line) => widthOf(box) >= RULES.long * heightOf(box);

/** The lines that run each way, with its angle: first those of the page, and then any up its side. */
export function* byDirection(lines: Line[]): Generator<[Line[], number]> {
  while (lines.length) {
    const [angles, weights] = [lines.map(angleOf), lines.map(({ box }) => widthOf(box) ** 2 / heightOf(box))];
    const candidates = [...new Set(angles.map((angle) => Math.round(angle / ANGLE_STEP) * ANGLE_STEP))].sort(
      (a, b) => a - b,
    );
    const heaviest = maxBy(candidates, (angle) => sum(weights.filter((_, at) => isAlong(angles[at], angle))));
    const along = lines.filter((_, at) => isAlong(angles[at], heaviest));
    const [south, east] = [Math.sin, Math.cos].map((f) => sum(along.map((x) => widthOf(x.box) ** 2 * f(angleOf(x)))));
    const isOwn = (line: Line) => isAlong(angleOf(line), heaviest) || !isLong(line);
    yield [lines.filter(isOwn), Math.atan2(south, east)];
    lines = lines.filter((line) => !isOwn(line));
  }
}

const costOf = ({ curves, pairs }: Pairing) => curves.cost - RULES.pair_reward * pairs.length;

function differsAt(pairing: Pairing, other: Pairing): number[] {
  const theirs = new Map(other.pairs);
  return pairing.pairs.filter(([left, right]) => (theirs.get(left) ?? right) !== right).flat();
}

/** Lines turned by `angle`, and scaled to lie between -1 and 1. */
class Sheet {
  readonly #items: { line: Line; x: number; y: number; height: number; reach: number }[];
  readonly #slopes: Chord[] = [];

  constructor(lines: Line[], angle: number) {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const boxes = lines.map(({ box }) => box.map(([x, y]): Point => [x * cos + y * sin, y * cos - x * sin]));
    const sides = [0, 1].map((axis) => boxes.flat().map((corner) => corner[axis]));
    const [low, high] = [Math.min, Math.max].map((pick) => sides.map((all) => all.reduce((a, b) => pick(a, b))));
    const unit = Math.max(1, (high[0] - low[0]) / 2, (high[1] - low[1]) / 2);
    this.#items = lines.map((line, at) => {
      const box = boxes[at].map(
        (corner) => corner.map((x, axis) => (x - (low[axis] + high[axis]) / 2) / unit) as Point,
      );
      const [[x, y], width, height] = [middleOf(box), widthOf(line.box), heightOf(line.box)];
      const error = (height / unit) * (RULES.end_error + (RULES.short_error * height) / width);
      if (isLong(line)) this.#slopes.push([...middleOf([box[0], box[3]]), ...middleOf([box[1], box[2]]), error]);
      return { line, x, y, height: height / unit, reach: width / unit / 2 };
    });
  }

  place(curves: Curves): Placed[] {
    return this.#items.map(({ line, x, y, height, reach }) => ({
      ...{ line, left: x - reach, right: x + reach, doubtful: false },
      ...{ y: through(curves, x, y), height: height / scaleAt(curves, x) },
    }));
  }

  fit(pairs: Pair[], trusted = 0): Curves {
    const level = pairs.map((pair): Chord => {
      const [a, b] = pair.map((at) => this.#items[at]);
      return [a.x, a.y, b.x, b.y, RULES.pair_error * Math.max(a.height, b.height)];
    });
    return fitCurves([...this.#slopes, ...level], RULES.row_spreads, trusted);
  }

  settle(curves: Curves): Pairing {
    let pairs: Pair[] | undefined;
    for (let round = 0; round < ROUNDS; round++) {
      const index = new Map(this.place(curves).map((item, at) => [item, at]));
      const neighbours = findRows([...index.keys()]).flatMap((row) => pairwise(row.map((item) => index.get(item)!)));
      const found = sortedBy(neighbours, ([left]) => left);
      if (pairs && String(found) === String(pairs)) break;
      [pairs, curves] = [found, this.fit(found)];
    }
    return { curves, pairs: pairs ?? [] };
  }
}

export function flatten(lines: Line[], angle: number): Placed[] {
  const sheet = new Sheet(lines, angle);
  if (isSquare(lines)) return sortedBy(sheet.place(STRAIGHT), (item) => item.y);
  const bySlopes = sheet.fit([]);
  const starts = [bySlopes, ...seeds(sheet.place(bySlopes)).map((seed) => sheet.fit([seed], 1))];
  const pairings = starts.map((curves) => sheet.settle(curves));
  const best = maxBy(pairings, (pairing) => -Math.round(1e6 * costOf(pairing)));
  const rivals = pairings.filter((other) => costOf(other) < costOf(best) + RULES.doubt);
  const doubted = new Set(rivals.flatMap((other) => differsAt(best, other)));
  return withUprightColumns(sheet.place(best.curves).map((item, at) => ({ ...item, doubtful: doubted.has(at) })));
}

export function isSquare(lines: Line[]): boolean {
  const { least_width, least_lines } = LAYOUT.columns;
  const long = lines.filter(({ box }) => widthOf(box) > least_width * heightOf(box));
  return long.length >= least_lines && lines.every(({ box: [a, b] }) => a[0] === b[0] || a[1] === b[1]);
}

function seeds(page: Placed[]): Pair[] {
  const all = range(page.length);
  const optionsFor = (at: number) => {
    const { left, y, height } = page[at];
    const near = all.filter(
      (x) => page[x].right < left - height && Math.abs(page[x].y - y) < RULES.seed_reach * height,
    );
    const leftmost = sortedBy(near, (index) => page[index].left).slice(0, Math.round(2 * RULES.seed_reach));
    return leftmost.map((index): Pair => [index, at]);
  };
  const fromTop = sortedBy(all, (at) => page[at].y);
  const options = fromTop.map(optionsFor).filter((pairs) => pairs.length);
  const chosen = range(RULES.seeds).map((step) => Math.floor(((2 * step + 1) * options.length) / (2 * RULES.seeds)));
  return [...new Set(chosen)].flatMap((at) => options[at] ?? []);
}

function withUprightColumns(items: Placed[]): Placed[] {
  const page = sortedBy(items, (item) => item.y);
  const edges = page.flatMap((item, index) => {
    const below = page.find((other, at) => at > index && isUnder(other, item));
    if (!below) return [];
    return (["left", "right"] as const)
      .filter((edge) => Math.abs(below[edge] - item[edge]) < RULES.most_lean * (below.y - item.y))
      .map((edge): Chord => [item.y, item[edge], below.y, below[edge], RULES.edge_error * item.height]);
  });
  const curves = fitCurves(edges, RULES.column_spreads);
  return page.map((x) => ({ ...x, left: through(curves, x.y, x.left), right: through(curves, x.y, x.right) }));
}

function isUnder(other: Placed, item: Placed): boolean {
  const drop = other.y - item.y;
  return drop > item.height / 2 && sharedWidth(item, other) > -RULES.most_lean * Math.min(drop, 3 * item.height);
}
