/** A photo at the sizes that the readers ask for. A port of DecodedPhoto in seesay/photo/loading.py. */

import type { Picture } from "./picture";
import { squash } from "./resample";
import type { TextLayer } from "./text-layer";

export const VIEW_SIZE = 224;
export const THUMBNAIL_SIZE = 112;

// Phones give a page little memory, and Safari's canvas holds no more than this.
const MOST_PIXELS = 4096 * 4096;

/** An upright, opaque photo that the platform has opened. */
export interface Photo {
  width: number;
  height: number;
  isJpeg: boolean;
  /** The real text of a PDF's page. */
  text?: TextLayer;
  /** Its pixels, with each box of `factor` by `factor` averaged. */
  reduced(factor: number): Picture;
}

export class DecodedPhoto {
  readonly image: Picture;
  readonly #images = new Map<number, Picture>();
  readonly #squares = new Map<number, Picture>();

  constructor(
    readonly whole: Photo,
    least: number,
  ) {
    this.image = this.#decode(least);
  }

  get thumbnail(): Picture {
    return this.square(THUMBNAIL_SIZE);
  }

  /** The whole photo, squashed and never cropped. */
  square(size: number): Picture {
    return remembered(this.#squares, size, () => squash(this.image, size));
  }

  /** With no side below `least`, if the photo has that many pixels. */
  detail(least: number): Picture {
    return Math.min(this.image.width, this.image.height) >= least ? this.image : this.#decode(least);
  }

  /** Pillow decodes a JPEG at as little as 1/8 scale, which is close to averaging boxes. */
  #decode(least: number): Picture {
    const { width, height, isJpeg } = this.whole;
    const draft = isJpeg ? [8, 4, 2].find((factor) => Math.min(width, height) >= factor * least) : 1;
    const factor = Math.max(draft ?? 1, Math.ceil(Math.sqrt((width * height) / MOST_PIXELS)));
    return remembered(this.#images, factor, () => this.whole.reduced(factor));
  }
}

function remembered(pictures: Map<number, Picture>, key: number, make: () => Picture): Picture {
  const picture = pictures.get(key) ?? make();
  pictures.set(key, picture);
  return picture;
}
