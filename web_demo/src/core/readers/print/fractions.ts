/** Fractions in one glyph, each half read by itself. A port of seesay/readers/print/fractions.py. */

import { sortedBy } from "../../lists";
import { range } from "../../numbers";
import { blank, type Picture } from "../../photo/picture";
import { PRINT } from "../../rules";
import { resized } from "./boxes";
import type { Ink } from "./ink";
import { type Character, type Networks, textOf } from "./networks";
import { cv, owning } from "./opencv";
import {
  at,
  type Blob,
  type Bounds,
  cropped,
  findBlobs,
  merged,
  type Plane,
  planeOf,
  rowOf,
  rowsOf,
  straightest,
  total,
} from "./planes";

const RULES = PRINT.fractions;
const SIGNS = new Map(Object.entries(RULES.signs));

/** A fraction whose halves can't be read is left as it was, in doubt. */
export async function withFractions(read: Character[], ink: Ink, networks: Networks): Promise<Character[]> {
  const isSign = (one: Character) => Object.values(RULES.signs).includes(one.text);
  let characters = read.map((one) =>
    isSign(one) ? { ...one, chance: Math.min(one.chance, PRINT.checks.failed) } : one,
  );
  for (const blob of merged(ink.blobs, 0)) {
    const own = characters.filter((one) => one.text !== " " && blob.left <= ink.x(one) && ink.x(one) <= blob.right);
    const halves: Character[][] = [];
    for (const half of mayBeFraction(blob, own, ink) ? halvesOf(blob, ink) : []) {
      halves.push(await networks.characters(asStrip(half)));
    }
    const text = SIGNS.get(halves.map((half) => textOf(half).trim()).join("/"));
    if (!text) continue;
    const fraction = { text, chance: Math.min(...halves.flat().map((one) => one.chance)), place: blob.x / ink.width };
    characters = sortedBy([...characters.filter((one) => !own.includes(one)), fraction], (one) => one.place);
  }
  return characters;
}

function mayBeFraction({ width, height }: Blob, own: Character[], ink: Ink): boolean {
  const [narrowest, widest] = RULES.widths;
  const fits = narrowest <= width / height && width / height <= widest && height >= RULES.least_height * ink.size;
  return fits && own.every(({ text }) => /[\p{N}/%]/u.test(text) && text < "\u2e80");
}

/** The ink on each side of a slash, if that is high on its left and low on its right. */
function halvesOf(blob: Blob, ink: Ink): Plane[] {
  const [{ width, height }, mask, depth] = [blob, cropped(ink.mask, blob), cropped(ink.depth, blob)];
  const [starts, ends] = [range(width).slice(Math.floor((width * 11) / 20)), range(Math.floor((width * 9) / 20))];
  const turned = planeOf(height, width, (y, x) => at(mask, x, y));
  const [share, path] = straightest(turned, starts, ends);
  if (share < RULES.least_slash) return [];
  const thickness = (beside: (row: number[], x: number) => number[]) =>
    path.map((x, y) => [...beside(rowOf(mask, y), x), 0].indexOf(0)).sort((a, b) => a - b)[Math.floor(height / 3)] + 1;
  const [left, right] = [thickness((row, x) => row.slice(0, x).reverse()), thickness((row, x) => row.slice(x + 1))];
  const split = Math.round(RULES.half_height * height);
  const halfOf = (isIn: (aside: number) => boolean, top: number): Plane | null => {
    const half = planeOf(width, height, (x, y) => isIn(x - path[y]) && at(mask, x, y));
    const inPlace = rowsOf(half, top, top + split);
    if (total(half) < RULES.least_half * total(mask) || total(inPlace) < (1 - RULES.most_stray) * total(half))
      return null;
    const shade = (x: number, y: number) => isIn(x - path[y]) && Math.min(255, (at(depth, x, y) * 220) / ink.contrast);
    return cropped(rowsOf(planeOf(width, height, shade), top, top + split), boundsOf(inPlace));
  };
  const [above, below] = [halfOf((aside) => aside < -left, 0), halfOf((aside) => aside > right, height - split)];
  return above && below ? [above, below] : [];
}

const boundsOf = (mask: Plane): Bounds => merged(findBlobs(mask), -Infinity)[0];

/** Black on white, with the room around it that the recogniser is used to. */
function asStrip(shades: Plane): Picture {
  const [margin, height] = [Math.max(1, shades.height >> 2), PRINT.networks.line_height];
  const framed = blank(shades.width + 4 * margin, shades.height + 2 * margin);
  framed.data.fill(255);
  shades.data.forEach((shade, index) => {
    const start =
      4 * ((margin + Math.floor(index / shades.width)) * framed.width + 2 * margin + (index % shades.width));
    framed.data.fill(255 - shade, start, start + 3);
  });
  const width = Math.max(PRINT.boxes.narrowest_strip, Math.round((framed.width * height) / framed.height));
  return owning((own) => resized(own(cv.matFromImageData(framed)), width, height));
}
