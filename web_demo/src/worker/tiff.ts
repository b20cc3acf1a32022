/** The pages of a TIFF, which no browser but Safari decodes, and that only the first. */

import UTIF, { type IFD } from "utif2";

import { type Document, photoOf } from "../core/photo/documents";
import { blank, flatten, type Picture, turned } from "../core/photo/picture";
import { Fault } from "../faults";
import { MAX_PAGES } from "../limits";
import { checkSize } from "./photos";

const TAGS = { kind: 254, width: 256, height: 257, compression: 259, orientation: 274, across: 282, down: 283 };
const THUMBNAIL_OR_MASK = 0b101;
// None, the fax codes, LZW, JPEG, Deflate and PackBits. UTIF gives a black page for one that it does not know.
const COMPRESSIONS = [1, 2, 3, 4, 5, 6, 7, 8, 32773, 32946];
const QUARTERS: Record<number, number> = { 3: 2, 6: 1, 8: 3 };
// A fax may have half as many rows to the inch as columns.
const STRETCHED = 1.2;

function tagOf(frame: IFD, tag: keyof typeof TAGS): number {
  const [value = 0] = (frame[`t${TAGS[tag]}`] ?? []) as (number | number[])[];
  return Array.isArray(value) ? value[0] / value[1] : value;
}

export function openTiff(bytes: ArrayBuffer): Document {
  const frames = explained(() => {
    checkChain(new DataView(bytes));
    return UTIF.decode(bytes).filter((frame) => !(tagOf(frame, "kind") & THUMBNAIL_OR_MASK));
  });
  if (!frames.length) throw new Fault("document_damaged");
  return {
    count: frames.length,
    // A copy takes the pixels, so that they go when the page has been read.
    withPage: (number, use) => use(photoOf(explained(() => pictureOf(bytes, { ...frames[number - 1] })))),
  };
}

/** UTIF follows a chain of frames that loops for ever, and takes one that is cut short for whole. */
function checkChain(file: DataView): void {
  const isLittle = file.getUint8(0) === "I".charCodeAt(0);
  for (let [at, count] = [file.getUint32(4, isLittle), 1]; at; count++) {
    if (count > MAX_PAGES) throw new Fault("too_many_pages");
    at = file.getUint32(at + 2 + 12 * file.getUint16(at, isLittle), isLittle);
  }
}

function pictureOf(bytes: ArrayBuffer, frame: IFD): Picture {
  const [width, height] = [tagOf(frame, "width"), tagOf(frame, "height")];
  checkSize({ width, height });
  const [starts = [], lengths = []] = [frame.t273, frame.t279] as (number[] | undefined)[];
  const isCut = starts.some((start, at) => start + lengths[at] > bytes.byteLength);
  if (isCut || !(width * height) || !COMPRESSIONS.includes(tagOf(frame, "compression") || 1)) {
    throw new Fault("document_damaged");
  }
  UTIF.decodeImage(bytes, frame);
  const picture = flatten({ width, height, data: new Uint8ClampedArray(UTIF.toRGBA8(frame).buffer as ArrayBuffer) });
  const stretch = tagOf(frame, "across") / tagOf(frame, "down");
  const square = stretch > STRETCHED && stretch < 3 ? stretched(picture, stretch) : picture;
  return turned(square, QUARTERS[tagOf(frame, "orientation")] ?? 0);
}

function stretched({ width, height, data }: Picture, stretch: number): Picture {
  const taller = blank(width, Math.floor(height * stretch));
  for (let y = 0; y < taller.height; y++) {
    const start = 4 * width * Math.floor(y / stretch);
    taller.data.set(data.subarray(start, start + 4 * width), 4 * width * y);
  }
  return taller;
}

function explained<Done>(work: () => Done): Done {
  try {
    return work();
  } catch (error) {
    throw error instanceof Fault ? error : new Fault("document_damaged", error);
  }
}
