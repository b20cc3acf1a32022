/** An answer as headings, paragraphs and tables, so that a screen reader's own keys move through it. */

import type { Passage } from "../../core/wording/blocks";
import { element, make, setText } from "../dom";
import { wordsOf } from "../state/messages";
import { isDocument, type State } from "../state/state";
import type { Lang } from "../strings";
import { addRow, fitTables, newTable } from "./tables";
import { marked, unshown } from "./text";

const answer = element("answer");
/** By passage. */
let drawn: HTMLElement[] = [];
let pauses: HTMLElement[] = [];

export const passageElement = (passage: number): HTMLElement | undefined => drawn[passage];

// The button changes size with the screen and with the text, but not with the answer.
new ResizeObserver(() => requestAnimationFrame(() => fitTables([...answer.querySelectorAll("table")]))).observe(
  element("describe"),
);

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
    [drawn, pauses] = [[], []];
  }
  const kept = drawn.length;
  while (drawn.length < passages.length)
    drawn.push(add(passages[drawn.length], passages[drawn.length - 1], settings.lang));
  if (passages !== last?.passages) for (const [index, { pause }] of passages.entries()) setText(pauses[index], pause);
  if (turn?.fault && !(goesOn && last?.fault)) answer.append(make("p", {}, wordsOf(state, { key: turn.fault })));

  if (!turn?.status) delete answer.dataset.status;
  else if (!goesOn || !last?.status) answer.dataset.status = turn.status;
  answer.classList.toggle("document", isDocument(turn));
  fitTables([...new Set(drawn.slice(kept).flatMap((block) => block.closest("table") ?? []))]);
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
  const pause = unshown("");
  pauses.push(pause);
  if (!cells.length) {
    const tag = kind === "heading" ? "h3" : "p";
    return answer.appendChild(make(tag, { className: kind, tabIndex: -1 }, ...marked(text, lang), pause));
  }
  const continues = !header && previous?.page === page && previous.cells.length === cells.length;
  const row = addRow(continues ? drawn.at(-1)!.closest("table")! : answer.appendChild(newTable()), passage, lang);
  row.lastElementChild!.append(pause);
  return row;
}
