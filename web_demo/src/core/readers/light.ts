/** How light the photo is. A port of seesay/readers/light.py. */

import { range } from "../numbers";
import { luma, type Picture } from "../photo/picture";
import type { Request } from "../request";
import { LIGHT } from "../rules";
import { type Context, Reader } from "./base";

export class LightReader extends Reader<string> {
  override isWanted = ({ question }: Request) => question?.topic === "light";

  *read(context: Context) {
    yield lightLevel(context.photo.thumbnail);
  }
}

export function lightLevel({ width, height, data }: Picture): string {
  const grey = range(width * height).map((at) => luma(data, 4 * at));
  const share = (level: number) => grey.filter((one) => one >= level).length / grey.length;
  if (share(LIGHT.dim) >= LIGHT.share) return "bright";
  if (share(LIGHT.dark) >= LIGHT.share) return "dim";
  return share(LIGHT.lamp) >= LIGHT.lamp_share ? "spot" : "dark";
}
