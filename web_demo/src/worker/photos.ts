/** Opening photos with the browser's own decoders. */

import { imageDimensionsFromData } from "image-dimensions";

import type { Photo } from "../core/photo/decoded";
import { isWholeJpeg } from "../core/photo/jpeg";
import { blank, flatten, type Picture } from "../core/photo/picture";
import type { JpegPass } from "../core/photo/pixels";
import { reduce } from "../core/photo/resample";
import { Fault } from "../faults";
import { MAX_MEGABYTES, MAX_MEGAPIXELS } from "../limits";
import type { Source } from "./protocol";

// A large photo is drawn a tile at a time, because Safari refuses a canvas with a side above this.
const TILE_WIDTH = 4096;
const TILE_HEIGHT = 512;

/** The bitmap is freed when `use` ends. */
export async function withPhoto<Result>(source: Source, use: (photo: Photo) => Promise<Result>): Promise<Result> {
  const [bitmap, isJpeg] = source instanceof Blob ? await open(source) : [source, false];
  try {
    const { width, height } = bitmap;
    checkSize(bitmap);
    const reduced = (factor: number) => (isJpeg ? pixelsOf(bitmap, factor) : flatten(pixelsOf(bitmap, factor)));
    return await use({ width, height, isJpeg, reduced });
  } finally {
    bitmap.close();
  }
}

export const throughJpeg: JpegPass = async ({ width, height, data }, quality) => {
  const context = contextOf(width, height);
  context.putImageData(new ImageData(data, width, height), 0, 0);
  const jpeg = await context.canvas.convertToBlob({ type: "image/jpeg", quality: quality / 100 });
  return withPhoto(jpeg, (photo) => Promise.resolve(photo.reduced(1)));
};

async function open(file: Blob): Promise<[bitmap: ImageBitmap, isJpeg: boolean]> {
  if (file.size > MAX_MEGABYTES * 1e6) throw new Fault("too_large");
  // The header is read first, so that a photo too large to decode is refused and does not crash the page.
  const bytes = new Uint8Array(await file.arrayBuffer().catch(() => new ArrayBuffer(0)));
  const header = imageDimensionsFromData(bytes);
  if (header) checkSize(header);
  if (header?.type === "jpeg" && !isWholeJpeg(bytes)) throw new Fault("not_a_photo");
  try {
    // EXIF orientation is honoured by default. Colour profiles are ignored, as they are in training.
    const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" });
    return [bitmap, header?.type === "jpeg"];
  } catch (error) {
    throw new Fault((await isHeic(file)) ? "heic" : "not_a_photo", error);
  }
}

export function checkSize({ width, height }: { width: number; height: number }): void {
  if (width * height > MAX_MEGAPIXELS * 1e6) throw new Fault("too_large");
}

async function isHeic(file: Blob): Promise<boolean> {
  const head = await file
    .slice(4, 64)
    .text()
    .catch(() => "");
  // AVIF shares HEIC's container and may share its main brand.
  return /^ftyp(he[iv][cxms]|m[is]f1)/.test(head) && !head.includes("avif");
}

function contextOf(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Fault("too_large");
  return context;
}

/** Drawn at its own size, so that the browser's way of resizing plays no part. */
function pixelsOf(bitmap: ImageBitmap, factor: number): Picture {
  const picture = blank(Math.ceil(bitmap.width / factor), Math.ceil(bitmap.height / factor));
  const [across, down] = [TILE_WIDTH, TILE_HEIGHT].map((side) => side - (side % factor));
  const context = contextOf(Math.min(across, bitmap.width), Math.min(down, bitmap.height));
  context.globalCompositeOperation = "copy";
  for (let top = 0; top < bitmap.height; top += down) {
    for (let left = 0; left < bitmap.width; left += across) {
      context.drawImage(bitmap, -left, -top);
      const drawn = context.getImageData(
        0,
        0,
        Math.min(across, bitmap.width - left),
        Math.min(down, bitmap.height - top),
      );
      const { width, height, data } = reduce(drawn, factor);
      for (let y = 0; y < height; y++) {
        const row = data.subarray(4 * y * width, 4 * (y + 1) * width);
        picture.data.set(row, 4 * ((top / factor + y) * picture.width + left / factor));
      }
    }
  }
  // Safari counts a canvas against the page's memory until it is collected.
  context.canvas.width = context.canvas.height = 0;
  return picture;
}
