/** Signs and numbers written out, so that a voice says them. A port of seesay/speech/spelling.py. */

import { rewrite, type Rewrites } from "../rewriting";
import { SPEECH } from "../rules";

const LANGUAGES: Record<string, Rewrites> = SPEECH.languages;

export function spellOut(text: string, lang: string): string {
  const marked = rewrite(text, SPEECH.marks, SPEECH.parts);
  const plain = marked.replace(new RegExp(SPEECH.fold, "g"), (found) => found.normalize("NFKC"));
  return rewrite(plain, [...SPEECH.numbers, ...LANGUAGES[lang], ...SPEECH.last], SPEECH.parts);
}
