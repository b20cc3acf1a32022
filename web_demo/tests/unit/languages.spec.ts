import { expect, test } from "@playwright/test";

import { understand } from "../../src/core/wording/answers/questions";
import { languageRuns } from "../../src/page/language-runs";
import { type Lang, LANGUAGES } from "../../src/page/strings";

const runsOf = (text: string, lang: Lang) => languageRuns(text, lang).map((run) => `${run.lang}|${run.text}`);

test("Chinese print in an English answer is given to the Chinese voice, with its numbers whole", () => {
  expect(runsOf("It says: 每次2.5毫克，饭后服用; 0.5克.", "en")).toEqual([
    "en|It says: ",
    "zh|每次2.5毫克，饭后服用",
    "en|; ",
    "zh|0.5克",
    "en|.",
  ]);
});

for (const print of ["-18度", "<5克", ".5毫克", "¥1,200元", "2-3片", "1/2片"]) {
  test(`${print} goes to one voice, with its sign`, () => {
    expect(runsOf(`It says: ${print}`, "en")).toEqual(["en|It says: ", `zh|${print}`]);
  });
}

test("English print in a Chinese answer is given to the English voice, but a lone unit is not", () => {
  expect(runsOf("上面写着：Basil leaves；5 mg。", "zh")).toEqual(["zh|上面写着：", "en|Basil leaves", "zh|；5 mg。"]);
});

test("each topic's button asks a question that is taken for that topic, in both languages", () => {
  const questions = Object.values(LANGUAGES).flatMap(({ strings }) =>
    Object.entries(strings).filter(([key]) => key.startsWith("question_")),
  );
  expect(questions).toHaveLength(12);
  for (const [key, question] of questions) expect(`question_${understand(question).topic}`, question).toBe(key);
});

test("every string has the same slots in both languages, and is in Chinese there", () => {
  const slotsOf = (text: string) => text.match(/\{\w+\}/g)?.sort();
  const chinese: Record<string, string> = LANGUAGES.zh.strings;
  for (const [key, english] of Object.entries(LANGUAGES.en.strings)) {
    expect(slotsOf(chinese[key]), key).toEqual(slotsOf(english));
    expect(chinese[key], key).not.toBe(english);
  }
});
