/** What a caller gets. A port of seesay/result.py. */

import type { Code, Findings, Line } from "./readers/findings";
import type { Request, Topic } from "./request";
import type { Answer } from "./wording/compose";
import type { Status } from "./wording/description";
import { PHRASES } from "./wording/phrases";

/** The fields of `seesay caption --json`. */
export interface Result {
  status: Status;
  caption: string | null;
  text: string;
  lang: string;
  confidence: number;
  timings_ms: Record<string, number>;
  reason: string | null;
  things: { name: string; confidence: number }[];
  turned: number;
  lines: Line[] | null;
  codes: Code[] | null;
  colour: string | null;
  topic: Topic | null;
  value: string | null;
}

export function toResult(answer: Answer, findings: Findings, request: Request, timings: Result["timings_ms"]): Result {
  const { lang, question } = request;
  const { scene, things, print, codes, colour } = findings;
  const printTurned = print?.lines?.length ? print.turned : 0;
  return {
    status: answer.status,
    caption: scene?.caption ?? null,
    text: answer.text,
    lang,
    confidence: answer.confidence,
    timings_ms: timings,
    reason: answer.reason,
    things: (things?.candidates ?? []).map(({ name, confidence }) => ({ name, confidence })),
    turned: scene && !answer.is_print ? scene.turned : printTurned,
    lines: print?.lines ?? null,
    codes: codes?.found ?? null,
    colour: colour && PHRASES[lang][`colour_${colour.name}`],
    topic: question?.topic ?? null,
    value: answer.value,
  };
}

export function timingsMs(load_image: number, encode = 0, decode = 0): Result["timings_ms"] {
  return { load_image, encode, decode, total: load_image + encode + decode };
}
