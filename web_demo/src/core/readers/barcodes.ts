/** Barcodes and QR codes, by zxing-cpp. A port of seesay/readers/barcodes.py. */

import { formatToLabel, LINEAR_BARCODE_FORMATS, readBarcodes, type ReadResult } from "zxing-wasm/reader";

import type { Picture } from "../photo/picture";
import { reduce, squash } from "../photo/resample";
import { CODES } from "../rules";
import type { Code } from "./findings";
import { area } from "./print/geometry";

/** `share` is how much of the picture it covers. A `suspect` one could be a misreading. */
export interface FoundCode {
  code: Code;
  share: number;
  suspect: boolean;
}

/** A suspect code must be read the same at two sizes. If `thorough`, no code at all earns the second size too. */
export async function readCodes(picture: Picture, thorough = false): Promise<FoundCode[]> {
  const found = await scan(picture);
  if (!found.some((one) => one.suspect) && (found.length || !thorough)) return found;
  const scale = picture.width * picture.height <= CODES.small_pixels ? CODES.small_rescale : CODES.large_rescale;
  const [width, height] = [picture.width, picture.height].map((side) => Math.max(1, Math.round(scale * side)));
  const again = await scan(squash(picture, width, height));
  if (!found.length) return again.filter((one) => !one.suspect);
  return found.filter((one) => !one.suspect || again.some((other) => keyOf(other.code) === keyOf(one.code)));
}

async function scan(whole: Picture): Promise<FoundCode[]> {
  const factor = 1 + Math.floor(Math.max(whole.width, whole.height) / CODES.longest_side);
  const picture = factor > 1 ? reduce(whole, factor) : whole;
  const results = await readBarcodes({ ...picture, colorSpace: "srgb" });
  const distinct = [...new Map(results.map((result) => [keyOf(toCode(result)), result])).values()];
  const linear = distinct.filter(({ format }) => LINEAR_BARCODE_FORMATS.some((other) => other === format));
  return distinct.map((result) => {
    const [code, { topLeft, topRight, bottomRight, bottomLeft }] = [toCode(result), result.position];
    const corners = [topLeft, topRight, bottomRight, bottomLeft].map(({ x, y }): [number, number] => [x, y]);
    const suspect = linear.includes(result) && (linear.length > 1 || !CODES.well_checked.includes(code.format));
    return { code, share: area(corners) / (picture.width * picture.height), suspect };
  });
}

const keyOf = (code: Code) => `${code.format}:${code.text}`;

/** zxing-cpp writes a UPC as the 13 digits of an EAN, which are not those on the packet. */
function toCode({ format, text, bytes, contentType, extra }: ReadResult): Code {
  const name = formatToLabel(format) ?? format;
  if (name === "EAN-13" && text.startsWith("0")) return { format: "UPC-A", text: text.slice(1) };
  if (name === "UPC-E") return { format: name, text: (JSON.parse(extra) as { UPCE: string }).UPCE };
  return { format: name, text: decodeText(bytes, contentType === "Binary" ? null : text) };
}

/** `guess` is the scanner's own text, if it has one. Data that is no text comes as one character for each byte. */
export function decodeText(data: Uint8Array, guess: string | null): string {
  const raw = String.fromCharCode(...data);
  if (guess !== null && !new RegExp(CODES.misread).test(guess)) return guess;
  for (const encoding of new RegExp(CODES.gbk).test(raw) ? ["utf-8", "gb18030"] : ["utf-8"]) {
    try {
      return new TextDecoder(encoding, { fatal: true }).decode(data);
    } catch {
      // It is not in this one.
    }
  }
  return guess ?? raw;
}
