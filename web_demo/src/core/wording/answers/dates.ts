/** The dates in a line of print. A port of seesay/wording/answers/dates.py. */

import { DATES } from "../../rules";
import { matches, pattern, whole } from "./common";

type Form = (typeof DATES.forms)[number];

const MONTH = `(?:(?<![a-z])|(?<=exp)|(?<=by|bb))(?:${DATES.months.join("|")})(?![a-z])`;

/** A date as it is `printed` from `start` to `end` of its line. It may be any that it `means`, as 2027-03-04. */
export interface Written {
  printed: string;
  start: number;
  end: number;
  means: string[];
  needsLabel: boolean;
}

export const valueOf = ({ means }: Written) => (means.length === 1 ? means[0] : null);

const iso = (...parts: number[]) => parts.map((part) => String(part).padStart(2, "0")).join("-");
const daysIn = (year: number, month: number) => new Date(Date.UTC(year, month, 0)).getUTCDate();

/** From the left. `page` is all the print, which may settle the order of day and month. */
export function findDates(text: string, page: string): Written[] {
  const found: Written[] = [];
  for (const form of DATES.forms) {
    const source = form.pattern.replace("MONTH", MONTH).replace("CODE", DATES.month_codes.join("|"));
    for (const match of matches(source, text)) {
      const [start, end] = [match.index, match.index + match[0].length];
      if (found.some((other) => start < other.end && other.start < end)) continue;
      const means = meanings(match.slice(1), form, page);
      if (means.length || !form.orders.length) {
        found.push({ printed: match[0].trim(), start, end, means, needsLabel: Boolean(form.needs_label) });
      }
    }
  }
  return found.sort((a, b) => a.start - b.start);
}

function meanings(groups: string[], form: Form, page: string): string[] {
  const orders: string[] = [...form.orders];
  const stated = Object.entries(DATES.stated_orders).flatMap(([order, of]) => (pattern(of).test(page) ? [order] : []));
  const eastern = form.in_east_asia;
  if (eastern && (stated.includes(eastern) || pattern(DATES.east_asian).test(page))) orders.push(eastern);
  const valuesOf = (some: string[]) => some.flatMap((order) => value(order, groups) ?? []);
  const settled = valuesOf(orders.filter((order) => stated.includes(order)));
  return [...new Set(settled.length ? settled : valuesOf(orders))].sort();
}

/** Null if there is no such day. */
function value(order: string, groups: string[]): string | null {
  const [y, m, d] = [..."ymd"].map((part) => groups[order.indexOf(part)]);
  const [year, month] = [Number(y) + (y.length < 4 ? 2000 : 0), monthOf(m)];
  const [first, last] = y.length < 4 ? DATES.short_years : DATES.years;
  if (year < first || year > last || month < 1 || month > 12) return null;
  if (!order.includes("d")) return iso(year, month);
  return Number(d) >= 1 && Number(d) <= daysIn(year, month) ? iso(year, month, Number(d)) : null;
}

function monthOf(text: string): number {
  return Number(text) || 1 + DATES.months.findIndex((name, at) => whole(`${name}|${DATES.month_codes[at]}`).test(text));
}

export interface ShelfLife {
  count: number;
  unit: "years" | "months" | "days";
}

/** The day that it leads to. The 31st leads to the last day of a shorter month. */
export function after({ count, unit }: ShelfLife, made: string): string | null {
  const [year, month, day] = made.split("-").map(Number);
  if (unit === "days") return day ? new Date(Date.UTC(year, month - 1, day + count)).toISOString().slice(0, 10) : null;
  const months = 12 * year + month - 1 + count * (unit === "years" ? 12 : 1);
  const [endYear, endMonth] = [Math.floor(months / 12), (months % 12) + 1];
  return day ? iso(endYear, endMonth, Math.min(day, daysIn(endYear, endMonth))) : iso(endYear, endMonth);
}

export function findShelfLives(text: string): ShelfLife[] {
  return matches(DATES.shelf_life, text).flatMap(([, count, years, months, weeks]): ShelfLife[] => {
    if (count === "半") return years ? [{ count: 6, unit: "months" }] : months ? [{ count: 15, unit: "days" }] : [];
    if (years && countOf(count) > 10) return [];
    return [{ count: countOf(count) * (weeks ? 7 : 1), unit: years ? "years" : months ? "months" : "days" }];
  });
}

/** Digits, or a Chinese number below a hundred. */
function countOf(text: string): number {
  if (/^\d/.test(text)) return Number(text);
  const digit = (part: string) => (part ? DATES.numerals.indexOf(part.slice(-1).replace("两", "二")) + 1 : 0);
  const ten = text.lastIndexOf("十");
  return (ten < 0 ? 0 : 10 * (digit(text.slice(0, ten)) || 1)) + digit(text.slice(ten + 1));
}
