/** The family of curves that a page's rows follow in a photo. seesay/layout/curves.py explains it. */

import { sum } from "../numbers";

export type Chord = [x: number, y: number, otherX: number, otherY: number, error: number];

export interface Curves {
  terms: number[];
  cost: number;
}

const LENIENCE = [8, 4, 2, 1, 1];
const LEAST_SCALE = 0.2;

export const STRAIGHT: Curves = { terms: [0, 0, 0, 0], cost: 0 };

export const scaleAt = ({ terms }: Curves, x: number) => Math.max(LEAST_SCALE, 1 + terms[1] * x + terms[3] * x * x);

export function through(curves: Curves, x: number, y: number): number {
  return (y - curves.terms[0] * x - curves.terms[2] * x * x) / scaleAt(curves, x);
}

export function fitCurves(chords: Chord[], spreads: number[], trusted = 0): Curves {
  const rises = chords.map(([, y, , otherY, error]) => (otherY - y) / error);
  let [curves, misses] = [STRAIGHT, chords.map(() => 0)];
  for (const lenience of LENIENCE) {
    const design = chords.map(([x, y, otherX, otherY, error]) => {
      const v = (through(curves, x, y) + through(curves, otherX, otherY)) / 2;
      const [run, bend] = [(otherX - x) / error, (otherX ** 2 - x ** 2) / error];
      return [run, v * run, bend, v * bend];
    });
    const weights = misses.map((miss, at) =>
      at < chords.length - trusted ? 1 / (1 + (miss / lenience) ** 2 / 2) : 100,
    );
    const equations = spreads.map((spread, row) => [
      ...spreads.map((_, column) => {
        return sum(design.map((x, at) => weights[at] * x[row] * x[column])) + (row === column ? spread ** -2 : 0);
      }),
      sum(design.map((x, at) => weights[at] * x[row] * rises[at])),
    ]);
    const terms = solve(equations);
    misses = design.map((x, at) => rises[at] - sum(terms.map((term, column) => term * x[column])));
    const prior = sum(terms.map((term, at) => (term / spreads[at]) ** 2)) / 2;
    const cost = 1.5 * sum(misses.map((miss) => Math.log1p(miss ** 2 / 2))) + prior;
    curves = { terms: STRAIGHT.terms.map((_, at) => terms[at] ?? 0), cost };
  }
  return curves;
}

/** Gauss-Jordan, with each right-hand side last. The matrix is positive definite, so it needs no pivoting. */
function solve(rows: number[][]): number[] {
  for (let at = 0; at < rows.length; at++) {
    const pivot = rows[at].map((value) => value / rows[at][at]);
    rows = rows.map((row, index) => (index === at ? pivot : row.map((value, x) => value - row[at] * pivot[x])));
  }
  return rows.map((row) => row.at(-1)!);
}
