/** Starting the system's Chromium, and asking the page about a photo. */

import { execFileSync } from "node:child_process";

import { chromium } from "@playwright/test";

/** @typedef {import("../../src/core/result").Result | null} Detail */

export const PHONE = { viewport: { width: 390, height: 844 }, locale: "en-US" };

/** @param {string} [film] A .y4m file that the camera shows. */
export function launch(film) {
  const camera = film ? ["--use-fake-device-for-media-stream", `--use-file-for-fake-video-capture=${film}`] : [];
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", ...camera] });
}

/**
 * Do something that asks the page, and wait for the answer. `result` is null after an error.
 * @param {import("@playwright/test").Page} page
 * @param {() => Promise<unknown>} ask
 */
export async function answerTo(page, ask) {
  const next = await page.evaluateHandle(() => {
    const answer = /** @type {HTMLElement} */ (document.getElementById("answer"));
    /** @type {Detail} */
    let result = null;
    const done = new AbortController();
    /** @param {Event} event */
    const keep = (event) => (result = /** @type {CustomEvent<Detail>} */ (event).detail);
    addEventListener("seesay-result", keep, { signal: done.signal });
    /** @type {Promise<{text: string, status: string, result: Detail}>} */
    const finished = new Promise((resolve) => {
      new MutationObserver((_, observer) => {
        if (!answer.dataset.status) return;
        observer.disconnect();
        done.abort();
        resolve({ text: answer.textContent, status: answer.dataset.status, result });
      }).observe(answer, { attributeFilter: ["data-status"] });
    });
    return { finished };
  });
  await ask();
  return next.evaluate(({ finished }) => finished).finally(() => next.dispose());
}

/**
 * @param {import("@playwright/test").Page} page
 * @param {string} file
 */
export const answerOf = (page, file) =>
  answerTo(page, () => page.locator("input[type=file]").first().setInputFiles(file));
