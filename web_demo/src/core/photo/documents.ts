/** Any input as a document of pages. The platform opens it, since that takes its decoders. */

import type { Photo } from "./decoded";
import type { Picture } from "./picture";
import { reduce } from "./resample";

export interface Document {
  count: number;
  /** Pages count from 1. The page's pixels are freed when `use` ends. */
  withPage<Used>(number: number, use: (page: Photo) => Promise<Used>): Promise<Used>;
}

export const documentOf = (photo: Photo): Document => ({ count: 1, withPage: (_, use) => use(photo) });

export function photoOf(picture: Picture): Photo {
  return { width: picture.width, height: picture.height, isJpeg: false, reduced: (factor) => reduce(picture, factor) };
}
