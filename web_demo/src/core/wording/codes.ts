/** What is said of a barcode or a QR code. A port of seesay/wording/codes.py. */

import type { Code } from "../readers/findings";
import { CODES } from "../rules";
import { fill, finished, type Phrases, PHRASES } from "./phrases";

const UNSEEN = new RegExp(CODES.unseen, "g");
const LINK = new RegExp(CODES.link, "gi");
const WIFI = /^WIFI:/i;
const WIFI_FIELD = new RegExp(CODES.wifi_field, "g");

/** Links are cut to their hosts, and a Wi-Fi code's password is left out unless it is asked for. */
export function sayCode(code: Code, lang: string, passwords = false): string {
  const phrases = PHRASES[lang];
  const text = code.text.replace(UNSEEN, " ").trim();
  const said = WIFI.test(text)
    ? sayWifi(text.replace(WIFI, ""), phrases, passwords)
    : text.replace(LINK, (_, host: string) => fill(phrases.code_link, host));
  return finished(fill(code.format.includes("QR") ? phrases.code_qr : phrases.code_bar, said), lang);
}

function sayWifi(text: string, phrases: Phrases, passwords: boolean): string {
  const fields = new Map<string, string>();
  for (const [, field] of text.matchAll(WIFI_FIELD)) {
    const [key, ...value] = field.split(":");
    fields.set(key.trim().toUpperCase(), value.join(":").replace(/\\(.)/g, "$1"));
  }
  const password = passwords && fields.get("P");
  return fill(phrases.code_wifi, fields.get("S") ?? "") + (password ? fill(phrases.code_password, password) : "");
}
