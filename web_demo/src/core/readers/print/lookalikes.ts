/** Letters that pass for others, where only spelling tells. A port of seesay/readers/print/lookalikes.py. */

import { PRINT } from "../../rules";
import type { Line } from "../findings";

const RULES = PRINT.lookalikes;
const ENGLISH = new Set(RULES.english.split(" "));
const RN_AS_M = RULES.rn_stems.split(" ").map((stem) => {
  const [before, after] = stem.split("rn");
  return new RegExp(`\\b([${before[0]}${before[0].toUpperCase()}]${before.slice(1)})mn?(?=${after})`, "g");
});

/** In a few common words, which with an m are no words. */
export const withRn = (text: string) => RN_AS_M.reduce((mended, word) => mended.replace(word, "$1rn"), text);

/** Among English, such a word is a name. Alone it is in doubt, and among print in another script it is unread. */
export function withoutLookalikes(read: Line[]): Line[] {
  const sure = read.filter((line) => line.confidence >= PRINT.wording.sure);
  const words = sure.flatMap(wordsOf).filter((word) => !mayBeCyrillic(word));
  const foreign = read.filter((line) => line.cause === "script").length;
  const lines = read.map((line) => (foreign && passesForChinese(line) ? asForeign(line, true) : line));
  if (words.length > foreign) return lines;
  return lines.map((line) => (passesForLatin(line) ? asForeign(line, foreign > 0) : line));
}

const wordsOf = (line: Line): string[] => line.text.match(/[A-Za-z]{3,}/g) ?? [];

const mayBeCyrillic = (word: string) =>
  [...word].every((letter) => RULES.letters.includes(letter)) &&
  /.[A-Z]/.test(word) &&
  !ENGLISH.has(word.toUpperCase());

const passesForLatin = (line: Line) =>
  wordsOf(line).every(mayBeCyrillic) && wordsOf(line).join("").length >= RULES.least_letters;

const passesForChinese = ({ text, confidence }: Line) =>
  confidence < PRINT.wording.sure && /[\u3040-\u9fff]/.test(text) && !/(\d\d[./-] ?){2}\d/.test(text);

function asForeign(line: Line, isSure: boolean): Line {
  const confidence = isSure ? 0 : Math.min(line.confidence, PRINT.checks.failed);
  return { ...line, text: isSure ? "" : line.text, confidence, cause: "script" };
}
