/** A bundle's list of things. A port of catalogue.py and thresholds.py in seesay/readers/things. */

import type { Vocabulary } from "../scene/vocabulary";

export const SUBJECT_ROLES = ["object", "contents", "medicine", "print"];

const MOST_WORDS_IN_A_NAME = 4;

/** Its words are by language, and `kind` is an index. */
export interface Thing {
  name: Record<string, string>;
  said: Record<string, string>;
  words: Record<string, string[] | undefined>;
  kind: number | null;
  role: string;
}

export interface ThingThresholds {
  file: string;
  sure: Record<string, number>;
  likely: Record<string, number>;
  present: number;
  close_up_above: number;
  grounding_weight: number;
  languages: Record<string, { unsure_below: number; withhold_below: number }>;
}

/** A thing is known by its index in `things`, which is also its column in the encoder's outputs. */
export class Catalogue {
  /** Each thing, then its ever broader kinds. */
  readonly lineages: number[][];
  readonly #byWords: Record<string, Map<string, number>> = {};

  constructor(
    readonly things: Thing[],
    readonly thresholds: ThingThresholds,
  ) {
    const lineage = (index: number | null): number[] => (index === null ? [] : [index, ...lineage(things[index].kind)]);
    this.lineages = things.map((_, index) => lineage(index));
  }

  /** Each thing's probability, plus that of everything that is a kind of it. */
  totals(probabilities: Float32Array): Float64Array {
    const totals = new Float64Array(this.things.length);
    this.lineages.forEach((lineage, index) => lineage.forEach((kind) => (totals[kind] += probabilities[index])));
    return totals;
  }

  /** A thing for each name among the words. The longest name wins: "hot dog" names no dog. */
  namings(words: string[], { lang, language }: Vocabulary): number[] {
    const named = (this.#byWords[lang] ??= new Map(
      this.things.flatMap((thing, index) => (thing.words[lang] ?? []).map((word) => [word, index])),
    ));
    const found: number[] = [];
    for (let at = 0, count; at < words.length; at += Math.max(1, count)) {
      for (count = Math.min(MOST_WORDS_IN_A_NAME, words.length - at); count > 0; count--) {
        const name = words.slice(at, at + count).join(language.space);
        const thing = named.get(name.replace(/'s$/, ""));
        if (thing === undefined) continue;
        found.push(thing);
        break;
      }
    }
    return found;
  }
}
