/** Letters that pass for others, where only spelling tells. A port of seesay/readers/print/lookalikes.py. */

import { PRINT } from "../../rules";
import type { Line } from "../findings";
import { type Character, indexedText, TWINS } from "./networks";

const RULES = PRINT.lookalikes;
const ENGLISH = new Set(RULES.english.split(" "));
const CHINESE_PHRASE = /[\u3040-\u9fff]{3}/;
const RN_AS_M = RULES.rn_stems.split(" ").map((stem) => {
  const [before, after] = stem.split("rn");
  return new RegExp(`\\b([${before[0]}${before[0].toUpperCase()}]${before.slice(1)})mn?(?=${after})`, "g");
});

/** In a few common words, which with an m are no words. */
export const withRn = (text: string) => RN_AS_M.reduce((mended, word) => mended.replace(word, "$1rn"), text);

/** As in "S1ip" and "0live", where the recogniser wavered between a digit and a letter. */
export function withLetters(characters: Character[]): Character[] {
  const [text, mended] = [indexedText(characters), [...characters]];
  for (const { index } of text.matchAll(new RegExp(RULES.in_word, "g"))) {
    const { text: digit, chance, twin = 0 } = characters[index];
    if (twin < RULES.least_twin) continue;
    const isCapital = digit === "0" && (/[A-Z]/.test(text[index + 1]) || !/\p{L}$/u.test(text.slice(0, index)));
    mended[index] = { ...characters[index], text: isCapital ? "O" : TWINS[digit], chance: Math.min(1, chance + twin) };
  }
  return mended;
}

/** Among English, such a word is a name. Alone it is in doubt, and among print in another script it is unread. */
export function withoutLookalikes(read: Line[], earlier: Line[] = []): Line[] {
  const seen = [...earlier, ...read];
  const sure = seen.filter((line) => line.confidence >= PRINT.wording.sure);
  const words = sure.flatMap(wordsOf).filter((word) => !mayBeCyrillic(word));
  const foreign = seen.filter((line) => line.cause === "script" && !line.text).length;
  const isForeign = foreign > sure.filter(({ text }) => CHINESE_PHRASE.test(text)).length;
  const lines = read.map((line) => (isForeign && passesForChinese(line, foreign) ? asForeign(line, true) : line));
  const letters = seen.filter(passesForLatin).flatMap(wordsOf).join("").length;
  if (words.length > foreign || letters < RULES.least_letters) return lines;
  return lines.map((line) => (passesForLatin(line) ? asForeign(line, foreign > 0) : line));
}

const wordsOf = (line: Line): string[] => line.text.match(/[A-Za-z]{3,}/g) ?? [];

const mayBeCyrillic = (word: string) =>
  [...word].every((letter) => RULES.letters.includes(letter)) &&
  /.[A-Z]/.test(word) &&
  !ENGLISH.has(word.toUpperCase());

const passesForLatin = (line: Line) => wordsOf(line).length > 0 && wordsOf(line).every(mayBeCyrillic);

function passesForChinese({ text, confidence }: Line, foreign: number): boolean {
  const isWeak = confidence < PRINT.wording.sure || (foreign > 1 && !CHINESE_PHRASE.test(text));
  return isWeak && /[\u3040-\u9fff]/.test(text) && !/(\d\d[./-] ?){2}\d/.test(text);
}

function asForeign(line: Line, isSure: boolean): Line {
  const confidence = isSure ? 0 : Math.min(line.confidence, PRINT.checks.failed);
  return { ...line, text: isSure ? "" : line.text, confidence, cause: "script" };
}
