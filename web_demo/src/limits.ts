import { DOCUMENTS } from "./core/rules";

/** Phones take up to 108 megapixels unless asked for more. A browser decodes a photo whole, at 4 bytes a pixel. */
export const MAX_MEGAPIXELS = 110;
export const MAX_MEGABYTES = 100;
export const MAX_PAGES = DOCUMENTS.most_pages;
