/** What a caller gets. A port of seesay/result.py. */

import { inReadingOrder, layOut } from "./layout";
import { type Code, type Findings, isLamplit, type Line, type Print } from "./readers/findings";
import type { Request, Topic } from "./request";
import { type Passage, passageOf, sayBlocks } from "./wording/blocks";
import type { Answer } from "./wording/compose";
import type { Status } from "./wording/description";
import { PHRASES } from "./wording/phrases";

/** The fields of `seesay caption --json`, and then what a screen needs. */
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
  blocks: Pick<Passage, "kind" | "text" | "page">[] | null;
  /** All of `text`, in parts. */
  passages: Passage[];
  /** How many the file has. */
  pages: number;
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
    lines: print && linesIn(print),
    codes: codes?.found ?? null,
    colour: colour && !isLamplit(colour) ? PHRASES[lang][`colour_${colour.name}`] : null,
    topic: question?.topic ?? null,
    value: answer.value,
    blocks: print?.lines ? blocksOf(print.lines, lang) : null,
    passages: answer.passages.length ? answer.passages : [passageOf("note", answer.text)],
    pages: findings.pages?.count ?? 1,
  };
}

/** Those that have words, with their boxes in the photo as it was given. */
function linesIn({ lines, size, mirrored }: Print): Line[] | null {
  const read = lines && inReadingOrder(lines).filter((line) => line.text);
  const placed = ({ text, confidence, box, page = 1 }: Line): Line => {
    return { text, confidence, box: box.map(([x, y]) => [mirrored ? size[0] - x : x, y]), page };
  };
  return read && read.map(placed);
}

function blocksOf(lines: Line[], lang: string): Result["blocks"] {
  const said = sayBlocks(layOut(lines), lang);
  return said.map(({ kind, text, page }) => ({ kind, text, page }));
}

export function timingsMs(load_image: number, encode = 0, decode = 0): Result["timings_ms"] {
  return { load_image, encode, decode, total: load_image + encode + decode };
}
