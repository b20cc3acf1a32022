/** The names that fit the photo. A port of seesay/readers/things/reader.py. */

import { maxBy, range } from "../../numbers";
import type { Request } from "../../request";
import { type Context, Reader } from "../base";
import type { Name, Things } from "../findings";
import type { Catalogue } from "./catalogue";

const MOST_CANDIDATES = 5;
const LEAST_CANDIDATE = 0.01;

export class ThingsReader extends Reader<Things | null> {
  override variant = ({ lang }: Request) => lang;

  async *read(context: Context) {
    const [{ catalogue }, { outputs }] = [context.model.bundle, await context.encoding()];
    yield catalogue && nameThings(outputs.things, outputs.close_up[0], catalogue, context.request.lang);
  }
}

export function nameThings(probabilities: Float32Array, closeUp: number, catalogue: Catalogue, lang: string): Things {
  const { things, lineages, thresholds } = catalogue;
  const totals = catalogue.totals(probabilities);
  const name = (thing: number, confidence: number): Name => ({
    thing,
    name: things[thing].name[lang],
    said: things[thing].said[lang],
    role: things[thing].role,
    confidence: Math.min(1, confidence),
    sure: confidence >= thresholds.sure[things[thing].role],
    key: things[thing].name.en ?? "",
  });
  const fitting = range(things.length)
    .filter((thing) => probabilities[thing] >= LEAST_CANDIDATE)
    .sort((a, b) => probabilities[b] - probabilities[a]);
  // The likeliest thing within the likeliest broad kind, so that ten kinds of fruit outvote one ball.
  const lineage = fitting.length ? lineages[maxBy(fitting, (thing) => totals[lineages[thing].at(-1)!])] : [];
  return {
    candidates: fitting.slice(0, MOST_CANDIDATES).map((thing) => name(thing, probabilities[thing])),
    lineage: lineage
      .filter((thing) => totals[thing] >= thresholds.likely[things[thing].role])
      .map((thing) => name(thing, totals[thing])),
    close_up: closeUp > thresholds.close_up_above,
  };
}
