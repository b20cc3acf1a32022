/** The photo's main colour. A port of seesay/readers/colour.py. */

import { maxBy, range } from "../numbers";
import type { Picture } from "../photo/picture";
import { COLOUR } from "../rules";
import { type Context, Reader } from "./base";
import type { Colour } from "./findings";

// The thumbnail's rows and columns that are looked at.
const POINTS = range(24).map((index) => 21 + 3 * index);

export class ColourReader extends Reader<Colour | null> {
  override isWanted = () => true;

  *read(context: Context) {
    yield mainColour(context.photo.thumbnail);
  }
}

/** Null in light too poor to judge by. */
export function mainColour({ width, data }: Picture): Colour | null {
  const points = POINTS.flatMap((y) => POINTS.map((x) => toHsv(data.subarray(4 * (y * width + x)))));
  if (points.filter(({ value }) => value >= COLOUR.lit_value).length < COLOUR.lit_share * points.length) return null;
  const within = (level: number, [low, high]: number[]) => low <= level && level <= high;
  const names = points.map(
    ({ hue, saturation, value }) =>
      COLOUR.ranges.find((of) => within(hue, of.hue) && within(saturation, of.saturation) && within(value, of.value))
        ?.name,
  );
  const share = (name: string) => names.filter((other) => other === name).length / points.length;
  const { name } = maxBy(COLOUR.ranges, (found) => share(found.name));
  return { name, share: share(name) };
}

function toHsv([red, green, blue]: Uint8ClampedArray): { hue: number; saturation: number; value: number } {
  const top = Math.max(red, green, blue);
  const spread = top - Math.min(red, green, blue);
  const [sector, lean] = top === red ? [360, green - blue] : top === green ? [120, blue - red] : [240, red - green];
  return {
    hue: (sector + Math.floor((60 * lean) / Math.max(spread, 1))) % 360,
    saturation: Math.floor((100 * spread) / Math.max(top, 1)),
    value: Math.floor((100 * top) / 255),
  };
}
