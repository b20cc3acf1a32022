/** What a line's own letters tell of whether it goes on from the one before. A port of seesay/layout/text.py. */

import { LAYOUT } from "../rules";

export const TICKED = "☑☒✅🗹🗷";
export const UNTICKED = "☐□";

const UNCASED = /[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]/u;
const ITEM = String.raw`[•·●○▪■◦*${TICKED}${UNTICKED}]|[-–] |\(?(\p{Nd}{1,2}|[a-z])[.)] |[(（]?[\p{Nd}一二三四五六七八九十]+[、）]`;
const [BEGINS_ITEM, IS_ITEM] = [new RegExp(`^(${ITEM})`, "u"), new RegExp(`^(${ITEM})$`, "u")];
const BOX = new RegExp(`[${TICKED}${UNTICKED}]`, "u");

export const isUncased = (text: string) => UNCASED.test(text);
export const beginsItem = (text: string) => BEGINS_ITEM.test(text);
export const isMarker = (text: string) => IS_ITEM.test(text) || IS_ITEM.test(`${text} `);
export const hasTickBox = (text: string) => BOX.test(text);
export const beginsLower = (text: string) => /^\p{Lowercase}/u.test(text);
export const beginsUpper = (text: string) => /^\p{Uppercase}/u.test(text);
export const wordsOf = (text: string) => text.split(/\s+/).filter(Boolean);

export const endsSentence = (text: string) => /[.!?:。！？：]["'”’)）]?$/.test(text) && !leadsOn(text);

export function leadsOn(text: string): boolean {
  return /[,，、]$/.test(text) || LAYOUT.paragraphs.leading_words.includes(text.split(" ").at(-1)!.toLowerCase());
}

export function runsOn(text: string, following: string): boolean {
  return !beginsItem(following) && (beginsLower(following) || leadsOn(text));
}

/** Lines as one text. A broken word is mended. Two numbers get a `pause`, or they would sound like one. */
export function runTogether(texts: string[], pause = "; "): string {
  let whole = "";
  for (const text of texts) {
    if (/\p{L}{2}[-‐\u00ad]$/u.test(whole.slice(-3)) && beginsLower(text)) whole = whole.slice(0, -1);
    else if (/\p{Nd}[.,]*$/u.test(whole.slice(-20)) && /^\p{Nd}/u.test(text)) whole += pause;
    else if (whole && !(isUncased(whole.slice(-1)) && isUncased(text.slice(0, 1)))) whole += " ";
    whole += text;
  }
  return whole;
}
