/** One language's words, numbered. A port of seesay/readers/scene/vocabulary.py. */

import { capitalised, type Language, LANGUAGES } from "../../languages";

export class Vocabulary {
  readonly language: Language;
  readonly start: number;
  readonly end: number;
  readonly functionTokens: Set<number>;
  /** For each token that may be said only once, the tokens that can't follow it anywhere, itself among them. */
  readonly spentBy: Map<number, number[]>;

  constructor(
    readonly lang: string,
    readonly words: string[],
    readonly specialTokens: Record<string, number>,
  ) {
    const language = (this.language = LANGUAGES[lang]);
    this.start = specialTokens.start;
    this.end = specialTokens.end;
    const functionWords = new Set(language.function_words);
    this.functionTokens = new Set(words.flatMap((word, token) => (functionWords.has(word) ? [token] : [])));
    this.spentBy = language.one_mention ? sameStems(words, language) : new Map<number, number[]>();
  }

  sentence(tokens: number[]): string {
    const { space, full_stop } = this.language;
    const text = tokens.map((token) => this.words[token]).join(space);
    return (space ? capitalised(text) : text) + full_stop;
  }
}

function sameStems(words: string[], language: Language): Map<number, number[]> {
  const free = new Set([...language.function_words, ...language.repeatable_words]);
  const byStem = new Map<string, number[]>();
  words.forEach((word, token) => {
    if (free.has(word)) return;
    const stem = language.place_endings.some((ending) => word.slice(1).endsWith(ending)) ? word.slice(0, -1) : word;
    byStem.set(stem, [...(byStem.get(stem) ?? []), token]);
  });
  return new Map([...byStem.values()].flatMap((tokens) => tokens.map((token) => [token, tokens])));
}
