/** Each date in the print, with the label that tells what it is for. A port of seesay/wording/answers/stamps.py. */

import { maxBy } from "../../numbers";
import type { Code, Line } from "../../readers/findings";
import { heightOf, widthOf } from "../../readers/print/geometry";
import { DATES } from "../../rules";
import { meaningsOf } from "../code-meaning";
import { matches, offset, pattern, plain } from "./common";
import { findDates, type Written } from "./dates";

export interface Stamp {
  date: Written;
  line: Line | null;
  kind: string | null;
}

/** A label before a date on its own line counts first, and then the nearest that has no date of its own. */
export function findStamps(lines: Line[]): Stamp[] {
  const page = plain(lines.map((line) => line.text).join(" "));
  const [stamps, spare] = [[], []] as [(Stamp & { line: Line })[], { line: Line; kind: string }[]];
  for (const line of lines) {
    const text = plain(line.text);
    let start = 0;
    for (const date of findDates(text, page)) {
      const isLastDay = pattern(DATES.label_after).test(text.slice(date.end));
      stamps.push({ date, line, kind: lastLabel(text.slice(start, date.start)) ?? (isLastDay ? "expires" : null) });
      start = date.end;
    }
    const kind = lastLabel(text.slice(start));
    if (kind) spare.push({ line, kind });
  }
  const pairs = stamps.flatMap((stamp) =>
    spare.map((label) => ({ far: distance(label.line, stamp.line), stamp, label })),
  );
  const used = new Set<object>();
  for (const { stamp, label } of pairs.filter(({ far }) => far < DATES.label_reach).sort((a, b) => a.far - b.far)) {
    if (stamp.kind || used.has(label)) continue;
    stamp.kind = label.kind;
    used.add(label);
  }
  return stamps.filter(({ kind, date }) => kind !== "other" && (kind ?? !date.needsLabel));
}

/** The dates of GS1 codes, which have no line. */
export function codedStamps(codes: Code[]): Stamp[] {
  const kinds: Record<string, string> = DATES.coded;
  const fields = codes
    .flatMap(meaningsOf)
    .flatMap(({ kind, fields }) => (kind === "product" ? Object.entries(fields) : []));
  return fields.flatMap(([name, value]) => {
    const date = { printed: value, start: 0, end: 0, means: [value], needsLabel: false };
    return name in kinds ? [{ date, line: null, kind: kinds[name] }] : [];
  });
}

/** The kind of the label that the text ends with, or nearly. "MFG/EXP" tells nothing of the next date. */
function lastLabel(text: string): string | null {
  const found = DATES.labels.flatMap(({ kind, pattern: source }) =>
    matches(source, `${text}00.00.00`).map((match) => ({ end: match.index + match[0].length, kind })),
  );
  if (!found.length) return null;
  const { end, kind } = maxBy(found, (label) => label.end);
  const rest = Object.values(DATES.stated_orders).reduce(
    (left, of) => left.replace(pattern(of, "g"), ""),
    text.slice(end),
  );
  const isShared =
    text.includes("/") && kind !== "made" && found.some((one) => one.kind === "made" && end - one.end < 8);
  return rest.length > DATES.label_lead || isShared || pattern(`${DATES.pointer}|\\d`).test(rest) ? null : kind;
}

/** In heights of the taller. A label stands before its date or over it, and one in the same row is the nearer. */
function distance(label: Line, date: Line): number {
  if (label === date || label.page !== date.page) return Infinity;
  const height = Math.max(heightOf(label.box), heightOf(date.box));
  const [across, down] = offset(date, label).map((step) => step / height);
  const gap = Math.max(0, Math.abs(across) - (widthOf(label.box) + widthOf(date.box)) / 2 / height);
  if (down < -0.8 || (across < 0 && gap > 0)) return Infinity;
  return Math.abs(down) + gap * (Math.abs(down) < 0.6 ? 0.15 : 1);
}
