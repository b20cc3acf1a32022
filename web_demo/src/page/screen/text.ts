import { make } from "../dom";
import { languageRuns } from "../language-runs";
import { type Lang, LANGUAGES } from "../strings";

/** Each run is marked with its language, by which a screen reader picks a voice. */
export const marked = (text: string, lang: Lang) =>
  languageRuns(text, lang).map((run) => make("span", { lang: LANGUAGES[run.lang].tag }, run.text));

/** Pauses are for the ear, and are not shown. With them, the text of the answer is the text of the result. */
export const unshown = (text: string) => make("span", { className: "pause" }, text);
