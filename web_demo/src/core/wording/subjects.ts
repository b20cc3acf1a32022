/** What sort of thing a photo is of, and whether its print bears out the guess. A port of wording/subjects.py. */

import { type Findings, linesOf, type Name, type Things } from "../readers/findings";
import { DESCRIPTION as RULES } from "../rules";
import { isDoubtful, largestWords } from "./print";

export const KNOWN_BY_LABEL = ["contents", "medicine"];

export const isAmong = (things: Things, keys: string[]) => things.lineage.some((name) => keys.includes(name.key));

/** Whether print could overrule the subject's name. */
export function isGuess(things: Things): boolean {
  const subject = things.lineage.at(0);
  if (!subject) return false;
  const isOpen = subject.confidence < RULES.beyond_doubt && !isAmong(things, RULES.packets);
  return isOpen || KNOWN_BY_LABEL.includes(subject.role);
}

/** If the print names contents and the guess is none of them, no more is kept than the kind of packet. */
export function checkedByPrint(things: Things, findings: Findings): Things {
  if (!isGuess(things) || !findings.print?.coarse_cover) return things;
  const lines = linesOf(findings);
  const largest = largestWords(lines, findings.print.size)
    .map((line) => line.text)
    .join(" ")
    .toLowerCase();
  const printed = Object.entries(RULES.contents).flatMap(([key, pattern]) =>
    RegExp(pattern).test(largest) ? [key] : [],
  );
  const isMedicine = lines.some((line) => !isDoubtful(line) && RegExp(RULES.medicine).test(line.text.toLowerCase()));
  if (!(printed.length || isMedicine) || isBorneOut(things.lineage[0], largest, printed, isMedicine)) return things;
  return { ...things, lineage: things.lineage.filter((name) => RULES.packets.includes(name.key)) };
}

function isBorneOut({ key, name, role }: Name, largest: string, printed: string[], isMedicine: boolean): boolean {
  if (isMedicine) return role === "medicine";
  return printed.includes(key) || largest.includes(name.toLowerCase()) || printed.includes(key.split(" of ").at(-1)!);
}
