/** Handing words to the screen reader. They go to a region of their own, so that the answer is read at its pace. */

import { element, make } from "../dom";
import type { Line } from "../state/events";
import type { Lang } from "../strings";
import { passageElement } from "./answer";
import { marked } from "./text";

// A screen reader says nothing of a region that is emptied and given the same text in one moment.
const EMPTY_MS = 150;
// After this the words are taken away, or they would be met twice by someone who swipes through the page.
const KEPT_MS = 10_000;

const region = element("announcer");
const timers = new Set<ReturnType<typeof setTimeout>>();

function later(milliseconds: number, work: () => void): void {
  const timer = setTimeout(() => timers.delete(timer) && work(), milliseconds);
  timers.add(timer);
}

export function announce(all: Line[], lang: Lang): void {
  const lines = all.slice(focusOn(all));
  if (!lines.length) return;
  const said = make("div", {}, ...lines.map(({ text }) => make("p", {}, ...marked(text, lang))));
  later(EMPTY_MS, () => region.append(said));
  later(KEPT_MS, () => said.remove());
}

export function withdraw(): void {
  timers.clear();
  region.replaceChildren();
}

/**
 * Screen readers say a live region in their own language, whatever its `lang`, and most other voices skip Chinese.
 * They do heed `lang` in what has the focus, so on such a device an answer with Chinese is given that.
 * Says how many of the lines are read out so.
 */
function focusOn(lines: Line[]): number {
  const [{ passage }] = lines;
  if (passage === undefined || /^zh\b/i.test(navigator.language)) return 0;
  if (!lines.some(({ text }) => /\p{sc=Han}/u.test(text))) return 0;
  const answer = element("answer");
  const target = passage === 0 && lines.length > 1 ? answer : passageElement(passage);
  // More of an answer must not take the focus from someone who is reading it.
  if (!target || answer.contains(document.activeElement)) return 0;
  target.focus({ preventScroll: true });
  return target === answer ? lines.length : 1;
}
