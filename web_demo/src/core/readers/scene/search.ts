/** Greedy or beam search, a step at a time. A port of seesay/readers/scene/search.py. */

import type { Graph } from "../../backends";
import { argmax } from "../../numbers";
import { forbiddenNext, trim } from "./token-filters";
import type { Vocabulary } from "./vocabulary";

export interface SearchOptions {
  beam: number;
  max_words: number;
  length_penalty: number;
}

/** A decoder that has seen a photo: `memory` and `hidden` are what `start` gave, one row each. */
export interface Decoding {
  step: Graph;
  memory: Float32Array;
  hidden: Float32Array;
  vocabulary: Vocabulary;
}

/** `steps` counts the choices in `log_probability`, the end token among them. */
export interface Hypothesis {
  tokens: number[];
  log_probability: number;
  steps: number;
  entropies: number[];
}

export function score(sentence: Hypothesis, options: SearchOptions): number {
  return sentence.log_probability / sentence.steps ** options.length_penalty;
}

/** Every sentence that a beam finished, best first. `onStep` is given the likeliest one so far. */
export async function nBest(
  decoding: Decoding,
  options: SearchOptions,
  onStep?: (likeliest: Hypothesis) => void,
): Promise<Hypothesis[]> {
  const beams = new BeamSearch(decoding.vocabulary, options);
  const memory = pickRows(decoding.memory, decoding.memory.length, new Array<number>(options.beam).fill(0));
  let hidden = decoding.hidden;
  while (!beams.done) {
    const memories = memory.subarray(0, beams.alive.length * decoding.memory.length);
    const [logits, nextHidden] = await decoding.step(beams.lastTokens, memories, hidden);
    hidden = pickRows(nextHidden, decoding.hidden.length, beams.advance(logits));
    onStep?.(beams.likeliest);
  }
  return beams.ranked();
}

/** A beam that ends gives up its place, so the search narrows and stops when all have ended. */
class BeamSearch {
  alive: Hypothesis[] = [{ tokens: [], log_probability: 0, steps: 0, entropies: [] }];
  likeliest = this.alive[0];
  readonly #finished: Hypothesis[] = [];

  constructor(
    private readonly vocabulary: Vocabulary,
    private readonly options: SearchOptions,
  ) {}

  get done(): boolean {
    return !this.alive.length || this.alive[0].tokens.length >= this.options.max_words;
  }

  get lastTokens(): Int32Array {
    return Int32Array.from(this.alive, (beam) => beam.tokens.at(-1) ?? this.vocabulary.start);
  }

  /** Take logits [beams, words], and overwrite them. Return, for each beam that goes on, the row that it came from. */
  advance(totals: Float32Array): number[] {
    const [parents, width] = [this.alive, this.vocabulary.words.length];
    const spreads = parents.map((beam, row) => {
      const scores = totals.subarray(row * width, (row + 1) * width);
      const entropy = addLogSoftmax(scores, beam.log_probability);
      for (const token of forbiddenNext(beam.tokens, this.vocabulary)) scores[token] = -Infinity;
      return entropy;
    });
    const rows: number[] = [];
    this.alive = [];
    for (const [at, log_probability] of takeBest(totals, this.options.beam - this.#finished.length)) {
      const [row, token] = [Math.floor(at / width), at % width];
      const { tokens, entropies } = parents[row];
      const chosen = { log_probability, steps: tokens.length + 1 };
      if (token === this.vocabulary.end) {
        this.#finished.push({ ...chosen, tokens, entropies });
      } else {
        this.alive.push({ ...chosen, tokens: [...tokens, token], entropies: [...entropies, spreads[row]] });
        rows.push(row);
      }
    }
    this.likeliest = this.alive[0] ?? this.likeliest;
    return rows;
  }

  /** If no beam ended in time, the likeliest is cut at its last whole phrase. */
  ranked(): Hypothesis[] {
    if (this.#finished.length)
      return this.#finished.toSorted((a, b) => score(b, this.options) - score(a, this.options));
    const tokens = trim(this.likeliest.tokens, this.vocabulary);
    if (!tokens.length) throw new Error("the model gave no sentence; it is damaged or untrained");
    return [{ ...this.likeliest, tokens, entropies: this.likeliest.entropies.slice(0, tokens.length) }];
  }
}

function pickRows(table: Float32Array, width: number, rows: number[]): Float32Array {
  const picked = new Float32Array(rows.length * width);
  rows.forEach((row, index) => picked.set(table.subarray(row * width, (row + 1) * width), index * width));
  return picked;
}

/** Turn logits into `base` plus their log-probabilities, and return their entropy. */
function addLogSoftmax(logits: Float32Array, base: number): number {
  const top = logits[argmax(logits)];
  let [total, weighted] = [0, 0];
  for (const logit of logits) {
    const odds = Math.exp(logit - top);
    total += odds;
    // A word of no chance would add 0 times infinity.
    if (odds) weighted += odds * (logit - top);
  }
  const shift = base - top - Math.log(total);
  for (let token = 0; token < logits.length; token++) logits[token] += shift;
  return Math.log(total) - weighted / total;
}

/** Strike out the highest finite scores, and give each after its index. */
function takeBest(totals: Float32Array, count: number): [number, number][] {
  const best: [number, number][] = [];
  while (best.length < count) {
    const at = argmax(totals);
    if (!Number.isFinite(totals[at])) break;
    best.push([at, totals[at]]);
    totals[at] = -Infinity;
  }
  return best;
}
