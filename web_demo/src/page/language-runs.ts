import type { Lang } from "./strings";

export interface Run {
  lang: Lang;
  text: string;
}

// A number goes with its signs and its range, or one voice would drop the minus that the other needs.
// One Latin word, such as a unit or a brand, is left to the Chinese voice.
const FOREIGN: Record<Lang, { lang: Lang; pattern: RegExp }> = {
  en: {
    lang: "zh",
    pattern:
      /((?:[-−<>≤≥±¥￥$.]{0,3}\d[\d.,:/%℃°~～–−-]{0,20})?\p{sc=Han}(?:[\p{sc=Han}\d.，。、：；（）]*\p{sc=Han})?)/u,
  },
  zh: { lang: "en", pattern: /(\b[A-Za-z]{2,}(?:[ ',-]+[A-Za-z]+)+)/ },
};

/** Print may be in the other language, which needs the other voice. The runs join to make `text` again. */
export function languageRuns(text: string, lang: Lang): Run[] {
  const foreign = FOREIGN[lang];
  const runs = text
    .split(foreign.pattern)
    .map((part, index) => ({ lang: index % 2 ? foreign.lang : lang, text: part }));
  return runs.filter((run) => run.text);
}
