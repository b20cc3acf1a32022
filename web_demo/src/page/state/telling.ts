/** What is said, and when: an answer as it comes, again, or a step at a time. */

import type { Draft, Line, Step } from "./events";
import { closing, wordsOf } from "./messages";
import { isWorking, type Message, type Turn, usesVoice } from "./state";

export function say(draft: Draft, message: Message): void {
  sayLines(draft, [{ text: wordsOf(draft, message) }]);
}

/** Show a notice, and say it. */
export function notify(draft: Draft, message: Message): void {
  draft.notice = message;
  say(draft, message);
  draft.effects.push({ type: "reveal", what: "notice" });
}

/** Say what of the turn has not been said. A hidden page is not heard, so there it waits. */
export function tell(draft: Draft): void {
  const { turn } = draft;
  if (!turn || !draft.visible) return;
  const [count, messages] = [turn.passages.length, closing(draft, turn)];
  if (turn.follows) sayPassages(draft, turn);
  for (const message of messages.slice(Math.max(0, turn.told - count))) say(draft, message);
  turn.told = count + messages.length;
}

export function tellFrom(draft: Draft, turn: Turn, passage: number): void {
  Object.assign(turn, { told: passage, follows: true });
  tell(draft);
}

/** The whole answer, or from the top of the page that the person is on. */
export function repeat(draft: Draft, turn: Turn): void {
  const first = turn.passages.findIndex(({ page }) => page === pageAt(turn));
  turn.at = first > 0 ? first : -1;
  tellFrom(draft, turn, Math.max(first, 0));
  draft.effects.push({ type: "reveal", what: "card" });
}

export function step(draft: Draft, turn: Turn, how: Step): void {
  const to = destination(turn, how);
  turn.follows = false;
  if (to < 0) return notify(draft, { key: how === "page-back" ? "first_page" : "at_start" });
  if (to >= turn.passages.length) {
    const last = turn.status && !turn.fault ? (how === "page-next" ? "last_page" : "at_end") : "stopped_early";
    return notify(draft, { key: isWorking(turn) ? "still_reading" : last });
  }
  turn.at = to;
  if (how === "back" || how === "again" || how === "next") sayLines(draft, [lineOf(turn, to)]);
  else tellFrom(draft, turn, to);
  draft.effects.push({ type: "reveal", what: "passage" });
}

export const pageAt = ({ passages, at }: Turn) => passages[Math.max(at, 0)]?.page ?? 1;

/** It may lie before the first passage, or after the last. */
function destination(turn: Turn, how: Step): number {
  const { passages, at } = turn;
  if (how === "back" || how === "next") return how === "back" ? at - 1 : at + 1;
  if (how === "again" || how === "read-on") return Math.max(at, 0);
  const here = pageAt(turn);
  const page = (how === "page-back" ? passages.findLast((p) => p.page < here) : passages.find((p) => p.page > here))
    ?.page;
  if (page) return passages.findIndex((passage) => passage.page === page);
  return how === "page-back" ? -1 : passages.length;
}

/** A screen reader gets a page at most, since a page can't take back what it has handed over. */
function sayPassages(draft: Draft, turn: Turn): void {
  const [lines, page] = [new Array<Line>(), pageAt(turn)];
  for (let index = turn.told; index < turn.passages.length && turn.follows; index++) {
    turn.follows = usesVoice(draft) || turn.passages[index].page === page;
    if (turn.follows) lines.push(lineOf(turn, index));
  }
  sayLines(draft, lines);
  if (!turn.follows) say(draft, { key: "end_of_page", values: { page, pages: turn.pages } });
}

/** With its pause, or a number that ends one would run into a number that begins the next. */
function lineOf({ passages }: Turn, passage: number): Line {
  return { text: passages[passage].text + passages[passage].pause.trim(), passage };
}

export function sayLines(draft: Draft, lines: Line[]): void {
  if (lines.length && draft.visible) draft.effects.push({ type: "say", lines });
}
