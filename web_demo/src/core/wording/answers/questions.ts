/** What a question asks. A port of seesay/wording/answers/questions.py. */

import type { Question, Topic } from "../../request";
import { QUESTIONS } from "../../rules";
import { pattern, plain } from "./common";

const tidy = (text: string) => text.trim().replace(/\s+/g, " ");

/** One that is too long to be a question is turned away. */
export function understand(question: string): Question {
  const none: Question = { topic: null, about: null, subjects: [], words: [] };
  if (question.length > QUESTIONS.longest) return none;
  const text = bare(question);
  const sought = [...new Set(caught(text))];
  const askedAs = (word: string) => QUESTIONS.asked_as.replaceAll("{}", word);
  const subjects = subjectsIn([text, ...sought.map(askedAs)].join(" "));
  const words = sought.filter((word) => !subjectsIn(askedAs(word)).length);
  for (const { topic, about = null, known, pattern: source } of QUESTIONS.routes) {
    if (!pattern(source).test(text) || (known && !subjects.length)) continue;
    if (topic !== "find") return { ...none, topic: topic as Topic | null, about };
    const named = about ? [about] : subjects;
    if (named.length || words.length) return { ...none, topic, subjects: named, words };
  }
  return none;
}

/** As it would be dictated: in lower case, with no punctuation, and with no greeting. */
function bare(question: string): string {
  const letters = plain(question).toLowerCase().replace(/['’]/g, "");
  return tidy(tidy(letters.replace(/[^\p{L}\p{N}]/gu, " ")).replace(pattern(QUESTIONS.courtesies, "g"), " "));
}

function caught(text: string): string[] {
  const match = QUESTIONS.routes.map((route) => route.catches && pattern(route.pattern).exec(text)).find(Boolean);
  const words = (match ? match.slice(1).join("") : "").replace(pattern(QUESTIONS.fillers, "g"), " ");
  return words.split(pattern(QUESTIONS.alternatives)).map(tidy).filter(Boolean);
}

function subjectsIn(text: string): string[] {
  return QUESTIONS.subjects.filter(({ asked }) => pattern(asked).test(text)).map(({ names }) => names.en);
}
