/** The reader of barcodes and QR codes. A port of seesay/readers/codes.py. */

import { sum } from "../numbers";
import { wantsCodes } from "../request";
import { CODES } from "../rules";
import { type FoundCode, readCodes } from "./barcodes";
import { type Context, Reader } from "./base";
import { type Codes, linesOf } from "./findings";

export class CodeReader extends Reader<Codes> {
  override isWanted = wantsCodes;

  override warm(): Promise<void> {
    return this.backend.startZxing();
  }

  async *read(context: Context) {
    await this.warm();
    const [image, describes] = [context.photo.detail(CODES.detail_side), context.request.task === "describe"];
    const first = toCodes(await readCodes(image, !describes));
    yield first;
    // A barcode has its number printed under it, so print is a reason to look for one again.
    if (describes && !first.found.length && (context.isThorough || linesOf(context.findings).length)) {
      yield { ...toCodes(await readCodes(image, true)), coarse_cover: first.cover };
    }
  }
}

function toCodes(found: FoundCode[]): Codes {
  const cover = sum(found.map(({ share }) => share));
  return { found: found.map(({ code }) => code), cover, coarse_cover: cover };
}
