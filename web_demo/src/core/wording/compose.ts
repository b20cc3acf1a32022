/** What a person is told: pure functions of the findings and the request. A port of seesay/wording/compose.py. */

import { layOut } from "../layout";
import { sum } from "../numbers";
import { type Findings, type Line, linesOf, type Size } from "../readers/findings";
import type { Request } from "../request";
import { COLOUR, DESCRIPTION, PRINT } from "../rules";
import { type Passage, spoken, withPauses } from "./blocks";
import { sayCode } from "./codes";
import { describe, type Description, type Status } from "./description";
import { fill, joined, type Part, PHRASES } from "./phrases";
import { hasClearPrint, isDoubtful, largestWords, prominent } from "./print";
import { notes, pageCount, quoted, readOut } from "./reading";
import { isAmong } from "./subjects";

const COLOURLESS = ["bright", "noise", "text"];

/** `reason` says why it is `unusable`. It `is_print` if print has taken the description's place. */
export interface Answer {
  status: Status;
  text: string;
  confidence: number;
  reason: string | null;
  is_print: boolean;
  passages: Passage[];
  value: string | null;
}

export function answerOf(status: Status, text: string, others: Partial<Answer> = {}): Answer {
  return { status, text, confidence: 0, reason: null, is_print: false, passages: [], value: null, ...others };
}

export function compose(findings: Findings, request: Request): Answer {
  return request.task === "describe" ? describing(findings, request) : reading(findings, request);
}

/** How `compose` will begin whatever the print proves to say, or null if that may take the description's place. */
export function opening(findings: Findings, request: Request): string | null {
  if (!findings.scene || !findings.print || findings.print.lines) return null;
  const described = describe(findings, request);
  if (givesWay(described, findings) || (described.guessed && findings.print.coarse_cover)) return null;
  return joined(description(described, findings, request), request.lang);
}

/** The description and then the print, or the print alone if the picture is mostly that. */
function describing(findings: Findings, request: Request): Answer {
  const [described, { lang }] = [describe(findings, request), request];
  if (hasRead(findings) && givesWay(described, findings)) {
    const first = [...pageCount(findings, request), described.picture ?? kind(findings, lang)];
    return allRead([...first, ...remarks(findings, lang)], findings, request);
  }
  const parts = description(described, findings, request);
  if (findings.print) {
    const lines = linesOf(findings);
    const said = request.read === "always" ? lines : worthSaying(described, findings, findings.print.size);
    const unsaid = !said.length && described.reason !== "text" && hasClearPrint(lines, findings.print.size);
    parts.push(spoken(withPauses(quoted(layOut(said), lang), lang)));
    parts.push(said.length > 0 && said.length < lines.length && PHRASES[lang].print_more);
    parts.push(unsaid && PHRASES[lang].picture_print);
  }
  parts.push(...codes(findings, request));
  const { status, confidence = 0, reason = null } = described;
  return answerOf(status, joined(parts, lang), { confidence, reason });
}

/** The largest print. A device's sure reading is said even if the print around it is too doubtful to be. */
function worthSaying({ labelled }: Description, findings: Findings, size: Size): Line[] {
  const lines = linesOf(findings);
  if (labelled && findings.things && isAmong(findings.things, DESCRIPTION.packets)) return largestWords(lines, size);
  const shown = labelled ? (findings.display?.shown ?? []) : [];
  const readings = shown.filter(({ line }) => !isDoubtful(line)).map(({ line }) => line.box.join());
  const chosen = prominent(lines, size);
  return lines.filter((line) => chosen.includes(line) || readings.includes(line.box.join()));
}

/** All the print and then the codes. A fault of quality counts only if there is neither. */
function reading(findings: Findings, request: Request): Answer {
  const [phrases, fault] = [PHRASES[request.lang], findings.pages ? null : findings.quality];
  if (!linesOf(findings).length && !hasCodes(findings)) {
    const text = joined([...pageCount(findings, request), phrases.no_print, fault && phrases[fault]], request.lang);
    return answerOf("unusable", text, { reason: fault ?? "no_print" });
  }
  return allRead([], findings, request);
}

const hasCodes = (findings: Findings) => Boolean(findings.codes?.found.length);

const hasRead = (findings: Findings) => hasCodes(findings) || !linesOf(findings).every(isDoubtful);

const isFlat = ({ print }: Findings) => Boolean(print && print.flat >= PRINT.wording.flat);

/** Whether print, if any is read, is said in place of the description. A jar stays a jar, however big its label. */
function givesWay(described: Description, findings: Findings): boolean {
  const limits = PRINT.wording;
  if (described.status === "unusable" || isFlat(findings)) return true;
  if (described.labelled) return false;
  // Never more than the coarse passes saw, so that what `opening` said still holds.
  const parts = [findings.print, findings.codes].filter((part) => part !== null);
  const cover = Math.min(sum(parts.map((part) => part.cover)), sum(parts.map((part) => part.coarse_cover)));
  return cover >= (described.status === "ok" ? limits.cover : limits.cover_in_doubt);
}

/** What the print itself shows of the kind of picture. A code names its own kind. */
function kind(findings: Findings, lang: string): Part {
  const lines = linesOf(findings);
  const read = lines.filter((line) => line.text);
  const few = isFlat(findings) ? "picture_flat" : "picture_print";
  return lines.length > 0 && PHRASES[lang][read.length >= PRINT.wording.page_lines ? "picture_page" : few];
}

function description(described: Description, findings: Findings, request: Request): Part[] {
  const [phrases, { picture, text, reason, plain }, { colour }] = [PHRASES[request.lang], described, findings];
  const unread = request.read === "missing" ? phrases.text_no_extra : findings.print?.lines && phrases.text_unread;
  const parts: Part[] = [...pageCount(findings, request), picture, (reason === "text" && unread) || text];
  const saysLittle = plain || (reason && !COLOURLESS.includes(reason));
  if (saysLittle && colour && colour.share >= COLOUR.plain_share) {
    parts.push(fill(phrases.colour, phrases[`colour_${colour.name}`]));
  }
  return [...parts, ...remarks(findings, request.lang)];
}

function remarks(findings: Findings, lang: string): Part[] {
  return Object.entries(findings.remarks).map(([reader, word]) => PHRASES[lang][`${reader}_${word}`]);
}

/** It is as sure as its least sure line. */
function allRead(first: Part[], findings: Findings, request: Request): Answer {
  const lines = linesOf(findings);
  const [blocks, last] = [layOut(lines), notes(codes(findings, request), findings.pages?.read.at(-1))];
  const passages = withPauses([...notes(first), ...readOut(blocks, findings, request), ...last], request.lang);
  const isUnsure = lines.some(isDoubtful) || blocks.some((block) => block.doubtful);
  const confidence = lines.reduce((least, line) => Math.min(least, line.confidence), 1);
  return answerOf(isUnsure ? "unsure" : "ok", spoken(passages), { confidence, is_print: true, passages });
}

function codes(findings: Findings, request: Request): string[] {
  return (findings.codes?.found ?? []).map((code) => sayCode(code, request.lang, request.passwords));
}
