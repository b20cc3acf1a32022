/** From a decoded photo to the encoder's input. A port of seesay/photo/pixels.py. */

import { type DecodedPhoto, VIEW_SIZE } from "./decoded";
import type { Picture } from "./picture";
import { bicubic } from "./resample";

export interface Preprocessing {
  size: number;
  mean: number[];
  std: number[];
  layout: "NCHW" | "NHWC";
  jpeg_pass: { size: number; quality: number } | null;
}

/** Save as a JPEG, at a quality from 1 to 100, and open that again. */
export type JpegPass = (picture: Picture, quality: number) => Promise<Picture>;

export function leastSide(spec: Preprocessing): number {
  return Math.max(spec.jpeg_pass?.size ?? Math.floor((7 * spec.size) / 4), VIEW_SIZE);
}

export async function toSquare(photo: DecodedPhoto, spec: Preprocessing, throughJpeg: JpegPass): Promise<Picture> {
  if (!spec.jpeg_pass) return photo.square(spec.size);
  return bicubic(await throughJpeg(photo.square(spec.jpeg_pass.size), spec.jpeg_pass.quality), spec.size);
}

export function toPixels(square: Picture, spec: Preprocessing): Float32Array {
  const { fround } = Math;
  const count = spec.size ** 2;
  const pixels = new Float32Array(3 * count);
  for (let channel = 0; channel < 3; channel++) {
    const [mean, std] = [fround(spec.mean[channel]), fround(spec.std[channel])];
    for (let at = 0; at < count; at++) {
      const scaled = fround(fround(square.data[4 * at + channel] / 255) - mean) / std;
      pixels[spec.layout === "NCHW" ? channel * count + at : 3 * at + channel] = scaled;
    }
  }
  return pixels;
}
