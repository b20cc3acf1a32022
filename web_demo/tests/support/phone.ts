/** The page on a phone, with a scripted worker. It is pressed by position, so a button that is covered does nothing. */

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { expect, type Locator, type Page } from "@playwright/test";

import type { Result } from "../../src/core/result";
import type { FaultName } from "../../src/faults";
import type { PartName } from "../../src/offline/catalogue";
import { type Key, textOf, type Values } from "../../src/page/strings";
import type { PartState } from "../../src/worker/protocol";
import { PHONE } from "./chromium";
import { ALLOWED, newVisit, test as base, type Visit } from "./fixtures";
import { scriptWorker } from "./scripted-worker";

const CAT = readFileSync(join(import.meta.dirname, "../../../examples/cat.jpg"));

export const en = (key: Key, values?: Values) => textOf("en", key, values);
export const zh = (key: Key, values?: Values) => textOf("zh", key, values);

export class Phone {
  constructor(readonly page: Page) {}

  $(selector: string): Locator {
    return this.page.locator(selector);
  }

  async tap(selector: string): Promise<void> {
    const [x, y] = await this.$(selector).evaluate((button) => {
      button.scrollIntoView({ block: "nearest" });
      const { left, top, width, height } = button.getBoundingClientRect();
      if (!width) throw new Error(`#${button.id} is hidden`);
      return [left + width / 2, top + height / 2];
    });
    await this.page.mouse.click(x, y);
  }

  /** Tap a button that starts a job, and wait until the worker has it. */
  async start(selector: string): Promise<void> {
    const before = await this.page.evaluate(() => script.jobs.length);
    await this.tap(selector);
    await this.page.waitForFunction((before) => script.jobs.length > before, before, { polling: 50 });
  }

  async choose(name: string, mimeType = "image/jpeg"): Promise<void> {
    await this.$("input[type=file]").setInputFiles({
      name,
      mimeType,
      buffer: name.endsWith("jpg") ? CAT : Buffer.of(),
    });
  }

  lastJob() {
    return this.page.evaluate(() => script.jobs.at(-1)!);
  }

  answer(text: string, more: Partial<Result> = {}): Promise<void> {
    return this.page.evaluate((result) => script.answer(result), { text, ...more });
  }

  fail(fault: FaultName): Promise<void> {
    return this.page.evaluate((fault) => script.reply({ type: "fault", id: script.jobs.at(-1)!.id, fault }), fault);
  }

  wait(): Promise<void> {
    return this.page.evaluate(() => script.reply({ type: "waiting", id: script.jobs.at(-1)!.id }));
  }

  part(part: PartName, state: PartState): Promise<void> {
    return this.page.evaluate((reply) => script.reply({ type: "part", ...reply }), { part, state });
  }

  setHidden(hidden: boolean): Promise<void> {
    return this.page.evaluate((hidden) => device.setHidden(hidden), hidden);
  }

  /** Just this is handed to the screen reader, since the last time that this was called. */
  async expectHeard(...texts: string[]): Promise<void> {
    await expect.poll(() => this.page.evaluate(() => device.announced), { intervals: [100] }).toEqual(texts);
    await this.page.evaluate(() => (device.announced = []));
  }

  async expectCameras(open: number): Promise<void> {
    const live = () => device.tracks.filter((track) => track.readyState === "live").length;
    await expect.poll(() => this.page.evaluate(live)).toBe(open);
  }

  clipboard(): Promise<string> {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async setSize(width: number, height: number, textSize = "100%"): Promise<void> {
    await this.page.setViewportSize({ width, height });
    await this.page.evaluate((size) => (document.documentElement.style.fontSize = size), textSize);
  }
}

export async function scriptedVisit(...args: Parameters<typeof newVisit>): Promise<Visit> {
  const visit = await newVisit(...args);
  await visit.page.context().addInitScript(scriptWorker);
  return visit;
}

export const test = base.extend<{ phone: Phone }, { scripted: Visit }>({
  scripted: [
    async ({ browser }, use) => {
      const visit = await scriptedVisit(browser, ALLOWED);
      await use(visit);
      await visit.end();
    },
    { scope: "worker" },
  ],
  phone: async ({ scripted: { page, host } }, use) => {
    await page.setViewportSize(PHONE.viewport);
    await page.goto(host.url);
    await use(new Phone(page));
    // A camera that is left open costs the other tests' time.
    await page.evaluate(() => (localStorage.clear(), device.setHidden(true)));
  },
});
