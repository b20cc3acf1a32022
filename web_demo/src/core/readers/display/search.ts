/** Finding the rows of a display, and reading each several ways. A port of seesay/readers/display/search.py. */

import { maxBy, mean, median, sum } from "../../numbers";
import { DISPLAY } from "../../rules";
import { holds, pointOf, type Row, type Seen, type Strips } from "./strips";

const RULES = DISPLAY.search;
const [PLAIN] = DISPLAY.views;

export interface Reading {
  text: string;
  confidence: number;
  row: Row;
}

/** The likeliest rows, from strips across the whole photo, which is taken to be turned by `angle`. */
export async function sweep(strips: Strips, heights: number, angle: number): Promise<Row[]> {
  const found: [score: number, row: Row][] = [];
  for (const band of bands(strips, heights, angle)) {
    for (const group of groups((await strips.see(band, PLAIN))[0], band.height)) {
      found.push([sum(group.map((one) => (one.text === "-" ? 0 : one.chance))), fitted(band, group)]);
    }
  }
  const rows: Row[] = [];
  for (const [score, row] of found.sort((a, b) => b[0] - a[0])) {
    if (score >= RULES.least_seed && !rows.some((other) => isSame(row, other))) rows.push(row);
  }
  return rows.slice(0, RULES.most_seeds);
}

function* bands({ size: [width, height] }: Strips, heights: number, angle: number): Generator<Row> {
  for (const [rank, share] of RULES.heights.slice(0, heights).entries()) {
    for (const tilt of rank < RULES.tilted_heights && heights > RULES.quick_heights ? RULES.tilts : [0]) {
      const [turn, tall] = [angle + (tilt * Math.PI) / 180, share * Math.min(width, height)];
      const [cos, sin] = [Math.abs(Math.cos(turn)), Math.abs(Math.sin(turn))];
      const length = width * cos + height * sin;
      const whole = { x: width / 2, y: height / 2, angle: turn, length, height: tall, mirrored: false };
      const reach = Math.round((Math.max(height * cos, width * sin) - tall) / 2 / (RULES.step * tall));
      for (let step = -reach; step <= reach; step++) {
        const [x, y] = pointOf(whole, 0, step * RULES.step * tall);
        yield { ...whole, x, y };
      }
    }
  }
}

/** Where two overlap, the one with more characters that are sure. */
export async function readRows(strips: Strips, seeds: Row[]): Promise<Reading[]> {
  const [readings, kept]: Reading[][] = [[], []];
  for (const seed of seeds) {
    if (readings.some((one) => one.confidence >= DISPLAY.sure && isSame(seed, one.row))) continue;
    const reading = await read(strips, seed);
    if (reading) readings.push(reading);
  }
  const weight = ({ text, confidence, row }: Reading) => text.length * (0.5 + confidence) * row.height;
  for (const reading of readings.sort((a, b) => weight(b) - weight(a))) {
    if (!kept.some(({ row }) => holds(reading.row, row) || holds(row, reading.row))) kept.push(reading);
  }
  return kept;
}

function isSame(row: Row, other: Row): boolean {
  return holds(other, row) && row.height / other.height > 0.6 && row.height / other.height < 1.6;
}

/** A row that seems flipped is read upside down and mirrored too. */
async function read(strips: Strips, seed: Row): Promise<Reading | null> {
  const first = await vote(strips, seed);
  if (!first?.text.includes("?")) return first;
  const [{ row }, others] = [first, [] as Reading[]];
  for (const way of [{ angle: row.angle + Math.PI }, { mirrored: !row.mirrored }]) {
    const other = await vote(strips, { ...row, ...way });
    if (other && !other.text.includes("?")) others.push(other);
  }
  const [worse, better] = others.sort((a, b) => a.confidence - b.confidence);
  if (!better || worse.text === better.text) return others.at(-1) ?? null;
  return { ...better, confidence: better.confidence * (1 - worse.confidence / 2) };
}

/** Its confidence is the mean over the views, with nothing for one that reads otherwise. */
async function vote(strips: Strips, row: Row): Promise<Reading | null> {
  for (let round = 0; round < DISPLAY.rounds; round++) {
    const [group] = await look(strips, row, PLAIN);
    if (!group.length) return null;
    row = fitted(row, group);
  }
  const votes = new Map<string, number>();
  for (const view of DISPLAY.views) {
    const [text, chance] = spelled(...(await look(strips, row, view)));
    if (text) votes.set(text, (votes.get(text) ?? 0) + chance / DISPLAY.views.length);
  }
  if (!votes.size) return null;
  const [text, confidence] = maxBy([...votes], ([, chance]) => chance);
  return { text, confidence, row };
}

/** The characters that are most nearly the row's own, and all marks. */
async function look(strips: Strips, row: Row, view: number[]): Promise<[Seen[], Seen[]]> {
  const [characters, marks] = await strips.see({ ...row, length: row.length + 2 * DISPLAY.margin * row.height }, view);
  const inside = (group: Seen[]) => group.filter(({ along }) => Math.abs(along) < row.length / 2).length;
  return [maxBy([[], ...groups(characters, row.height)], inside), marks];
}

function groups(characters: Seen[], height: number): Seen[][] {
  const found: Seen[][] = [];
  for (const [at, one] of characters.entries()) {
    if (at && one.along - characters[at - 1].along <= DISPLAY.widest_gap * height) found.at(-1)!.push(one);
    else found.push([one]);
  }
  return found;
}

/** The row that the characters stand on. Decimals may be smaller, but they share its foot. */
function fitted(row: Row, group: Seen[]): Row {
  const heights = group.map(({ top, bottom }) => bottom - top).sort((a, b) => a - b);
  const height = Math.max(4, median(heights.slice((group.length - 1) >> 1)));
  const [span, middle] = [group.at(-1)!.along - group[0].along, (group[0].along + group.at(-1)!.along) / 2];
  const [along, bottom] = [mean(group.map((one) => one.along)), mean(group.map((one) => one.bottom))];
  const moment = (of: (one: Seen) => number) => sum(group.map((one) => (one.along - along) * of(one)));
  const regressed = moment((one) => one.bottom - bottom) / moment((one) => one.along - along);
  const slope = span ? (regressed * span ** 2) / (span ** 2 + 0.3 * height ** 2) : 0;
  const [x, y] = pointOf(row, middle, bottom + slope * (middle - along) - height / 2);
  const angle = row.angle + Math.atan(row.mirrored ? -slope : slope);
  return { x, y, angle, length: span + 0.7 * height, height, mirrored: row.mirrored };
}

/** The text, and its weakest chance. A point that may be there counts as much as one that may not. */
function spelled(seen: Seen[], marks: Seen[]): [string, number] {
  const group = seen.slice(0, seen.findLastIndex((one) => one.text !== "-") + 1);
  if (!group.length) return ["", 0];
  const start = group[0].along - 0.6 * (group[0].bottom - group[0].top);
  const inside = marks.filter(({ along }) => start < along && along < group.at(-1)!.along);
  const said = [...group, ...inside.filter(({ chance }) => chance > DISPLAY.least_mark)].sort(
    (a, b) => a.along - b.along,
  );
  const doubts = inside.flatMap(({ chance }) => (chance > DISPLAY.least_mark ? [] : [1 - chance / DISPLAY.least_mark]));
  return [said.map((one) => one.text).join(""), Math.min(...said.map((one) => one.chance), ...doubts)];
}
