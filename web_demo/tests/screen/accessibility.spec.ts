/** Low vision, screen readers, voices and the keyboard. */

import { expect } from "@playwright/test";

import { violations } from "../support/axe";
import { en, type Phone, test } from "../support/phone";

const DOWNLOADING = { is: "downloading", done: 2e6, total: 44e6 } as const;
const LINK = { codes: [{ format: "QR Code", text: "https://a-very-long-name-for-a-host.example.org/basil" }] };

const spoken = (phone: Phone) => phone.page.evaluate(() => device.spoken.splice(0));

/** As much as can be on the screen at once. */
async function crowd(phone: Phone): Promise<void> {
  await phone.part("describing", DOWNLOADING);
  await phone.choose("cat.jpg");
  await phone.answer("A jar of basil.", LINK);
  await phone.tap("#ask");
  await phone.tap("#copy");
  await phone.tap("summary");
}

test("axe finds nothing in either language or theme", async ({ phone }) => {
  expect(await violations(phone.page)).toEqual([]);
  await crowd(phone);
  expect(await violations(phone.page)).toEqual([]);
  await phone.$("select").selectOption("dark");
  await phone.tap("#language");
  await phone.answer("一罐罗勒。", LINK);
  expect(await violations(phone.page)).toEqual([]);
});

test("nothing is lost at 320 pixels wide with text at 200%", async ({ phone }) => {
  await phone.setSize(320, 568, "200%");
  await crowd(phone);
  const lost = await phone.$("html, #picture, button, main p, label, a, select").evaluateAll((parts) =>
    parts.flatMap((part) => {
      const { left, right } = part.getBoundingClientRect();
      const spills = part.scrollWidth > part.clientWidth + 1 || left < 0 || right > innerWidth;
      return spills && !part.closest(".unseen") ? [`${part.tagName}#${part.id}`] : [];
    }),
  );
  expect(lost).toEqual([]);
});

test("with text at 200%, the download, the answer and a notice each come into view", async ({ phone }) => {
  await phone.setSize(320, 568, "200%");
  await phone.part("describing", DOWNLOADING);
  await expect(phone.$("#readiness")).toBeInViewport({ ratio: 0.99 });
  await phone.start("#describe");
  await phone.wait();
  await expect(phone.$("#stage")).toBeInViewport({ ratio: 0.9 });
  await phone.answer("A cat is lying on a red sofa.");
  await expect(phone.$("#answer")).toBeInViewport({ ratio: 0.99 });
  await phone.tap("#copy");
  await expect(phone.$("#notice")).toBeInViewport({ ratio: 0.99 });
});

test("no button covers the photo, and none moves when the download ends", async ({ phone }) => {
  await phone.part("describing", DOWNLOADING);
  const before = await phone.$("#describe").boundingBox();
  await phone.part("describing", { is: "kept" });
  expect(await phone.$("#describe").boundingBox()).toEqual(before);
  const picture = (await phone.$("#picture").boundingBox())!;
  expect(picture.y + picture.height).toBeLessThan(before!.y);
});

test("the answer goes to the screen reader or to a voice on the device, never to both", async ({ phone }) => {
  const text = "It says: <img src=x onerror=alert(1)> [[rate 900]] 你好世界.";
  await phone.choose("cat.jpg");
  await phone.answer("A cat.");
  await phone.expectHeard("A cat.");
  expect(await spoken(phone)).toEqual([]);

  await phone.tap("#speak");
  expect(await spoken(phone)).toEqual([{ text: en("voice_on"), voice: "English" }]);
  const cancels = await phone.page.evaluate(() => device.cancels);
  await phone.start("#read");
  expect(await phone.page.evaluate(() => device.cancels)).toBe(cancels + 1);
  await phone.answer(text);
  const said = await spoken(phone);
  expect(said.map(({ voice }) => voice)).toEqual(["English", "Mandarin", "English"]);
  expect(said[0].text).not.toMatch(/<|>|\[\[/);
  await expect(phone.$("#answer")).toHaveText(text);
  await expect(phone.$("#answer :not(p, span)")).toHaveCount(0);
  await phone.tap("#speak");
  await phone.expectHeard(en("voice_off"));
});

test("the voice is given signs in words", async ({ phone }) => {
  await phone.tap("#speak");
  await phone.choose("cat.jpg");
  await phone.answer("Keep at -18℃.");
  expect((await spoken(phone)).at(-1)?.text).toMatch(/minus 18 degrees/);
});

for (const error of ["synthesis-failed", "never starts"]) {
  test(`with a voice that fails (${error}), the screen reader gets the answer`, async ({ phone }) => {
    await phone.choose("cat.jpg");
    await phone.answer("A cat.");
    await phone.expectHeard("A cat.");
    await phone.page.evaluate((error) => (device.voiceError = error), error);
    await phone.tap("#speak");
    await phone.expectHeard(en("voice_failed"), "A cat.");
  });
}

test("Chinese on an English phone is given the focus, where a screen reader heeds its language", async ({ phone }) => {
  await phone.choose("cat.jpg");
  await phone.answer("It says: 你好世界.");
  await expect(phone.$("#answer :focus [lang=zh-CN]")).toHaveText("你好世界");
  await phone.start("#read");
  await phone.answer("It says: hello.");
  await phone.expectHeard("It says: hello.");
});

test("the keyboard alone describes, reads, repeats, copies and chooses", async ({ phone }) => {
  const { keyboard } = phone.page;
  const kinds = () => phone.page.evaluate(() => script.jobs.map(({ kind }) => kind));
  // Playwright takes a moment to begin catching the chooser, and misses one that opens at once.
  const chooser = phone.page.waitForEvent("filechooser");
  for (const key of ["Tab", "Tab", "Tab", "Enter"]) await keyboard.press(key);
  await expect.poll(kinds).toEqual(["describe"]);
  await keyboard.press("Alt+Shift+R");
  await expect.poll(kinds).toEqual(["describe", "read"]);
  await phone.answer("Basil.");
  await phone.expectHeard("Basil.");
  await keyboard.press("a");
  await phone.expectHeard("Basil.");
  await keyboard.press("c");
  await phone.expectHeard(en("copied"));
  expect(await phone.clipboard()).toBe("Basil.");
  await keyboard.press("p");
  await chooser;
});

test("letters alone can be turned off as keys", async ({ phone }) => {
  await phone.tap("summary");
  await phone.tap("[name=letterKeys]");
  await phone.page.keyboard.press("c");
  await expect(phone.$("#notice")).toBeEmpty();
  await phone.page.keyboard.press("Alt+Shift+C");
  await expect(phone.$("#notice")).toHaveText(en("nothing_yet"));
});
