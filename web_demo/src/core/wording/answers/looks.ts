/** What a thing is, its colours, the light, and its codes. A port of seesay/wording/answers/looks.py. */

import { inReadingOrder } from "../../layout";
import { type Findings, isLamplit, linesOf } from "../../readers/findings";
import type { Request } from "../../request";
import { type Answer, answerOf, compose } from "../compose";
import { describe } from "../description";
import { finished, joined, PHRASES } from "../phrases";
import { prominent } from "../print";
import { leastConfidence, say } from "./common";

const COLOURLESS = ["dark", "bright", "noise"];

/** The thing, and then its largest words. They make an answer even where the thing can't be told. */
export function answerWhat(findings: Findings, request: Request): Answer {
  const [described, { lang }, { print }] = [describe(findings, request), request, findings];
  const standing = inReadingOrder(linesOf(findings)).filter((line) => !line.crossed_out);
  const lines = print ? prominent(standing, print.size) : [];
  if (!lines.length) return compose(findings, { ...request, read: request.read === "always" ? "auto" : request.read });
  const text = lines.map((line) => line.text).join(PHRASES[lang].print_pause);
  const words = finished(say(lang, "what_words", { text }), lang);
  if (described.status === "unusable") {
    return answerOf("ok", joined([described.picture, words], lang), { confidence: leastConfidence(lines) });
  }
  return answerOf(described.status, joined([described.text, words], lang), { confidence: described.confidence ?? 0 });
}

export function answerColour({ colour, quality: fault }: Findings, { lang }: Request): Answer {
  const phrases = PHRASES[lang];
  if (fault && COLOURLESS.includes(fault)) return answerOf("unusable", phrases[fault], { reason: fault });
  if (!colour) return answerOf("unusable", phrases.colour_dim, { reason: "dark" });
  const [first, second] = [colour.name, colour.second].map((name) => phrases[`colour_${name}`]);
  const inDoubt = isLamplit(colour);
  const text = say(lang, colour.second && !inDoubt ? "colour_two" : "colour_mostly", { colour: first, second });
  return answerOf(inDoubt ? "unsure" : "ok", text, { confidence: colour.share });
}

export function answerLight({ remarks }: Findings, { lang }: Request): Answer {
  return answerOf("ok", PHRASES[lang][`light_${remarks.light}`], { confidence: 1 });
}

export function answerCode(findings: Findings, request: Request): Answer {
  const answer = compose(findings, request);
  return answer.reason === "no_print"
    ? { ...answer, text: PHRASES[request.lang].code_none, reason: "not_found" }
    : answer;
}
