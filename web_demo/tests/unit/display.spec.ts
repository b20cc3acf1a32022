/** The display reader, with its real network, on drawn digits. */

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { expect, test } from "@playwright/test";
import { env, InferenceSession, Tensor } from "onnxruntime-web";

import type { Network } from "../../src/core/backends";
import { DecodedPhoto, VIEW_SIZE } from "../../src/core/photo/decoded";
import { blank, type Picture, turned } from "../../src/core/photo/picture";
import { reduce } from "../../src/core/photo/resample";
import { findDisplay } from "../../src/core/readers/display/merging";
import type { Print } from "../../src/core/readers/findings";

const FILE = join(import.meta.dirname, "../../../edge_runtime/seesay/models/display.onnx");
const LIT: Record<string, string> = { "3": "abgcd", "4": "fgbc", "7": "abc", "-": "g", ".": "." };
const SEGMENTS: Record<string, number[]> = {
  ...{ a: [7, 0, 33, 7], g: [7, 36, 33, 43], d: [7, 72, 33, 79], ".": [-12, 72, -5, 79] },
  ...{ f: [0, 6, 7, 37], b: [33, 6, 40, 37], e: [0, 42, 7, 73], c: [33, 42, 40, 73] },
};

function display(text: string): Picture {
  const picture = blank(360, 200);
  picture.data.fill(170);
  let left = 50;
  for (const character of text) {
    for (const [x0, y0, x1, y1] of [...LIT[character]].map((name) => SEGMENTS[name])) {
      for (let y = 60 + y0; y <= 60 + y1; y++)
        picture.data.fill(30, 4 * (360 * y + left + x0), 4 * (360 * y + left + x1 + 1));
    }
    if (character !== ".") left += 57;
  }
  return picture;
}

test("a display is read with its sign and point, upside down too", async () => {
  env.wasm.numThreads = 1;
  const session = await InferenceSession.create(readFileSync(FILE));
  const network: Network = async (strip, width, height) =>
    (await session.run({ x: new Tensor("float32", strip, [1, 1, height, width]) })).columns.data as Float32Array;
  const print: Print = { size: [360, 200], lines: [], cover: 0, coarse_cover: 0, flat: 0, turned: 0 };
  for (const picture of [display("-43.7"), turned(display("-43.7"), 2)]) {
    const photo = new DecodedPhoto({ ...picture, isJpeg: false, reduced: (by) => reduce(picture, by) }, VIEW_SIZE);
    const found = await findDisplay(photo, print, "quick", network);
    expect(found?.shown.map(({ text }) => text)).toEqual(["-43.7"]);
  }
});
