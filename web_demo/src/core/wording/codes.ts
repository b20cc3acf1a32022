/** What is said of a barcode or a QR code. A port of seesay/wording/codes.py. */

import type { Code } from "../readers/findings";
import { CODES } from "../rules";
import { type Meaning, meaningsOf, meaningsWithin } from "./code-meaning";
import { fill, finished, PHRASES, sayDate } from "./phrases";

const VERBATIM = ["network", "password"];

/** Links are cut to their hosts, and a Wi-Fi code's password is left out unless it is asked for. */
export function sayCode(code: Code, lang: string, passwords = false): string {
  const phrase = PHRASES[lang][code.format.includes("QR") ? "code_qr" : "code_bar"];
  return finished(fill(phrase, sayAll(meaningsOf(code), lang, passwords)), lang);
}

function sayAll(meanings: Meaning[], lang: string, passwords: boolean): string {
  let said = "";
  for (const part of meanings.map((meaning) => say(meaning, lang, passwords))) {
    // Text may touch a link, and must not be heard as more of its host.
    said += (/[\p{L}\p{N}]$/u.test(said) && /^[\p{L}\p{N}]/u.test(part) ? PHRASES[lang].code_pause : "") + part;
  }
  return said;
}

/** A kind's phrase takes its first field, if it has a slot. If not, each field follows in a phrase of its own. */
function say({ kind, fields }: Meaning, lang: string, passwords: boolean): string {
  if (kind === "text") return fields.text;
  let said = PHRASES[lang][`code_${kind}`];
  if (said.includes("{}")) return fill(said, Object.values(fields)[0]);
  for (const [name, value] of Object.entries(fields)) {
    if ((name !== "password" || passwords) && (name !== "currency" || "amount" in fields)) {
      said += fill(PHRASES[lang][`field_${name}`], sayValue(name, value, lang, passwords));
    }
  }
  return said;
}

function sayValue(name: string, value: string, lang: string, passwords: boolean): string {
  if (CODES.gs1_dates.includes(name)) return sayDate(value, lang);
  if (name === "currency" && `currency_${value}` in PHRASES[lang]) return PHRASES[lang][`currency_${value}`];
  return VERBATIM.includes(name) ? value : sayAll(meaningsWithin(value), lang, passwords);
}
