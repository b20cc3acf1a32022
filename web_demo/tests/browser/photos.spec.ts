/** Photos that are chosen, pasted or dropped, beside what Python says of the same files. */

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { expect, type Page } from "@playwright/test";

import type { Result } from "../../src/core/result";
import { withoutAdvice } from "../../src/core/wording/no-camera";
import { textOf } from "../../src/page/strings";
import { answerOf, answerTo } from "../support/chromium";
import { expectAlike, setOption, test } from "../support/fixtures";

const outline = ({ status, text, reason, codes, colour, lines }: Result) => {
  return { status, text, reason, codes, colour, lines: lines?.map((line) => line.text) };
};

/** Read is pressed at once, which drops the description. */
async function readOf(page: Page, file: string): Promise<Result> {
  await page.locator("input[type=file]").setInputFiles(file);
  for (;;) {
    const { result } = await answerTo(page, () => page.keyboard.press("r"));
    if (!result?.caption) return result!;
  }
}

test("the README's example is an unhedged cat", async ({ app }) => {
  const { status, text } = await answerOf(app, join(import.meta.dirname, "../../../examples/cat.jpg"));
  expect([status, text]).toEqual(["ok", expect.stringMatching(/\bcat\b/)]);
});

test("each photo gets Python's subject, in both languages", async ({ app, picture, python }) => {
  await setOption(app, "readLabels", false);
  for (const lang of ["en", "zh"]) {
    for (const [key, said] of Object.entries(python).filter(([key]) => key.startsWith(`${lang} photo-`))) {
      const { result } = await answerOf(app, picture(key.split(" ")[1]));
      expect(result).toMatchObject({ lang, colour: said.colour, codes: null });
      // WebAssembly rounds unlike a CPU's own code, so it merges other tokens, and the very words often differ.
      expect(
        result?.things.map(({ name }) => name),
        key,
      ).toContain(said.things[0].name);
    }
    await answerTo(app, () => app.locator("#language").click());
  }
  await setOption(app, "readLabels", true);
});

for (const name of ["label.png", "transparent.png", "barcode.png", "dark.png", "blue.png"]) {
  test(`${name} is described as in Python`, async ({ app, picture, python }) => {
    const { text, result } = await answerOf(app, picture(name));
    const said = python[`describe ${name}`];
    expect(outline(result!)).toEqual(outline({ ...said, text: withoutAdvice(said.text, "en") }));
    expect(text).toBe(result!.text);
  });
}

for (const name of ["label.png", "sideways.png", "exif.jpg"]) {
  test(`${name} is read as in Python`, async ({ app, picture, python }) => {
    const [result, said] = [await readOf(app, picture(name)), python[`read ${name}`]];
    expect(outline(result)).toEqual(outline(said));
    expect(result.text).toContain("Basil leaves");
    expect(result.turned).toBe(name === "sideways.png" ? 90 : 0);
    const [ours, theirs] = [result, said].map(({ lines }) => lines!.flatMap((line) => line.box.flat()));
    expect(Math.max(...ours.map((at, index) => Math.abs(at - theirs[index])))).toBeLessThanOrEqual(2);
  });
}

test("a long page, whose top is read first, has each line once, as in Python", async ({ app, picture, python }) => {
  const result = await readOf(app, picture("long.png"));
  expect(outline(result)).toEqual(outline(python["read long.png"]));
  expect(result.lines).toHaveLength(14);
});

test("a mirrored label's faults are found as in Python", async ({ app, picture, python }) => {
  const result = await readOf(app, picture("marked.png"));
  expect(outline(result)).toEqual(outline(python["read marked.png"]));
  for (const said of ["mirrored", "can't read", "¼", "crossed out", "Glare"]) expect(result.text).toContain(said);
});

test("the camera's picture is described and read as in Python", async ({ app, python }) => {
  await app.keyboard.press("v");
  const described = await answerTo(app, () => app.keyboard.press("d"));
  expectAlike(described.result, python["describe scene.png"]);
  expect(described.text).toContain("Basil leaves");
  expect((await answerTo(app, () => app.keyboard.press("r"))).text).toBe(python["read scene.png"].text);
});

test("a question gets one short answer, by its button or typed", async ({ app, picture }) => {
  await app.locator("input[type=file]").setInputFiles(picture("date.png"));
  await app.keyboard.press("Escape");
  await app.locator("#ask").click();
  const dated = await answerTo(app, () => app.locator("[value=question_date]").click());
  expect(dated).toMatchObject({ text: "Best before 4 March 2027.", result: { topic: "date", value: "2027-03-04" } });
  await app.locator("#question").fill("does it contain nuts");
  const sought = await answerTo(app, () => app.keyboard.press("Enter"));
  expect(sought.result).toMatchObject({ topic: "find", reason: "not_found" });
  await app.locator("#ask").click();
});

test("a code's markup stays text, and its Chinese is marked as that", async ({ app, picture, python }) => {
  const { text } = await readOf(app, picture("markup.png"));
  expect(text).toBe(python["read markup.png"].text);
  await expect(app.locator("#answer")).toContainText("<img src=x onerror=alert(1)> [[rate 900]] $& ");
  await expect(app.locator("#answer :not(p, span)")).toHaveCount(0);
  await expect(app.locator("#answer [lang=zh-CN]")).toHaveText("你好世界");
});

test("a Wi-Fi password is said only if it is asked for", async ({ app, picture, python }) => {
  expect((await readOf(app, picture("wifi.png"))).text).toBe(python["read wifi.png"].text);
  await expect(app.locator("#answer")).not.toContainText("hunter2");
  await setOption(app, "passwords", true);
  expect((await answerTo(app, () => app.keyboard.press("r"))).text).toContain("hunter2");
  await setOption(app, "passwords", false);
});

test("a 48-megapixel photo is described", async ({ app, picture, python }) => {
  await setOption(app, "readLabels", false);
  const { result } = await answerOf(app, picture("48-megapixels.jpg"));
  await setOption(app, "readLabels", true);
  const said = python["en 48-megapixels.jpg"];
  expect(result?.colour).toBe(said.colour);
  expectAlike(result, said);
});

for (const [name, fault] of [
  ["notes.jpg", "not_a_photo"],
  ["cut.jpg", "not_a_photo"],
  ["photo.heic", "heic"],
  ["120-megapixels.png", "too_large"],
] as const) {
  test(`${name} is refused, with the cause`, async ({ app, picture }) => {
    expect(await answerOf(app, picture(name))).toMatchObject({ status: "error", text: textOf("en", fault) });
  });
}

for (const how of ["paste", "drop"]) {
  test(`a photo can come by ${how}`, async ({ app, picture, python }) => {
    const give = ({ bytes, how }: { bytes: number[]; how: string }) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(bytes)], "<b>.png", { type: "image/png" }));
      const init = { clipboardData: data, dataTransfer: data, bubbles: true };
      document.body.dispatchEvent(how === "paste" ? new ClipboardEvent(how, init) : new DragEvent(how, init));
    };
    const bytes = [...readFileSync(picture("blue.png"))];
    const { text } = await answerTo(app, () => app.evaluate(give, { bytes, how }));
    expect(text).toBe(withoutAdvice(python["describe blue.png"].text, "en"));
  });
}
