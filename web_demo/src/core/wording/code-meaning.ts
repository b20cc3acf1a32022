/** What the text of a barcode or a QR code means, as plain data. A port of seesay/wording/code_meaning.py. */

import type { Code } from "../readers/findings";
import { rewrite, type Rewrites, whole } from "../rewriting";
import { CODES } from "../rules";
import { follow } from "./links";

/** A code, or a part of one. Its `fields` are in the order that they are said. */
export interface Meaning {
  kind: string;
  fields: Record<string, string>;
}

interface Format {
  kind: string;
  match: string;
  field?: string;
  keys?: string[][];
  rewrites?: Rewrites;
  percent?: boolean;
  inline?: boolean;
}

const FORMATS: Format[] = CODES.formats;
const UNSEEN = new RegExp(CODES.unseen, "g");

/** Its parts, in order. Most codes have one. */
export function meaningsOf(code: Code): Meaning[] {
  const text = code.text.replace(/\0+$/, "");
  const rare = text.match(new RegExp(CODES.rare, "g"))?.length ?? 0;
  if (new RegExp(CODES.control).test(text) && rare > CODES.rare_share * text.length) {
    return [{ kind: "binary", fields: {} }];
  }
  return split(text.replaceAll("\r\n", "\n").replace(UNSEEN, " ").trim(), FORMATS);
}

/** The parts of a field's value, which may hold a link or a secret. */
export const meaningsWithin = (value: string) =>
  split(
    value,
    FORMATS.filter((format) => format.inline),
  );

/** The web links that a person may be offered, which a suspicious one is not. */
export function linksOf(code: Code): { url: string; host: string }[] {
  const links = withInner(code).filter(({ kind, fields }) => kind === "link" && fields.url.startsWith("http"));
  return links.map(({ fields: { url, host } }) => ({ url, host }));
}

export const hasPassword = (code: Code) => withInner(code).some(({ fields }) => "password" in fields);

function withInner(code: Code): Meaning[] {
  const inner = ({ fields }: Meaning) => [fields.address, fields.note].flatMap((value) => meaningsWithin(value ?? ""));
  return meaningsOf(code).flatMap((meaning) => [meaning, ...inner(meaning)]);
}

/** The first format takes what it matches, and leaves the rest to the others. */
function split(text: string, formats: Format[]): Meaning[] {
  if (!text) return [];
  if (!formats.length) return [{ kind: "text", fields: { text: oneLine(text) } }];
  const [format, ...others] = formats;
  const meanings: Meaning[] = [];
  let done = 0;
  for (const found of text.matchAll(new RegExp(whole(format.match, CODES.parts), "gi"))) {
    meanings.push(...split(text.slice(done, found.index), others), parse(found[0], format));
    done = found.index + found[0].length;
  }
  return [...meanings, ...split(text.slice(done), others)];
}

function parse(text: string, format: Format): Meaning {
  const [kind, fields] = format.kind === "link" ? follow(text) : [format.kind, {} as Meaning["fields"]];
  for (const [name, key] of format.keys ?? []) {
    const value = [...new Set(values(text, format, name, key))].join(", ");
    if (!value) continue;
    const checked = CODES.gs1_dates.includes(name) ? gs1Date(value) : value;
    fields[checked ? name : "bad_date"] ??= checked ?? value;
  }
  return { kind, fields };
}

function values(text: string, { field = "{}", rewrites = [], percent }: Format, name: string, key: string): string[] {
  const pattern = new RegExp(
    field.replace("{}", () => key),
    "gi",
  );
  const found = [...text.matchAll(pattern)].map(([, escaped]) => {
    const value = rewrite(escaped, rewrites, CODES.parts);
    // To undo the escapes in an address could change its host.
    return oneLine(percent && name !== "address" ? unquote(value) : value).trim();
  });
  return found.filter(Boolean);
}

/** decodeURIComponent would refuse a whole value for one bare %. */
function unquote(value: string): string {
  const bytesOf = (run: string) => Uint8Array.from(run.slice(1).split("%"), (hex) => parseInt(hex, 16));
  return value.replace(/(?:%[0-9a-f]{2})+/gi, (run) => new TextDecoder().decode(bytesOf(run)));
}

/** From YYMMDD, in which a day of 00 means none. */
function gs1Date(digits: string): string | null {
  const [, year, month, day] = /^([0-9]{2})(0[1-9]|1[0-2])([0-9]{2})$/.exec(digits) ?? [];
  if (!year || Number(day) > new Date(2000 + Number(year), Number(month), 0).getDate()) return null;
  return `20${year}-${month}-${day}`.replace(/-00$/, "");
}

const oneLine = (text: string) => text.replaceAll("\n", " ").replace(UNSEEN, " ");
