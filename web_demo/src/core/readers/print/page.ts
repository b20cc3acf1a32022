/** A photo made ready for the detector. A port of seesay/readers/print/page.py. */

import { median, range, sum } from "../../numbers";
import type { Picture } from "../../photo/picture";
import { PRINT } from "../../rules";
import type { Size } from "../findings";
import { resized } from "./boxes";
import { area, type Box } from "./geometry";
import { cv, type Mat, owning } from "./opencv";
import type { Bounds } from "./planes";

const RULES = PRINT.page;

/** `pixels` are the photo's, times `scale`, inside a margin. Close it after use. */
export class Page {
  private constructor(
    readonly pixels: Mat,
    private readonly size: Size,
    readonly scale: number,
    private readonly margin: number,
  ) {}

  /** `image` is a photo of `size`, perhaps reduced. If that is `mirrored`, the page is not. */
  static of(image: Picture, size: Size, mirrored: boolean): Page {
    const [clear, pixels] = [withContrast(image), new cv.Mat()];
    const margin = Math.min(image.width, image.height) < RULES.narrow_side ? RULES.margin : 0;
    const rim = margin ? rimColour(clear) : new cv.Scalar();
    owning((own) => {
      const bare = own(cv.matFromImageData(clear));
      if (mirrored) cv.flip(bare, bare, 1);
      cv.copyMakeBorder(bare, pixels, margin, margin, margin, margin, cv.BORDER_CONSTANT, rim);
    });
    return new Page(pixels, size, Math.max(image.width, image.height) / Math.max(...size), margin);
  }

  /** The photo's own. */
  get bounds(): Bounds {
    const { margin, pixels } = this;
    return { left: margin, top: margin, right: pixels.cols - margin, bottom: pixels.rows - margin };
  }

  /** Dark marks are spread and softened, by about two pixels of a picture whose shorter side is `side`. */
  withDotsJoined(side: number): Page {
    const zoom = Math.min(1, (RULES.dot_detail * side) / this.shortSide);
    const [width, height] = [this.pixels.cols, this.pixels.rows].map((length) =>
      Math.max(1, Math.round(zoom * length)),
    );
    const reach = Math.floor((RULES.dot_spread * Math.min(width, height)) / side) | 1;
    const pixels = cv.matFromImageData(resized(this.pixels, width, height));
    owning((own) => cv.erode(pixels, pixels, own(cv.Mat.ones(reach, reach, cv.CV_8UC1))));
    cv.GaussianBlur(pixels, pixels, new cv.Size(reach, reach), 0);
    return new Page(pixels, this.size, zoom * this.scale, zoom * this.margin);
  }

  cover(boxes: Box[]): number {
    return sum(boxes.map(area)) / (this.size[0] * this.size[1] * this.scale ** 2);
  }

  get shortSide(): number {
    return Math.min(this.pixels.rows, this.pixels.cols);
  }

  /** As `inPhoto`, but neither rounded nor kept within it. */
  place(box: Box): Box {
    return box.map(([x, y]) => [(x - this.margin) / this.scale, (y - this.margin) / this.scale]);
  }

  inPhoto(box: Box): Box {
    const within = (at: number, most: number) => Math.round(Math.min(Math.max(at, 0), most));
    return this.place(box).map(([x, y]) => [within(x, this.size[0]), within(y, this.size[1])]);
  }

  close(): void {
    this.pixels.delete();
  }
}

function withContrast(image: Picture): Picture {
  const { data } = image;
  let [darkest, lightest] = [255, 0];
  for (let at = 0; at < data.length; at += 4) {
    darkest = Math.min(darkest, data[at], data[at + 1], data[at + 2]);
    lightest = Math.max(lightest, data[at], data[at + 1], data[at + 2]);
    if (lightest - darkest >= RULES.pale_range) return image;
  }
  const [gain, middle] = [Math.min(RULES.most_gain, 255 / Math.max(1, lightest - darkest)), (darkest + lightest) / 2];
  return { ...image, data: data.map((level) => 128 + gain * (level - middle)) };
}

function rimColour({ width, height, data }: Picture) {
  const rim = [
    ...range(width).flatMap((x) => [x, (height - 1) * width + x]),
    ...range(height).flatMap((y) => [y * width, (y + 1) * width - 1]),
  ];
  return new cv.Scalar(...range(4).map((channel) => Math.floor(median(rim.map((at) => data[4 * at + channel])))));
}

/** The share of a picture that is in its four commonest colours: nearly all of a screen, and little of a photo. */
export function flatness({ width, height, data }: Picture): number {
  const [columns, rows] = [width, height].map((side) => range(64).map((at) => Math.floor(((at + 0.5) * side) / 64)));
  const counts = new Map<number, number>();
  for (const at of rows.flatMap((y) => columns.map((x) => 4 * (y * width + x)))) {
    const colour = ((data[at] >> 2) << 12) | ((data[at + 1] >> 2) << 6) | (data[at + 2] >> 2);
    counts.set(colour, (counts.get(colour) ?? 0) + 1);
  }
  return sum([...counts.values()].sort((a, b) => b - a).slice(0, 4)) / 64 ** 2;
}
