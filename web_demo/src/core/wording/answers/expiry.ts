/** When a thing expires, or when it was made. A port of seesay/wording/answers/expiry.py. */

import { inReadingOrder, layOut } from "../../layout";
import { blockLines, blockText } from "../../layout/blocks";
import { type Findings, type Line, linesOf } from "../../readers/findings";
import type { Request } from "../../request";
import { DATES } from "../../rules";
import type { Answer } from "../compose";
import { joined, type Part, PHRASES, sayDate } from "../phrases";
import { isDoubtful } from "../print";
import { answerFrom, notFound, pattern, plain, say } from "./common";
import { after, findShelfLives, type ShelfLife, valueOf } from "./dates";
import { codedStamps, findStamps, type Stamp } from "./stamps";

type Life = ShelfLife & { lines: Line[] };

const LAST_DAYS = DATES.labels.filter(({ kind }) => kind !== "made" && kind !== "other");

const compare = (a: string | null, b: string | null) => (a! < b! ? -1 : Number(a! > b!));
const linesIn = (stamps: Stamp[]) => stamps.flatMap(({ line }) => line ?? []);

export function answerDate(findings: Findings, request: Request): Answer {
  const [lines, { lang }] = [inReadingOrder(linesOf(findings)).filter((line) => !line.crossed_out), request];
  const stamps = distinct(withCoded(findStamps(lines), codedStamps(findings.codes?.found ?? [])));
  const ofKind = (kind: string | null) => stamps.filter((stamp) => stamp.kind === kind);
  const lives = shelfLives(lines);
  const isDayMade = stamps.length === 1 && !stamps[0].kind && stampsDayMade(lines, lives.length > 0);
  const [made, bare] = isDayMade ? [stamps, []] : [ofKind("made"), ofKind(null)];
  if (request.question?.about === "made") {
    if (made.length) return labelled(made, "made", lang);
    return bare.length
      ? unlabelled(bare, lang, false)
      : notFound(findings, request, say(lang, "date_no_made"), "date_advice");
  }
  const own = LAST_DAYS.map(({ kind }) => ofKind(kind)).find((some) => some.length);
  if (own) return lastDay(own, [...made, ...bare], lang);
  if (made.length === 1 && lives.length) return withShelfLife(made[0], lives, lang);
  const later = bare.filter((stamp) => !made.some((other) => isBefore(stamp, other)));
  if (later.length) return unlabelled(later, lang, true, !(lives.length && later.length === 1));
  const known = [made[0] && say(lang, "date_made", { date: said(made[0], lang) }), lives[0] && sayLife(lives[0], lang)];
  const text = joined([say(lang, known.some(Boolean) ? "date_no_last" : "date_none"), ...known], lang);
  return notFound(findings, request, text, "date_advice");
}

/** A code is checked as it is read, so print adds to it only where it is clear, and says something else. */
function withCoded(printed: Stamp[], coded: Stamp[]): Stamp[] {
  const agrees = ({ date }: Stamp) =>
    coded.some(({ date: { printed: value } }) =>
      date.means.some((one) => one.startsWith(value) || value.startsWith(one)),
    );
  const adds = (stamp: Stamp) => stamp.date.means.length && !isDoubtful(stamp.line!) && !agrees(stamp);
  return [...coded, ...(coded.length ? printed.filter(adds) : printed)];
}

function stampsDayMade(lines: Line[], hasShelfLife: boolean): boolean {
  const page = plain(lines.map((line) => line.text).join(" "));
  const namesLastDay = LAST_DAYS.some((label) => pattern(label.pattern).test(page));
  return pattern(DATES.made_somewhere).test(page) && (hasShelfLife || !namesLastDay);
}

function said({ date }: Stamp, lang: string): string {
  const value = valueOf(date);
  return value ? sayDate(value, lang) : date.printed;
}

function listed(stamps: Stamp[], lang: string): string {
  return stamps
    .slice(0, 3)
    .map((stamp) => said(stamp, lang))
    .join(PHRASES[lang].ask_and);
}

/** Of a date that is printed twice, the better read. A day with no year gives way to a whole date. */
function distinct(stamps: Stamp[]): Stamp[] {
  const best = new Map<string, Stamp>();
  const confidence = ({ line }: Stamp) => line?.confidence ?? 1;
  for (const stamp of stamps) {
    const key = `${stamp.date.means.join() || stamp.date.printed} ${stamp.kind}`;
    if (!best.has(key) || confidence(stamp) > confidence(best.get(key)!)) best.set(key, stamp);
  }
  const hasWhole = stamps.some(({ date }) => date.means.length);
  return [...best.values()].filter(({ kind, date }) => kind ?? (date.means.length || !hasWhole));
}

/** Or on the same day, however either is read. */
function isBefore({ date: { means } }: Stamp, { date: other }: Stamp): boolean {
  return means.length > 0 && other.means.length > 0 && means.at(-1)! <= other.means[0];
}

/** A stamp can land beside the wrong label, so a later date anywhere is said too. */
function lastDay(own: Stamp[], others: Stamp[], lang: string): Answer {
  const later = others.filter(
    (other) => isBefore(own[0], other) && other.date.means.join() !== own[0].date.means.join(),
  );
  return later.length ? unlabelled([...own, ...later], lang, true, false) : labelled(own, own[0].kind!, lang);
}

function labelled(stamps: Stamp[], kind: string, lang: string): Answer {
  const text = say(lang, `date_${kind}`, { date: listed(stamps, lang) });
  if (stamps.length > 1) return answerFrom(linesIn(stamps), text, lang, null, false);
  return answerFrom(linesIn(stamps), joined([text, caveat(stamps, lang)], lang), lang, valueOf(stamps[0].date));
}

/** Of two dates with no label, the later is the last day and the earlier the day of making. */
function unlabelled(stamps: Stamp[], lang: string, isLastWanted: boolean, isSure = true): Answer {
  const lines = linesIn(stamps);
  if (stamps.length === 1) {
    const text = joined([say(lang, "date_bare", { date: said(stamps[0], lang) }), caveat(stamps, lang)], lang);
    return answerFrom(lines, text, lang, valueOf(stamps[0].date), isSure && isLastWanted);
  }
  if (!stamps.every(({ date }) => valueOf(date))) {
    const text = joined([say(lang, "date_several", { dates: listed(stamps, lang) }), caveat(stamps, lang)], lang);
    return answerFrom(lines, text, lang, null, isSure);
  }
  const [first, ...rest] = stamps.toSorted(
    (a, b) => (isLastWanted ? -1 : 1) * compare(valueOf(a.date), valueOf(b.date)),
  );
  const slots = { date: said(first, lang), others: listed(rest, lang) };
  const text = say(lang, isLastWanted ? "date_latest" : "date_earliest", slots);
  return answerFrom(lines, text, lang, valueOf(first.date), isSure && rest.length === 1);
}

function caveat(stamps: Stamp[], lang: string): Part {
  return stamps.some(({ date }) => date.means.length > 1) && say(lang, "date_ambiguous");
}

/** Each, with the lines that give it. Its label may be in another line or cell than its count. */
function shelfLives(lines: Line[]): Life[] {
  const livesIn = (text: string, own: Line[]) => findShelfLives(plain(text)).map((life) => ({ ...life, lines: own }));
  let lives = lines.flatMap((line) => livesIn(line.text, [line]));
  if (!lives.length) lives = layOut(lines).flatMap((block) => livesIn(blockText(block), blockLines(block)));
  return [...new Map(lives.map((life) => [life.count + life.unit, life])).values()];
}

function sayLife({ count, unit }: ShelfLife, lang: string): string {
  return say(lang, "date_life", { life: say(lang, `life_${count === 1 ? unit.slice(0, -1) : unit}`, { count }) });
}

/** Of several, as for a fridge and a freezer, the shortest is given, in doubt. */
function withShelfLife(made: Stamp, lives: Life[], lang: string): Answer {
  const start = valueOf(made.date);
  const [life] = lives.toSorted((a, b) => compare(after(a, "2000-01-01"), after(b, "2000-01-01")));
  const last = start && after(life, start);
  const end = last ? say(lang, "date_leads_to", { date: sayDate(last, lang) }) : caveat([made], lang);
  const text = joined([say(lang, "date_made", { date: said(made, lang) }), sayLife(life, lang), end], lang);
  return answerFrom([...linesIn([made]), ...life.lines], text, lang, last, lives.length === 1);
}
