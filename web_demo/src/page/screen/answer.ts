/** An answer as headings, paragraphs and tables, so that a screen reader's own keys move through it. */

import { element, make } from "../dom";
import { languageRuns } from "../language-runs";
import { wordsOf } from "../state/messages";
import { isDocument, type Passage, type State } from "../state/state";
import { type Lang, LANGUAGES } from "../strings";

const answer = element("answer");
/** By passage. */
let drawn: HTMLElement[] = [];

export const passageElement = (passage: number): HTMLElement | undefined => drawn[passage];

/** Each run is marked with its language, by which a screen reader picks a voice. */
export const marked = (text: string, lang: Lang) =>
  languageRuns(text, lang).map((run) => make("span", { lang: LANGUAGES[run.lang].tag }, run.text));

/** What is on the screen stays as more comes, so that no one loses their place. */
export function drawAnswer(state: State, before?: State): void {
  const [{ turn, settings }, last] = [state, before?.turn];
  const passages = turn?.passages ?? [];
  const goesOn =
    turn?.id === last?.id &&
    settings.lang === before?.settings.lang &&
    (last?.passages === passages || (last?.passages ?? []).every(({ text }, index) => text === passages[index]?.text));
  if (!goesOn) {
    answer.replaceChildren();
    drawn = [];
  }
  while (drawn.length < passages.length)
    drawn.push(add(passages[drawn.length], passages[drawn.length - 1], settings.lang));
  if (turn?.fault && !(goesOn && last?.fault))
    append(make("p", {}, wordsOf(state, { key: turn.fault })), settings.lang);

  if (!turn?.status) delete answer.dataset.status;
  else if (!goesOn || !last?.status) answer.dataset.status = turn.status;
  answer.classList.toggle("document", isDocument(turn));
  // A document scrolls by itself, which the keyboard must reach.
  answer.tabIndex = isDocument(turn) ? 0 : -1;
  if (last) drawn[last.at]?.removeAttribute("aria-current");
  if (turn && isDocument(turn)) drawn[turn.at]?.setAttribute("aria-current", "true");
  if (turn && turn.at !== last?.at) scrollTo(drawn[turn.at]);
}

/** Only the answer moves, and not the page around it. */
function scrollTo(passage: HTMLElement | undefined): void {
  if (!passage) return answer.scrollTo(0, 0);
  const [inner, outer] = [passage.getBoundingClientRect(), answer.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) answer.scrollBy(0, inner.top - outer.top - 8);
}

function add(passage: Passage, previous: Passage | undefined, lang: Lang): HTMLElement {
  const { kind, text, cells, header, page } = passage;
  if (!cells) {
    const block = make(kind === "heading" ? "h3" : "p", { className: kind, tabIndex: -1 }, ...marked(text, lang));
    return append(block, lang);
  }
  const continues = !header && previous?.page === page && previous.cells?.length === cells.length;
  const table = continues ? drawn.at(-1)!.closest("table")! : append(make("table", {}), lang);
  const row = Object.assign(table.insertRow(), { tabIndex: -1 });
  for (const [column, cell] of cells.entries()) {
    const scope = !cell ? "" : header ? "col" : column === 0 ? "row" : "";
    // The spaces keep the cells apart in the text of the answer.
    row.append(scope ? make("th", { scope }, ...marked(cell, lang)) : make("td", {}, ...marked(cell, lang)), " ");
  }
  return row;
}

function append<Block extends HTMLElement>(block: Block, lang: Lang): Block {
  if (answer.hasChildNodes()) answer.append(LANGUAGES[lang].space);
  return answer.appendChild(block);
}
