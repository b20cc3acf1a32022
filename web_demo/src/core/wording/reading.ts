/** All the print of a photo or a document, with what is said before it. A port of seesay/wording/reading.py. */

import type { Block } from "../layout/blocks";
import type { Findings } from "../readers/findings";
import type { Request } from "../request";
import { type Passage, passageOf, sayBlocks } from "./blocks";
import { fill, type Part, PHRASES } from "./phrases";
import { printAdvice } from "./print";
import { sheetAdvice } from "./sheet";

export const notes = (texts: Part[], page = 1) =>
  texts.flatMap((text) => (text ? [passageOf("note", text, page)] : []));

export function quoted(blocks: Block[], lang: string): Passage[] {
  return [...notes([blocks.length > 0 && PHRASES[lang].print_says]), ...sayBlocks(blocks, lang)];
}

export function pageCount({ pages }: Findings, { lang, task }: Request): Part[] {
  if (!pages) return [];
  return [fill(PHRASES[lang].pages_count, String(pages.count)), task === "describe" && PHRASES[lang].pages_first];
}

/** Until it `isDone`, a page with no blocks may yet have some. */
export function readOut(blocks: Block[], findings: Findings, request: Request, isDone = true): Passage[] {
  const [{ lang }, sheet] = [request, sheetAdvice(findings, request.lang)];
  const advice = [sheet, ...(findings.print ? printAdvice(findings.print, lang, request.aim && !sheet) : [])];
  if (!findings.pages || request.task === "describe") return [...notes(advice), ...quoted(blocks, lang)];
  const said = sayBlocks(blocks, lang);
  const pages = findings.pages.read.flatMap((page) => {
    const own = said.filter((passage) => passage.page === page);
    const phrase = PHRASES[lang][isDone && !own.length ? "page_empty" : "page_number"];
    return [...notes([fill(phrase, String(page))], page), ...own];
  });
  return [...notes([...pageCount(findings, request), ...advice]), ...pages];
}
