/** What is said of a page's blocks, as passages that a listener can move between. As seesay/wording/blocks.py. */

import { LANGUAGES } from "../languages";
import { type Block, type BlockKind, blockLines, blockPage, type Cell } from "../layout/blocks";
import { runTogether, TICKED, UNTICKED } from "../layout/text";
import { runsOf } from "../lists";
import type { Line } from "../readers/findings";
import { fill, finished, PHRASES } from "./phrases";
import { sayLine, unreadPhrase } from "./print";

const PUNCTUATED = /[.,;:!?…。，、；：！？]$/;
const BOX = new RegExp(`([${TICKED}${UNTICKED}])`, "u");
const LEADER = /(?<=\S)(?: ?[._…]){4,} (?=[^\s._…])/g;
const LONG = 80;

/** A block as it is said, or a "note" in seesay's own words. `pause` is what stands between it and the next. */
export interface Passage {
  kind: BlockKind | "note";
  text: string;
  page: number;
  /** A row's columns, as printed. */
  cells: string[];
  header: boolean;
  pause: string;
}

export function passageOf(kind: Passage["kind"], text: string, page = 1): Passage {
  return { kind, text, page, cells: [], header: false, pause: "" };
}

/** Whether each gap so far was in another script. */
type Told = Set<boolean>;

/** Each kind of gap is told of in full once on a page, and after that in a word. */
export function sayBlocks(blocks: Block[], lang: string): Passage[] {
  return runsOf(blocks, blockPage).flatMap((page) => {
    const told: Told = new Set();
    return page.map((block) => sayBlock(block, lang, told));
  });
}

function sayBlock(block: Block, lang: string, told: Told): Passage {
  if (block.kind === "unread") return passageOf("unread", sayGap(blockLines(block), lang, told), blockPage(block));
  const [phrases, cells] = [PHRASES[lang], block.cells.map((cell) => sayCell(cell, lang, told))];
  if (block.kind !== "row") return passageOf(block.kind, cells[0], blockPage(block));
  const said = cells.map((text, at) => {
    const heading = block.sparse && at && text && block.cells[at].heading;
    return heading ? sayCell(heading, lang, told) + phrases.row_heading_pause + text : text;
  });
  let text = listed(said, phrases.row_pause);
  if (block.doubtful) {
    text = fill(phrases.row_doubtful, text);
    cells.push(fill(phrases.row_doubtful, cells.pop()!).trim());
  }
  return { ...passageOf("row", text, blockPage(block)), cells, header: block.is_header };
}

function sayGap(lines: Line[], lang: string, told: Told): string {
  const key = unreadPhrase(lines);
  const isNew = !told.has(key === "print_script");
  told.add(key === "print_script");
  return PHRASES[lang][isNew ? key : "print_unread_again"];
}

function sayCell(cell: Cell, lang: string, told: Told): string {
  const texts = runsOf(cell.lines, (line) => Boolean(line.text)).flatMap((run) =>
    run[0].text ? run.map((line) => sayLine(line, lang)) : [sayGap(run, lang, told)],
  );
  return withTicks(runTogether(texts, PHRASES[lang].print_pause).replace(LEADER, PHRASES[lang].row_pause), lang);
}

function withTicks(text: string, lang: string): string {
  const [phrases, parts] = [PHRASES[lang], text.split(BOX).map((part) => part.trim())];
  if (parts.length === 1) return text;
  const [labels, boxes] = [0, 1].map((odd) => parts.filter((_, at) => at % 2 === odd));
  const lead = labels.at(-1) ? labels.shift()! : labels.pop()!;
  const said = labels.map((label, at) => {
    const state = TICKED.includes(boxes[at]) ? phrases.box_ticked : phrases.box_unticked;
    return label ? label.replace(/[:：]+$/, "") + phrases.row_heading_pause + state : state;
  });
  return listed([lead, ...said], phrases.print_pause);
}

function listed(texts: string[], pause: string): string {
  const said = texts.filter(Boolean);
  return said.map((text, at) => (!at ? "" : PUNCTUATED.test(said[at - 1]) ? " " : pause) + text).join("");
}

/** Their texts and pauses, one after another, are then the whole answer. */
export function withPauses(passages: Passage[], lang: string): Passage[] {
  return passages.map((passage, at) => ({ ...passage, pause: pauseAfter(passage, passages.at(at + 1), lang) }));
}

function pauseAfter(passage: Passage, following: Passage | undefined, lang: string): string {
  const { kind, text } = passage;
  let mark = PUNCTUATED.test(text) || kind === "note" ? "" : PHRASES[lang].print_pause.trim();
  if (kind !== "note" && (!following || following.kind === "note")) mark = finished(text, lang).slice(text.length);
  if (!following) return mark;
  const isApart = passage.page !== following.page || [passage, following].some(hasOwnLine);
  return mark + (isApart ? "\n" : LANGUAGES[lang].space);
}

const hasOwnLine = ({ kind, text }: Passage) => kind === "row" || (kind !== "note" && text.length > LONG);

export const spoken = (passages: Passage[]) => passages.map(({ text, pause }) => text + pause).join("");
