/** How far a sentence can be trusted. A port of seesay/readers/scene/calibration.py. */

import { mean, range } from "../../numbers";
import type { Hypothesis } from "./search";
import type { Vocabulary } from "./vocabulary";

interface Fit {
  bias: number;
  weights: { fluency: number; certainty: number; rarity: number; familiarity: number };
  familiar_from: number;
  unsure_below: number;
}

export interface Calibration {
  file: string;
  scenes: number;
  pages: number;
  plains: number;
  text_above: number;
  page_margin: number;
  withhold_below?: number;
  languages: Record<string, Fit>;
}

export function confidenceOf(fit: Fit, best: Hypothesis, vocabulary: Vocabulary, familiarity: number): number {
  const named = range(best.tokens.length).filter((at) => !vocabulary.functionTokens.has(best.tokens[at]));
  const logit =
    fit.bias +
    (fit.weights.fluency * best.log_probability) / best.steps -
    fit.weights.certainty * mean(named.map((at) => best.entropies[at])) +
    fit.weights.rarity * mean(named.map((at) => Math.log1p(best.tokens[at]))) +
    fit.weights.familiarity * Math.min(familiarity, fit.familiar_from);
  return (1 + Math.tanh(logit / 2)) / 2;
}

export class Centroids {
  readonly #rows: Float32Array[];

  constructor(
    readonly calibration: Calibration,
    data: Uint8Array,
  ) {
    const count = calibration.scenes + calibration.pages + calibration.plains;
    const [signed, width] = [new Int8Array(data), data.length / count];
    this.#rows = range(count).map((row) => unit(Float32Array.from(signed.subarray(row * width, (row + 1) * width))));
  }

  /** A photo's cosine to the nearest scene, and whether it is a page of text. */
  place(features: Float32Array): { familiarity: number; is_page: boolean } {
    const { scenes, pages, page_margin, text_above } = this.calibration;
    const photo = unit(features.subarray(0, this.#rows[0].length));
    const cosines = this.#rows.map((row) => dot(row, photo));
    const nearest = (from: number, to?: number) => Math.max(-1, ...cosines.slice(from, to));
    const [scene, page, plain] = [nearest(0, scenes), nearest(scenes, scenes + pages), nearest(scenes + pages)];
    return { familiarity: scene, is_page: page > Math.max(scene, plain + page_margin, text_above) };
  }
}

function dot(a: Float32Array, b: Float32Array): number {
  let total = 0;
  for (let index = 0; index < a.length; index++) total += a[index] * b[index];
  return total;
}

function unit(row: Float32Array): Float32Array {
  const length = Math.max(Math.sqrt(dot(row, row)), 1e-12);
  return row.map((value) => value / length);
}
