/** All that seesay tells a person in its own words, and how a phrase is filled in. As seesay/wording/phrases.py. */

import { LANGUAGES } from "../languages";
import { MESSAGES_EN, MESSAGES_ZH } from "../rules";

export type Phrases = Record<string, string>;

/** A sentence, or none. */
export type Part = string | null | undefined | false;

export const PHRASES: Record<string, Phrases> = { en: MESSAGES_EN.phrases, zh: MESSAGES_ZH.phrases };

/** Put a text in a phrase's bare slot, or values in its named ones. A "$" or a brace in them stays as it is. */
export function fill(phrase: string, values: string | Record<string, string | number>): string {
  const slots = typeof values === "string" ? { "": values } : values;
  return phrase.replace(/\{(\w*)\}/g, (slot, name: string) => String(slots[name] ?? slot));
}

export const finished = (sentence: string, lang: string) =>
  sentence + (/[.!?…。！？]$/.test(sentence) ? "" : LANGUAGES[lang].full_stop);

export const joined = (sentences: Part[], lang: string) => sentences.filter(Boolean).join(LANGUAGES[lang].space);

/** 2030-07-13, or 2030-07, with its month named. */
export function sayDate(value: string, lang: string): string {
  const [phrases, [year, month, day]] = [PHRASES[lang], value.split("-").map(Number)];
  return fill(day ? phrases.date_day : phrases.date_month, { year, month: phrases[`month_${month}`], day });
}
