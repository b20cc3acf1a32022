/** PDFs, TIFFs and forms, beside what Python reads in the same files. */

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { expect } from "@playwright/test";

import type { Result } from "../../src/core/result";
import { textOf } from "../../src/page/strings";
import { answerOf, answerTo } from "../support/chromium";
import { test } from "../support/fixtures";
import { runPython } from "../support/python";

test.beforeAll(({ picture }) => {
  const script = join(import.meta.dirname, "../support/documents.py");
  runPython(script, picture(""));
});

const EXPECTED = {
  "text.pdf": "Amount due, 12.27",
  "fax.tif": "Page 2. Due 469",
  "scan.pdf": "Page 2. Due 469",
  "form.png": "Peanuts: ticked",
};

for (const [name, words] of Object.entries(EXPECTED)) {
  test(`all of ${name} is read as in Python`, async ({ app, picture }) => {
    const python = (JSON.parse(readFileSync(picture("documents.json"), "utf8")) as Record<string, Result>)[name];
    const chosen = await answerOf(app, picture(name));
    // A document is read as soon as it is chosen.
    const { text, result } = name.endsWith(".png") ? await answerTo(app, () => app.locator("#read").click()) : chosen;
    expect(text).toBe(python.text);
    expect(result).toMatchObject({ status: "ok", text: python.text, blocks: python.blocks });
    expect(result!.text).toContain(words);
  });
}

for (const [name, fault] of [
  ["locked.pdf", "pdf_locked"],
  ["cut.pdf", "document_damaged"],
] as const) {
  test(`${name} gets its cause`, async ({ app, picture }) => {
    expect((await answerOf(app, picture(name))).text).toBe(textOf("en", fault));
  });
}
