/** What the readers found, as plain data. seesay/readers/findings.py says what each field means. */

import type { Box } from "./print/geometry";

export interface Mention {
  thing: number;
  role: string;
  present: boolean;
  key: string;
}

export interface Scene {
  caption: string;
  confidence: number;
  doubtful: boolean;
  is_page: boolean;
  withheld: boolean;
  mentions: Mention[];
  turned: number;
}

export interface Name {
  thing: number;
  name: string;
  said: string;
  role: string;
  confidence: number;
  sure: boolean;
  key: string;
}

export interface Things {
  candidates: Name[];
  lineage: Name[];
  close_up: boolean;
}

/** The narrowest name that needs no hedge. */
export const sureName = (things: Things) => things.lineage.find((name) => name.sure);

export interface Colour {
  name: string;
  share: number;
  second: string | null;
}

/** Whether it may be only the colour of the light. */
export const isLamplit = (colour: Colour): boolean => colour.name.startsWith("lamplit_");

export interface Line {
  text: string;
  confidence: number;
  box: Box;
  cause?: "script" | "glare" | null;
  cut?: boolean;
  crossed_out?: boolean;
  page?: number;
}

export interface Code {
  format: string;
  text: string;
}

export interface Codes {
  found: Code[];
  cover: number;
  coarse_cover: number;
}

export type Size = [width: number, height: number];

export interface Print {
  size: Size;
  lines: Line[] | null;
  cover: number;
  coarse_cover: number;
  flat: number;
  turned: number;
  mirrored?: boolean;
  pending?: Line[];
}

export interface Shown {
  text: string;
  line: Line;
}

export interface Display {
  shown: Shown[];
  replaced: Line[];
}

/** A field is named after its reader, and is null if that did not run. */
export interface Findings {
  scene: Scene | null;
  quality: string | null;
  things: Things | null;
  colour: Colour | null;
  print: Print | null;
  display: Display | null;
  codes: Codes | null;
  sheet: string[] | null;
  pages: { count: number; read: number[] } | null;
  /** The word that each reader with no field of its own gave. */
  remarks: Record<string, string>;
}

export const NO_FINDINGS: Findings = {
  scene: null,
  quality: null,
  things: null,
  colour: null,
  print: null,
  display: null,
  codes: null,
  sheet: null,
  pages: null,
  remarks: {},
};

export const linesOf = (findings: Findings) => findings.print?.lines ?? [];

export function withFound(findings: Findings, reader: string, found: unknown): Findings {
  if (reader === "display" && found && findings.print) {
    const display = found as Display;
    const kept = linesOf(findings).filter((line) => !display.replaced.includes(line));
    const print = { ...findings.print, lines: [...kept, ...display.shown.map(({ line }) => line)] };
    return { ...findings, display, print };
  }
  if (reader in NO_FINDINGS) return { ...findings, [reader]: found };
  return typeof found === "string" ? { ...findings, remarks: { ...findings.remarks, [reader]: found } } : findings;
}
