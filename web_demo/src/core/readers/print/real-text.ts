/** A PDF page's real text as print. A port of seesay/readers/print/real_text.py. */

import { boxOf, placeOn, type Run, type TextLayer } from "../../photo/text-layer";
import type { Line, Print, Size } from "../findings";
import { middleOf, widthOf } from "./geometry";

export function realPrint(layer: TextLayer, size: Size): Print {
  return withRealText({ size, lines: [], cover: 0, coarse_cover: 0, flat: 1, turned: 0 }, layer);
}

export function withRealText(print: Print, layer?: TextLayer): Print {
  if (!print.lines || !layer?.lines.length) return print;
  const real = layer.lines.map((run) => ({
    ...{ text: run.text, confidence: run.text.includes("\ufffd") ? 0 : 1, box: boxOf(run) },
    ...{ cause: null, cut: false, crossed_out: false },
  }));
  const isNew = (line: Line) => !layer.lines.some((run) => covers(run, line));
  return { ...print, lines: [...real, ...print.lines.filter(isNew)], pending: print.pending?.filter(isNew) ?? [] };
}

function covers(run: Run, { box }: Line): boolean {
  const [along, below] = placeOn(run, ...middleOf(box));
  const isBeside = Math.abs(along - run.width / 2) >= (run.width + widthOf(box)) / 2 - run.size;
  return !isBeside && -run.size < below && below < run.size / 3;
}
