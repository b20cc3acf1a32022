/** What the person has chosen. It is remembered where the browser allows. */

import { CATALOGUE } from "../offline/catalogue";
import { type Lang, LANGUAGES } from "./strings";

const KEY = "seesay-settings";

export interface Settings {
  lang: Lang;
  speak: boolean;
  readLabels: boolean;
  passwords: boolean;
  letterKeys: boolean;
  theme: string;
}

export const OFFERED = CATALOGUE.languages.filter((lang): lang is Lang => lang in LANGUAGES);

function stored(): Partial<Settings> {
  try {
    return { ...(JSON.parse(localStorage.getItem(KEY) ?? "{}") as Partial<Settings>) };
  } catch {
    return {};
  }
}

export function loadSettings(): Settings {
  const chosen = stored();
  const preferred = [chosen.lang, ...navigator.languages.map((tag) => tag.split("-")[0].toLowerCase()), "en"];
  const lang = preferred.find((lang): lang is Lang => OFFERED.includes(lang as Lang)) ?? OFFERED[0];
  // A page can't tell whether a screen reader is running, and two voices at once are worse than none.
  return { speak: false, readLabels: true, passwords: false, letterKeys: true, theme: "auto", ...chosen, lang };
}

/** Only what was chosen is stored, so the language follows the browser's until it is. */
export function saveSettings(change: Partial<Settings>): void {
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...stored(), ...change }));
  } catch {
    // With storage full or forbidden, the choice lasts for this visit.
  }
}
