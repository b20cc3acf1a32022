/** Any input as a document of pages. The platform opens it, since that takes its decoders. */

import type { Photo } from "./decoded";

export interface Document {
  count: number;
  /** Pages count from 1. The page's pixels are freed when `use` ends. */
  withPage<Used>(number: number, use: (page: Photo) => Promise<Used>): Promise<Used>;
}

export const documentOf = (photo: Photo): Document => ({ count: 1, withPage: (_, use) => use(photo) });
