import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { type Browser, type BrowserContextOptions, expect, type Page, test as base } from "@playwright/test";

import type { Result } from "../../src/core/result";
import { launch, PHONE } from "./chromium";
import { standIn } from "./device";
import { Host } from "./host";
import { runPython } from "./python";

export interface Visit {
  page: Page;
  host: Host;
  /** Checks that nothing was asked of another host, and that no script failed. */
  end(): Promise<void>;
}

interface Shared {
  /** Gives a picture's path. reference.py draws them. */
  picture: (name: string) => string;
  python: Record<string, Result>;
  /** A page that is ready to work offline. Tests share it, and put back what they change. */
  app: Page;
}

export const ALLOWED = { permissions: ["camera", "clipboard-read", "clipboard-write"] };

export const isOffline = (page: Page) => page.locator("[data-offline=ready]");

/** A browser that has never seen the page, and a host of its own. It has not gone there yet. */
export async function newVisit(browser: Browser, options: BrowserContextOptions = {}): Promise<Visit> {
  const host = await new Host().start();
  const context = await browser.newContext({ ...PHONE, ...options });
  const wrongs: string[] = [];
  context.on(
    "request",
    (request) =>
      /^(blob|data):/.test(request.url()) || request.url().startsWith(host.url) || wrongs.push(request.url()),
  );
  context.on("weberror", (error) => wrongs.push(String(error.error())));
  context.on("console", (message) => message.text().includes("Content Security Policy") && wrongs.push(message.text()));
  await context.addInitScript(standIn);
  const end = async () => {
    await context.close();
    await host.stop();
    expect(wrongs).toEqual([]);
  };
  return { page: await context.newPage(), host, end };
}

/** For a picture that is not quite Python's, such as a camera's: both captions must name something in common. */
export function expectAlike(ours: Result | null, theirs: Result): void {
  const named = ({ caption }: Result) =>
    caption?.match(/\b(?!the\b|and\b|with\b)[a-z]{3,}|(?![一个只的在上有着])\p{sc=Han}/gu) ?? [];
  const shared = named(theirs).filter((word) => ours && named(ours).some((other) => other === word));
  expect(shared, `${ours?.caption} / ${theirs.caption}`).not.toEqual([]);
}

/** Set one of the page's checkboxes. */
export async function setOption(page: Page, name: string, on: boolean): Promise<void> {
  await page.locator(`[name=${name}]`).evaluate((box: HTMLInputElement, on) => box.checked === on || box.click(), on);
}

function reference(job: "draw" | "say", folder: string): void {
  const script = join(import.meta.dirname, "reference.py");
  runPython(script, job, folder);
}

export const test = base.extend<object, Shared>({
  picture: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const folder = mkdtempSync(join(tmpdir(), "seesay-web-"));
      reference("draw", folder);
      await use((name) => join(folder, name));
      rmSync(folder, { recursive: true });
    },
    { scope: "worker", timeout: 300_000 },
  ],
  python: [
    ({ picture }, use) => {
      reference("say", picture(""));
      return use(JSON.parse(readFileSync(picture("said.json"), "utf8")) as Shared["python"]);
    },
    { scope: "worker", timeout: 600_000 },
  ],
  browser: [
    async ({ picture }, use) => {
      const browser = await launch(picture("camera.y4m"));
      await use(browser);
      await browser.close();
    },
    { scope: "worker" },
  ],
  app: [
    async ({ browser }, use) => {
      const visit = await newVisit(browser, ALLOWED);
      await visit.page.goto(visit.host.url);
      await isOffline(visit.page).waitFor({ timeout: 0 });
      await use(visit.page);
      await visit.end();
    },
    { scope: "worker", timeout: 300_000 },
  ],
});
