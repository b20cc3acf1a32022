/** A PDF's real text: runs of letters, joined into lines. A port of seesay/photo/text_layer.py. */

import { DOCUMENTS } from "../rules";

const { text_layer: RULES, pdf: PDF } = DOCUMENTS;
const LOOK_ALIKES = /[\u2e80-\u2fdf\ufb00-\ufb06]/g;
const GARBLED = /[\p{Cc}\ue000-\uf8ff\ufffd]/gu;

const translator = (from: string, to: string) => (text: string) =>
  [...text].map((letter) => to[from.indexOf(letter)] ?? letter).join("");
const raised = translator("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻");
const withSymbols = translator("\uf0b7\uf0a7\uf0a8\uf06f\uf0fe\uf0fd\uf078", "••☐☐☑☒☒");

export interface Run {
  text: string;
  x: number;
  y: number;
  angle: number;
  width: number;
  size: number;
}

export interface TextLayer {
  lines: Run[];
  is_whole: boolean;
}

export const NO_TEXT: TextLayer = { lines: [], is_whole: false };

/** How far along the run's baseline a point is, and how far below it. */
export function placeOn(run: Run, x: number, y: number): [along: number, below: number] {
  const [cos, sin, across, down] = [Math.cos(run.angle), Math.sin(run.angle), x - run.x, y - run.y];
  return [across * cos + down * sin, down * cos - across * sin];
}

export function boxOf({ x, y, angle, width, size }: Run): [number, number][] {
  const [cos, sin, top, bottom] = [Math.cos(angle), Math.sin(angle), -RULES.ascent * size, RULES.descent * size];
  const corner = (a: number, b: number): [number, number] => [
    Math.round(x + a * cos - b * sin),
    Math.round(y + a * sin + b * cos),
  ];
  return [corner(0, top), corner(width, top), corner(width, bottom), corner(0, bottom)];
}

export function textLayer(runs: Run[], pictures: number): TextLayer {
  const lines = linesOf(runs);
  const letters = lines.map((line) => line.text).join("");
  const isGarbled = (letters.match(GARBLED)?.length ?? 0) > PDF.most_garbled * letters.length;
  if (isGarbled || lines.filter((line) => line.text.length === 1).length > PDF.most_lone * lines.length) return NO_TEXT;
  const cleaned = (text: string) =>
    text.replace(LOOK_ALIKES, (one) => one.normalize("NFKC")).replace(GARBLED, "\ufffd");
  return {
    lines: lines.map((line) => ({ ...line, text: cleaned(line.text) })),
    is_whole: letters.length >= PDF.least_letters && pictures <= PDF.most_pictures,
  };
}

function linesOf(runs: Run[]): Run[] {
  const lines: Run[] = [];
  let spaced = false;
  for (const run of runs) {
    const text = withSymbols(run.text).trim().replace(/\s+/g, " ");
    const longer = text && lines.length > 0 && extended(lines.at(-1)!, run, text, spaced || /^\s/.test(run.text));
    if (longer) lines[lines.length - 1] = longer;
    else if (text) lines.push({ ...run, text });
    spaced = /\s$/.test(run.text);
  }
  const key = ({ text, x, y, size }: Run) => String([text, Math.round(x / size), Math.round(y / size)]);
  return [...new Map(lines.map((line) => [key(line), line])).values()];
}

function extended(line: Run, run: Run, text: string, spaced: boolean): Run | null {
  const [[along, below], size] = [placeOn(line, run.x, run.y), Math.max(line.size, run.size)];
  const gap = along - line.width;
  const isOnLine = Math.cos(run.angle - line.angle) > 0.99 && Math.abs(below) < RULES.off_line * size;
  if (!isOnLine || Math.abs(gap) >= size * RULES.cell_gap) return null;
  if (below > RULES.raised * size && run.size > line.size) return null;
  const joint = spaced || gap > RULES.space * size ? " " : "";
  const more = below < -RULES.raised * size && run.size < line.size ? raised(text) : text;
  return { ...line, text: line.text + joint + more, width: Math.max(line.width, along + run.width), size };
}
