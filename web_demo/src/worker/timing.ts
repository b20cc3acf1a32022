/** Timing the stages of a caption, as seesay/bench/warm.py does. */

import type { Captioner } from "../core/captioner";
import type { Document } from "../core/photo/documents";
import { nBest } from "../core/readers/scene/search";
import { trim } from "../core/readers/scene/token-filters";
import { type Result, timingsMs } from "../core/result";
import { withDocument } from "./documents";
import type { ReadFile } from "./engines";
import { withPhoto } from "./photos";
import type { Source } from "./protocol";

/** The answer for a photo, with timings that take in the opening of its file. */
export async function timed(
  source: Source,
  read: ReadFile,
  answer: (photo: Document) => Promise<Result>,
): Promise<Result> {
  const began = performance.now();
  const result = await withDocument(source, read, answer);
  const { encode, decode } = result.timings_ms;
  return { ...result, timings_ms: timingsMs(performance.now() - began - encode - decode, encode, decode) };
}

/** From the file to the first word of a greedy caption, and then the time for each word. */
export async function timeWords(captioner: Captioner, source: Source, lang: string): Promise<Record<string, number>> {
  const { model } = captioner;
  const began = performance.now();
  const encoding = await withPhoto(source, (photo) => model.encodePhoto(model.decode(photo)));
  const decoding = await model.start(encoding.features, lang);
  const seen = performance.now();
  let first = 0;
  const [{ tokens }] = await nBest(decoding, { ...model.bundle.manifest.languages[lang].search, beam: 1 }, (said) => {
    if (trim(said.tokens, decoding.vocabulary).length) first ||= performance.now();
  });
  return { first_word: first - began, per_word: (performance.now() - seen) / tokens.length };
}
