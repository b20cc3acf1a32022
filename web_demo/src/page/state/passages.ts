/** Passages that were given early, beside those of the whole answer. */

import type { Passage } from "../../core/wording/blocks";

/** Where each of `early` is in `whole`, or -1. Advice that comes late is put before them, and so moves them down. */
export function placesIn(whole: Passage[], early: Passage[]): number[] {
  let from = 0;
  return early.map(({ text, page }) => {
    let place = from;
    while (place < whole.length && (whole[place].text !== text || whole[place].page !== page)) place++;
    if (place === whole.length) return -1;
    from = place + 1;
    return place;
  });
}

/** A description that was said before its label was read becomes a passage of its own. */
export function splitAfter(opening: string, passages: Passage[]): Passage[] {
  const [first, ...others] = passages;
  const rest = opening && first.text.startsWith(opening) ? first.text.slice(opening.length) : "";
  if (!rest) return passages;
  const pause = /^\s*/.exec(rest)![0];
  return [{ ...first, text: opening, pause }, { ...first, text: rest.slice(pause.length) }, ...others];
}
