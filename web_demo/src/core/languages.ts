/** How each language writes a sentence, and which words can't end one. A port of seesay/languages.py. */

import { LANGUAGE_RULES } from "./rules";

export interface Language {
  space: string;
  full_stop: string;
  function_words: string[];
  conjunctions: string[];
  most_function_words_in_a_row: number;
  one_mention: boolean;
  repeatable_words: string[];
  place_endings: string[];
}

export const LANGUAGES: Record<string, Language> = LANGUAGE_RULES;

export const capitalised = (text: string) => text.slice(0, 1).toUpperCase() + text.slice(1);
