/** Questions, by button and by typing. */

import { expect } from "@playwright/test";

import { violations } from "../support/axe";
import { en, test, zh } from "../support/phone";

test("a topic takes a new picture at each press, until the picture is kept", async ({ phone }) => {
  await phone.tap("#ask");
  await expect(phone.$("#topics button").first()).toBeFocused();
  const ask = async (topic: string) => {
    await phone.start(`[value=question_${topic}]`);
    await phone.answer("An answer.");
    await phone.expectHeard("An answer.");
    return (await phone.lastJob()) as { photo?: number };
  };
  const [first, second] = [await ask("date"), await ask("total")];
  expect(first).toMatchObject({ kind: "ask", question: en("question_date"), name: "frame", aim: true });
  expect(second.photo).not.toBe(first.photo);
  await phone.tap("#keep");
  await phone.expectHeard(en("photo_kept"));
  expect((await ask("colour")).photo).toBe(second.photo);
  await expect(phone.$("#asked")).toHaveText(en("question_colour"));
  expect(await violations(phone.page)).toEqual([]);

  await phone.start("#language");
  expect(await phone.lastJob()).toMatchObject({ question: zh("question_colour"), lang: "zh", photo: second.photo });
});

test("a typed question stays text, and its letters press no button", async ({ phone }) => {
  const question = "does it <b>contain</b> nuts";
  await phone.choose("cat.jpg");
  await phone.page.keyboard.press("q");
  await phone.tap("#send");
  await phone.expectHeard(en("no_question"));
  await phone.tap("#question");
  await phone.page.keyboard.type(question);
  await phone.page.keyboard.press("Enter");
  const jobs = await phone.page.evaluate(() => script.jobs);
  expect(jobs).toMatchObject([{ kind: "describe" }, { kind: "ask", question, name: "cat.jpg", aim: false }]);
  await expect(phone.$("#asked")).toHaveText(question);
});

test("the torch stays off when the question is whether the light is on", async ({ phone }) => {
  await phone.page.evaluate(() => (device.torch = []));
  await phone.tap("#ask");
  await phone.start("[value=question_light]");
  await phone.answer("It is dark.", { topic: "light", reason: "dark" });
  await phone.expectHeard("It is dark.");
  expect(await phone.page.evaluate(() => device.torch)).toEqual([]);
});
