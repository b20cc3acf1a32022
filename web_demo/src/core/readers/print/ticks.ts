/** Tick boxes, put into the lines as ☐ and ☑. A port of seesay/readers/print/ticks.py. */

import { hasTickBox, isUncased, TICKED, UNTICKED, wordsOf } from "../../layout/text";
import { sortedBy } from "../../lists";
import { maxBy, median, range, sum } from "../../numbers";
import type { DecodedPhoto } from "../../photo/decoded";
import { DOCUMENTS, PRINT } from "../../rules";
import type { Line, Print } from "../findings";
import { between, heightOf, middleOf, type Point, widthOf } from "./geometry";
import { findSquares, type Square } from "./squares";

const RULES = DOCUMENTS.ticks;
const GLYPH = new RegExp(` ?[${TICKED}${UNTICKED}✓✔√] ?`, "gu");

/** One photo's. Its pixels are searched once, when its lines are first known. */
export class TickBoxes {
  #squares?: Square[];

  constructor(private readonly photo: DecodedPhoto) {}

  addedTo(print: Print): Print {
    const pending = print.pending ?? [];
    const heights = [...(print.lines ?? []), ...pending].map(({ box }) => heightOf(box));
    if (!print.lines?.length || heights.length < 2 || print.mirrored) return print;
    this.#squares ??= findSquares(this.photo.detail(PRINT.page.detail_side), print.size, median(heights));
    const squares = this.#squares.filter((one) => !pending.some((line) => isIn(one, line)));
    return { ...print, lines: withTickBoxes(print.lines, squares) };
  }
}

export function withTickBoxes(lines: Line[], squares: Square[]): Line[] {
  const read = lines.filter((line) => line.text);
  const labelled = squares.flatMap((square) => {
    const near = read.filter((line) => isLevel(square, line));
    return near.length ? [{ ...square, label: maxBy(near, (line) => -gapTo(square, line)) }] : [];
  });
  const mayBeLetter = (one: Square, label: Line) => read.some((line) => isIn(one, line)) && !hasTickBox(label.text);
  const hasTwin = (one: Square) => labelled.some((other) => other !== one && isLike(one, other));
  const empty = labelled.filter((one) => !one.is_ticked && !mayBeLetter(one, one.label));
  const sure = empty.filter((one) => gapTo(one, one.label) < RULES.label_gap || hasTwin(one));
  const boxes = labelled.filter((one) => sure.some((x) => isLike(one, x)) && !isCharacter(one, one.label, sure));
  const kept = lines.filter((line) => !boxes.some((one) => isOnly(one, line)));
  const within = (line: Line) => boxes.filter((one) => line.text && isIn(one, line));
  const apart = boxes.filter((one) => !kept.some((line) => line.text && isIn(one, line)));
  return [...kept.map((line) => withBoxes(line, within(line))), ...apart.map((one) => asLine(one, one.label))];
}

const directionOf = ({ box }: Line) => between(box[0], box[1]).map((step) => step / Math.max(1, widthOf(box)));

function placeOf({ x, y }: Square, line: Line): [along: number, off: number] {
  const [[cos, sin], [across, down]] = [directionOf(line), between(middleOf(line.box), [x, y])];
  return [widthOf(line.box) / 2 + across * cos + down * sin, Math.abs(down * cos - across * sin)];
}

function gapTo(square: Square, line: Line): number {
  const [along] = placeOf(square, line);
  return Math.max(0, -along, along - widthOf(line.box)) / heightOf(line.box);
}

function isLevel(square: Square, line: Line): boolean {
  const height = heightOf(line.box);
  const fits = square.side >= RULES.least_side * height && square.side <= RULES.most_side * height;
  return fits && placeOf(square, line)[1] < height * (0.5 + RULES.drift * gapTo(square, line));
}

const isIn = (square: Square, line: Line) => !gapTo(square, line) && placeOf(square, line)[1] < heightOf(line.box) / 2;
const isLike = (square: Square, other: Square) => Math.abs(square.side - other.side) <= RULES.same_size * other.side;
const glyphOf = (square: Square) => (square.is_ticked ? TICKED[0] : UNTICKED[0]);

function isOnly(square: Square, line: Line): boolean {
  return isIn(square, line) && line.text.length <= 1 && widthOf(line.box) < RULES.most_side * square.side;
}

function isCharacter(square: Square, line: Line, boxes: Square[]): boolean {
  const [along] = placeOf(square, line);
  const at = Math.floor((line.text.length * along) / Math.max(1, widthOf(line.box)));
  const letters = isIn(square, line) ? line.text.slice(Math.max(0, at - 1), at + 2) : "";
  if (!isUncased(letters) || hasTickBox(letters)) return false;
  if (boxes.some((box) => Math.abs(along - placeOf(box, line)[0]) < square.side / 2)) return false;
  return !hasTickBox(line.text) || [...letters].some((letter) => RULES.square_characters.includes(letter));
}

function withBoxes(line: Line, squares: Square[]): Line {
  if (!squares.length) return line;
  const words = wordsOf(line.text.replace(GLYPH, " ").replace(/[：？]/g, "$& "));
  const [padding, widths] = [RULES.padding * heightOf(line.box), words.map((x) => sum([...x].map(letterWidth)) + 0.5)];
  const room = widthOf(line.box) - sum(squares.map((one) => one.side + padding)) - 2 * padding;
  const unit = Math.max(1, room) / Math.max(1, sum(widths));
  const said = [...words];
  let [passed, { confidence }] = [padding, line];
  for (const one of sortedBy(squares, (square) => placeOf(square, line)[0])) {
    const start = placeOf(one, line)[0] - (one.side + padding) / 2 - passed;
    const miss = (at: number) => Math.abs(unit * sum(widths.slice(0, at)) - start);
    const [best, second] = sortedBy(range(words.length + 1), miss);
    if (words.length && miss(best) > RULES.clearly_nearer * miss(second)) confidence = 0;
    said.splice(best + said.length - words.length, 0, glyphOf(one));
    passed += one.side + padding;
  }
  return { ...line, text: said.join(" "), confidence };
}

function letterWidth(letter: string): number {
  if (isUncased(letter)) return 1.8;
  return RULES.narrow_letters.includes(letter) ? 0.55 : /[\p{Uppercase}mw]/u.test(letter) ? 1.2 : 1;
}

function asLine(square: Square, label: Line): Line {
  const [[cos, sin], a, b] = [directionOf(label), square.side / 2, heightOf(label.box) / 2];
  const corner = (x: number, y: number): Point => [
    Math.round(square.x + x * cos - y * sin),
    Math.round(square.y + x * sin + y * cos),
  ];
  const box = [corner(-a, -b), corner(a, -b), corner(a, b), corner(-a, b)];
  return { text: glyphOf(square), confidence: 1, box, cause: null, cut: false, crossed_out: false };
}
