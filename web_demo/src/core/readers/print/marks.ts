/** What the ink shows and the recogniser misses. A port of seesay/readers/print/marks.py. */

import { pairwise, runsOf } from "../../lists";
import { range } from "../../numbers";
import { PRINT } from "../../rules";
import type { Ink } from "./ink";
import { type Character, indexedText, isAlphanumeric, isDigit } from "./networks";
import { type Blob, columnOf, cropped, straightest } from "./planes";

const RULES = PRINT.marks;
const POWERS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** Two numbers are parted where the recogniser half saw a space, and the ink has a gap. */
export function withSpaces(characters: Character[], ink: Ink): Character[] {
  return characters.flatMap((after, index) => {
    const before = characters[index - 1];
    if (!index || !isDigit(before) || !isDigit(after) || (after.space ?? 0) < RULES.least_space) return [after];
    const [left, right] = [ink.glyphOf(before), ink.glyphOf(after)];
    const isApart = left && right && right.left - left.right >= RULES.space_gap * ink.size;
    return isApart ? [{ text: " ", chance: 1, place: (before.place + after.place) / 2 }, after] : [after];
  });
}

/** Small, raised digits after a whole number are its cents, or after a ten its power. */
export function withRaised(read: Character[], ink: Ink): Character[] {
  const [text, characters] = [indexedText(read), [...read]];
  for (const { 0: number, index: start } of [...text.matchAll(/[0-9](?:[ ,.]?[0-9])+/g)].reverse()) {
    const digits = range(number.length).flatMap((at) => (isDigit(read[start + at]) ? start + at : []));
    const glyphs = digits.flatMap((index) => ink.glyphOf(read[index]) ?? []);
    const count = [2, 1].find(
      (count) => glyphs.length > count && glyphs.slice(-count).every((one) => isRaised(one, glyphs.at(-count - 1)!)),
    );
    if (!count) continue;
    const [end, raised] = [digits.at(-count - 1)! + 1, digits.slice(-count).map((index) => read[index])];
    if (text.slice(start, end).includes(".")) continue;
    characters.splice(end, start + number.length - end, ...asRaised(raised, text.slice(0, end)));
  }
  return characters;
}

function asRaised(raised: Character[], before: string): Character[] {
  const areTwo = raised.length === 2;
  if ((areTwo ? /[x×*] ?10$/ : /10$/).test(before)) return raised.map((one) => ({ ...one, text: POWERS[+one.text] }));
  return areTwo ? [{ ...raised[0], text: ".", chance: 1 }, ...raised] : [{ ...raised[0], chance: PRINT.checks.failed }];
}

function isRaised(glyph: Blob, beside: Blob): boolean {
  const [[lowest, highest], share] = [RULES.raised_heights, glyph.height / beside.height];
  const isNear = glyph.left - beside.right < beside.height;
  return (
    lowest <= share && share <= highest && isNear && beside.bottom - glyph.bottom >= RULES.raised_by * beside.height
  );
}

/** The line in runs, each with whether a stroke goes through it. The ends of the stroke pass for dashes. */
export function crossedOut(characters: Character[], ink: Ink): [run: Character[], isStruck: boolean][] {
  const struck = ink.blobs.filter((blob) => isStruck(blob, characters, ink));
  if (!struck.length) return [[characters, false]];
  const isIn = (one: Character) => struck.some(({ left, right }) => left <= ink.x(one) && ink.x(one) <= right);
  const isEnd = (one: Character, run: Character[]) => (one === run[0] || one === run.at(-1)) && /[-–—_]/.test(one.text);
  return runsOf(characters, isIn)
    .filter((run) => run.some(isAlphanumeric))
    .map((run) => [run.filter((one) => !(isIn(one) && isEnd(one, run))), isIn(run[0])]);
}

/** A stroke joins a word into one blob, and is all the ink that there is between its letters. */
function isStruck(blob: Blob, characters: Character[], ink: Ink): boolean {
  if (blob.width < RULES.struck_width * ink.size || blob.height < ink.size / 2) return false;
  const own = ink.charactersIn(blob, characters).filter(isAlphanumeric);
  if (!own.some(isDigit) && own.filter(({ text }) => text < "\x80").length <= 3) return false;
  const [mask, rows] = [cropped(ink.mask, blob), range(blob.height).filter((y) => y % 2 === 0)];
  const [share, path] = straightest(mask, rows, rows);
  if (share < RULES.least_stroke || Math.abs(path[path.length >> 1] / blob.height - 0.5) > RULES.off_middle)
    return false;
  const reach = RULES.stroke_reach * blob.height;
  const isBare = path.map((row, x) => !columnOf(mask, x).some((inked, y) => inked && Math.abs(y - row) > reach));
  const gaps = pairwise(isBare).filter(([before, after]) => after && !before).length;
  const bare = range(blob.width).filter((x) => isBare[x]);
  if (gaps < Math.max(2, own.length / 2) || bare.length > RULES.most_bare * blob.width) return false;
  // Blur also joins letters, but leaves a haze above and below the join. Missing a struck price is the worse error.
  const depth = cropped(ink.depth, blob);
  const isHazy = (x: number) =>
    columnOf(depth, x).some((level, y, all) => Math.abs(y - path[x]) > reach && level > RULES.haze * all[path[x]]);
  return own.some(isDigit) || bare.filter(isHazy).length <= bare.length / 2;
}

/** Whether a whole number ends in digits that have run into a frame or a shadow, so that they might be raised. */
export function mayHideCents(characters: Character[], ink: Ink): boolean {
  const shown = characters.filter((one) => one.text !== " ");
  if (!/^\D?[0-9]{3,5}$/.test(indexedText(shown))) return false;
  return !ink.glyphs.some((glyph) => glyph.height < ink.height && ink.charactersIn(glyph, shown.slice(-2)).length);
}

/** Whether a digit that stands alone, and that a letter could pass for, is in pieces. */
export function hasWornTwin(characters: Character[], ink: Ink): boolean {
  const alone = [...indexedText(characters).matchAll(new RegExp(`(?<!\\S)[${RULES.twins}](?!\\S)`, "g"))];
  const glyphs = alone.flatMap(({ index }) => ink.glyphOf(characters[index]) ?? []);
  return glyphs.some(({ left, right }) => ink.blobs.filter(({ x }) => left <= x && x <= right).length > 1);
}

/** Whether a dot lies on the baseline between two digits, where nothing was read. */
export function hasLostPoint(characters: Character[], ink: Ink): boolean {
  if (/[0-9][.,][0-9]/.test(indexedText(characters))) return false;
  const [smallest, largest, slack] = [...RULES.point_sizes, RULES.point_slack].map((share) => share * ink.size);
  const dots = ink.blobs.filter((blob) =>
    [blob.width, blob.height].every((side) => smallest <= side && side <= largest),
  );
  return pairwise(characters.filter((one) => one.text !== " ")).some((pair) => {
    const [left, right] = pair.every(isDigit) ? pair.map((one) => ink.glyphOf(one)) : [];
    if (!left || !right) return false;
    const between = dots.filter(({ x }) => left.right - slack < x && x < right.left + slack);
    return between.some((dot) => Math.abs(dot.bottom - right.bottom) < 2 * slack);
  });
}
