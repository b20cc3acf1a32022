/** The photo's main colour. A port of seesay/readers/colour.py. */

import { maxBy, range } from "../numbers";
import type { Picture } from "../photo/picture";
import { COLOUR } from "../rules";
import { type Context, Reader } from "./base";
import type { Colour } from "./findings";

// The thumbnail's rows and columns that are looked at.
const POINTS = range(24).map((index) => 21 + 3 * index);
// Those that the light is judged by.
const ALL_POINTS = range(28).map((index) => 2 + 4 * index);

type ColourRange = (typeof COLOUR.ranges)[number];
type Hsv = Record<"hue" | "saturation" | "value", number>;

export class ColourReader extends Reader<Colour | null> {
  override isWanted = () => true;

  *read(context: Context) {
    yield mainColour(context.photo.thumbnail);
  }
}

/** Null in light too poor to judge by. */
export function mainColour(thumbnail: Picture): Colour | null {
  const points = pixelsAt(thumbnail, POINTS).map(toHsv);
  if (points.filter(({ value }) => value >= COLOUR.lit_value).length < COLOUR.lit_share * points.length) return null;
  const names = points.map((point) => COLOUR.ranges.find((found) => holds(found, point))?.name);
  const share = (name: string) => names.filter((other) => other === name).length / points.length;
  const { name } = maxBy(COLOUR.ranges, (found) => share(found.name));
  const isLamplit =
    COLOUR.lamplit_names.includes(name) && shareIn(COLOUR.lamplit, points) > 0.5 && mayBeLamplit(thumbnail);
  const other = maxBy(COLOUR.ranges, (found) => (found.name === name ? -1 : share(found.name))).name;
  const second = share(other) >= COLOUR.second_share ? other : null;
  return { name: isLamplit ? `lamplit_${name}` : name, share: share(name), second };
}

/** A picture of exactly one colour was drawn, and has no light. */
function mayBeLamplit(thumbnail: Picture): boolean {
  const pixels = pixelsAt(thumbnail, ALL_POINTS);
  const varies = pixels.some((rgb) => rgb.some((level, channel) => level !== pixels[0][channel]));
  return varies && shareIn(COLOUR.neutral, pixels.map(toHsv)) < COLOUR.neutral_share;
}

function pixelsAt({ width, data }: Picture, lines: number[]): Uint8ClampedArray[] {
  return lines.flatMap((y) => lines.map((x) => data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)));
}

function holds(found: ColourRange, point: Hsv): boolean {
  return (["hue", "saturation", "value"] as const).every(
    (of) => found[of][0] <= point[of] && point[of] <= found[of][1],
  );
}

const shareIn = (found: ColourRange, points: Hsv[]) =>
  points.filter((point) => holds(found, point)).length / points.length;

function toHsv([red, green, blue]: Uint8ClampedArray): Hsv {
  const top = Math.max(red, green, blue);
  const spread = top - Math.min(red, green, blue);
  const [sector, lean] = top === red ? [360, green - blue] : top === green ? [120, blue - red] : [240, red - green];
  return {
    hue: (sector + Math.floor((60 * lean) / Math.max(spread, 1))) % 360,
    saturation: Math.floor((100 * spread) / Math.max(top, 1)),
    value: Math.floor((100 * top) / 255),
  };
}
