/** Which way to move the camera when part of a sheet is out of view. A port of seesay/wording/sheet.py. */

import { type Findings, linesOf } from "../readers/findings";
import { PRINT } from "../rules";
import { fill, joined, PHRASES } from "./phrases";

export function sheetAdvice(findings: Findings, lang: string): string | null {
  const [edges, phrases] = [findings.sheet, PHRASES[lang]];
  if (!edges?.length || linesOf(findings).length < PRINT.wording.page_lines) return null;
  if (edges.length === 4) return phrases.sheet_no_edges;
  const names = edges.map((edge) => phrases[`sheet_${edge}`]);
  if (edges.length === 1) return joined([fill(phrases.sheet_edge, names[0]), phrases[`sheet_move_${edges[0]}`]], lang);
  const listed = names.slice(0, -1).join(phrases.sheet_comma) + phrases.sheet_and + names.at(-1)!;
  return joined([fill(phrases.sheet_edges, listed), phrases.sheet_move_back], lang);
}
