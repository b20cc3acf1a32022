/** One browser's life with the page, from a troubled first visit to an update. Each test goes on from the last. */

import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, inflateSync } from "node:zlib";

import { expect, type Page } from "@playwright/test";

import type { Catalogue } from "../../src/offline/catalogue";
import { textOf } from "../../src/page/strings";
import { answerOf, answerTo } from "../support/chromium";
import { expectAlike, isOffline, newVisit, setOption, test, type Visit } from "../support/fixtures";
import { built, DIST, type Host, type Source } from "../support/host";

const { parts } = JSON.parse(readFileSync(join(DIST, "../build/catalogue.json"), "utf8")) as Catalogue;
const fileNamed = (name: string) => [...parts.describing, ...parts.reading].find((file) => file.name.endsWith(name))!;
const [ENCODER, THINGS, RECOGNISER] = ["encode.onnx", "things.json", "recogniser.onnx"].map(fileNamed);

/** A source that treats one file in its own way. */
const except =
  (url: string, source: Source): Source =>
  (path, response) =>
    path === url ? source(path, response) : built(path);

const cutOff: Source = async (path, response) => {
  const body = await built(path);
  response.writeHead(200, { "Content-Length": body.length }).write(body.subarray(0, 1000), () => response.destroy());
  return null;
};

/** The page as a later build would write it, with one changed phrase in its code and one changed file in its bundle. */
async function nextVersion(): Promise<{ source: Source; rulesUrl: string }> {
  const rules = deflateSync(`${String(inflateSync(await built(THINGS.url)))} `);
  const sha256 = createHash("sha256").update(rules).digest("hex");
  const rulesUrl = THINGS.url.replace(THINGS.sha256.slice(0, 16), sha256.slice(0, 16));
  const source: Source = async (path) => {
    if (path === rulesUrl) return rules;
    const body = await built(path.replace("assets2/", "assets/"));
    if (!/\.(js|html)$/.test(path)) return body;
    const text = String(body)
      .replaceAll(`size:${THINGS.size}`, `size:${rules.length}`)
      .replaceAll(THINGS.sha256, sha256)
      .replaceAll(THINGS.url, rulesUrl)
      .replaceAll("too dark", "TOO DARK");
    return Buffer.from(text.replaceAll("assets/", "assets2/").replaceAll('"revision":"', '"revision":"2'));
  };
  return { source, rulesUrl };
}

let visit: Visit;
let page: Page;
let host: Host;

const notice = () => page.locator("#readiness");
const retry = () => page.getByRole("button", { name: "Try again" }).click();
const downloadsOf = (url: string) => host.asked.filter((path) => path === url).length;

test.describe.configure({ mode: "serial" });

test.beforeAll(async ({ browser }) => {
  visit = await newVisit(browser);
  ({ page, host } = visit);
});

test.afterAll(() => visit.end());

test("describing takes at most 85 MB from a host that compresses nothing", () => {
  const sizes = parts.describing.map((file) => statSync(join(DIST, file.url)).size);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(84e6);
});

test("the first download says its size and progress, and that it was cut off", async () => {
  let cut = () => {};
  host.source = except(ENCODER.url, (path, response) => {
    const body = readFileSync(join(DIST, path));
    let sent = 0;
    const trickle = setInterval(() => response.write(body.subarray(sent, (sent += 1000))), 100);
    cut = () => {
      clearInterval(trickle);
      response.destroy();
    };
    return Promise.resolve(null);
  });
  await page.goto(host.url);
  const megabytes = Math.ceil(parts.describing.reduce((sum, file) => sum + file.size, 0) / 1e6);
  await expect(notice()).toContainText(`Downloading ${megabytes} MB to describe`);
  await expect
    .poll(() => page.locator("progress").evaluate((bar: HTMLProgressElement) => bar.value))
    .toBeGreaterThan(0);
  await expect.poll(() => downloadsOf(ENCODER.url)).toBe(1);
  cut();
  await expect(notice()).toHaveText(textOf("en", "download_cut"));
  await expect(isOffline(page)).toHaveCount(0);
});

test("a model file that comes damaged is not used", async ({ picture }) => {
  host.source = except(ENCODER.url, async (path) => (await built(path)).fill("damage", 5000, 5006));
  expect(await answerOf(page, picture("dark.png"))).toMatchObject({
    status: "error",
    text: textOf("en", "damaged_file"),
  });
});

test("with storage full it describes, and does not claim to work offline", async ({ picture }) => {
  const session = await page.context().newCDPSession(page);
  const { origin } = new URL(host.url);
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 2e6 });
  host.source = built;
  // The photo alone sets the rest downloading, the reading files too.
  expect((await answerOf(page, picture("dark.png"))).result?.reason).toBe("dark");
  await expect(notice()).toHaveText(textOf("en", "storage_full"));
  await expect(isOffline(page)).toHaveCount(0);
  await session.send("Storage.overrideQuotaForOrigin", { origin });
});

test("once there is room, it keeps what it has without downloading it again", async () => {
  const before = downloadsOf(ENCODER.url);
  await retry();
  await expect(isOffline(page)).toHaveText(textOf("en", "offline_ready"));
  expect(downloadsOf(ENCODER.url)).toBe(before);
});

test("after eviction it downloads again, and describes before the reading models have come", async ({
  picture,
  python,
}) => {
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  host.source = except(RECOGNISER.url, (path, response) => held.then(() => cutOff(path, response)));
  await page.evaluate(async () => {
    for (const name of await caches.keys()) await caches.delete(name);
    device.setHidden(false);
  });
  await expect(notice()).toContainText("Ready to describe. Downloading");
  await expect(isOffline(page)).toHaveCount(0);
  const { result } = await answerOf(page, picture("photo-0.jpg"));
  expectAlike(result, python["en photo-0.jpg"]);
  expect(result?.lines).toBeNull();

  const read = await answerTo(page, async () => {
    await page.keyboard.press("r");
    await expect(page.locator("#stage")).toHaveText(textOf("en", "waiting"));
    release();
  });
  expect(read).toMatchObject({ status: "error", text: textOf("en", "download_cut") });
  await expect(isOffline(page)).toHaveCount(0);
  host.source = built;
  expect((await answerTo(page, retry)).result?.lines).not.toBeNull();
  await expect(isOffline(page)).toHaveCount(1);
});

test("with the server stopped, it reloads with its settings, describes, and reads", async ({ picture, python }) => {
  await page.locator("#language").click();
  await host.stop();
  await page.reload();
  await expect(isOffline(page)).toHaveCount(1);
  await expect(page.locator("html")).toHaveAttribute("lang", "zh-CN");
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  expectAlike((await answerOf(page, picture("photo-0.jpg"))).result, python["zh photo-0.jpg"]);
  const { text, result } = await answerOf(page, picture("label.png"));
  expect(text).toBe(python["describe zh label.png"].text);
  expect(result?.lines?.[0].text).toBe("Basil leaves");
  expect(result?.codes).toEqual([{ format: "QR Code", text: "https://example.org/basil?from=jar" }]);
  await page.locator("#language").click();
});

test("a file that is damaged in storage is told of, and fetched again", async () => {
  await page.evaluate(async (url) => {
    const name = (await caches.keys()).find((name) => name.startsWith("seesay-files"))!;
    await (await caches.open(name)).put(url, new Response("{}"));
  }, THINGS.url);
  await page.reload();
  await expect(notice()).toHaveText(textOf("en", "download_cut"));
  await expect(isOffline(page)).toHaveCount(0);
  await host.start();
  await retry();
  await expect(isOffline(page)).toHaveCount(1);
});

test("an update that is cut off leaves the old version, and a whole one replaces it", async ({ picture }) => {
  const { source, rulesUrl } = await nextVersion();
  const update = () =>
    page.evaluate(async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      const worker = registration.installing;
      if (worker) await new Promise((resolve) => (worker.onstatechange = resolve));
      return Boolean(registration.waiting);
    });
  const sayDark = async () => (await answerOf(page, picture("dark.png"))).text;
  await setOption(page, "readLabels", false);

  host.source = (path, response) => (path === rulesUrl ? cutOff(THINGS.url, response) : source(path, response));
  expect(await update()).toBe(false);
  await host.stop();
  await page.reload();
  expect(await sayDark()).toContain("too dark");

  host.source = source;
  await host.start();
  expect(await update()).toBe(true);
  await host.stop();
  await page.reload({ waitUntil: "commit" });
  await page.locator("script[src*=assets2]").waitFor({ state: "attached" });
  await expect(isOffline(page)).toHaveCount(1);
  expect(await sayDark()).toContain("TOO DARK");
  expect(await page.evaluate((url) => caches.match(url).then(Boolean), THINGS.url)).toBe(false);
});
