/** The rows or the section of the print that have a word. A port of seesay/wording/answers/find.py. */

import { layOut } from "../../layout";
import { type Block, blockLines, blockText } from "../../layout/blocks";
import { range } from "../../numbers";
import { type Findings, linesOf } from "../../readers/findings";
import type { Request } from "../../request";
import { QUESTIONS } from "../../rules";
import { sayBlocks } from "../blocks";
import { type Answer, answerOf } from "../compose";
import { finished, joined, PHRASES } from "../phrases";
import { isDoubtful } from "../print";
import { isAscii, leastConfidence, matches, notFound, pattern, plain, say } from "./common";

const textOf = (block: Block) => plain(blockText(block));

export function answerFind(findings: Findings, request: Request): Answer {
  const [{ subjects, words }, { lang }, blocks] = [request.question!, request, layOut(linesOf(findings))];
  const sought = [
    ...QUESTIONS.subjects
      .filter(({ names }) => subjects.includes(names.en))
      .map(({ names, printed, section }) => ({ name: names[lang as "en"], printed, section })),
    ...words.map((word) => ({ name: say(lang, "find_word", { word }), printed: wordPattern(word), section: false })),
  ];
  // Each block that is said, and whether it is said whole.
  const [chosen, missing] = [new Map<number, boolean>(), [] as string[]];
  for (const { name, printed, section: isSection } of sought) {
    const hits = range(blocks.length).filter((at) => pattern(printed).test(textOf(blocks[at])));
    if (!hits.length) missing.push(name);
    for (const at of hits) {
      chosen.set(at, chosen.get(at) ?? false);
      for (const other of (isSection ? section : setting)(blocks, at)) chosen.set(other, true);
    }
  }
  const unseen = missing.length ? say(lang, "find_none", { words: missing.join(PHRASES[lang].ask_or) }) : "";
  if (!chosen.size) return notFound(findings, request, unseen, "find_advice");
  const [wanted, places] = [
    pattern(sought.map((one) => one.printed).join("|")),
    [...chosen.keys()].sort((a, b) => a - b),
  ];
  const texts = places.map((at) => quote(blocks[at], chosen.get(at) ? null : wanted, lang));
  const count = Math.max(
    1,
    texts.filter((_, at) => texts.slice(0, at + 1).join("").length <= QUESTIONS.longest_answer).length,
  );
  const said = places.slice(0, count).map((at) => blocks[at]);
  const lines = said.flatMap(blockLines);
  const isUnsure = lines.some(isDoubtful) || said.some((block) => block.doubtful);
  const quoted = say(lang, "find_says", { text: joined(texts.slice(0, count), lang) });
  const text = joined([quoted, count < texts.length && PHRASES[lang].print_more, unseen], lang);
  return answerOf(isUnsure ? "unsure" : "ok", text, { confidence: leastConfidence(lines) });
}

/** Singular or plural, and with or without its spaces. A question's words have no punctuation to escape. */
function wordPattern(word: string): string {
  if (!isAscii(word)) return word.replaceAll(" ", " ?");
  return `\\b${word.replace(/(?<=...)(ies|es|s|y|e)$/, "").replaceAll(" ", "\\W*")}(?:ies|es|s|y|e)?\\b`;
}

/** Up to the next heading or label. A block that says more than its label, and ends, is a section by itself. */
function section(blocks: readonly Block[], start: number): number[] {
  const [first, places] = [blocks[start], [start]];
  const isOpen = isTitle(first) || !/[.。]$/.test(textOf(first));
  for (let end = start + 1; isOpen && end < blocks.length; end++) {
    const isFirstText = end === start + 1 && isTitle(first);
    if (!isFirstText && (blocks[end].kind === "heading" || isNewSubject(blocks[end]))) break;
    places.push(end);
  }
  return places;
}

function isTitle(block: Block): boolean {
  const isShort = new TextEncoder().encode(blockText(block)).length <= 24;
  return block.kind === "heading" || /[:】]$/.test(textOf(block)) || isShort;
}

/** As "Warning:" is, and "Adults:" is not. */
function isNewSubject(block: Block): boolean {
  const label = pattern(QUESTIONS.label).exec(textOf(block))?.[0];
  if (!label) return false;
  return (
    !isAscii(label) || QUESTIONS.subjects.some((subject) => subject.section && pattern(subject.printed).test(label))
  );
}

/** What a block needs around it to be understood: "Free from" over a list, or the value under a label. */
function setting(blocks: readonly Block[], at: number): number[] {
  const isLabel = textOf(blocks[at]).endsWith(":") || blocks[at].kind === "heading";
  const under = isLabel && at + 1 < blocks.length ? [at + 1] : [];
  for (let before = at - 1; before >= Math.max(0, at - 8); before--) {
    const text = textOf(blocks[before]);
    if (pattern(QUESTIONS.list_title).test(text) || (before === at - 1 && text.endsWith(":")))
      return [before, ...under];
    if (text.length > QUESTIONS.longest_whole / 4) break;
  }
  return under;
}

/** A row has its columns' headings. A sentence is never cut, since its "no" may be far from the word. */
function quote(block: Block, wanted: RegExp | null, lang: string): string {
  let [{ text }] = sayBlocks([{ ...block, sparse: true }], lang);
  if (wanted && text.length > QUESTIONS.longest_whole && !blockLines(block).some(isDoubtful)) {
    const sentences = matches(QUESTIONS.sentence, text).map(([sentence]) => sentence.trim());
    text =
      joined(
        sentences.filter((sentence) => wanted.test(plain(sentence))),
        lang,
      ) || text;
  }
  return /[:：,，]$/.test(text) ? text : finished(text, lang);
}
