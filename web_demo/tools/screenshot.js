/** Remakes docs/web.png from the built page, at a phone's size: its real answers, in both themes and languages. */

import { readFile } from "node:fs/promises";
import { join } from "node:path";

import { answerTo, launch, PHONE } from "../tests/support/chromium.js";
import { Host } from "../tests/support/host.js";

const ROOT = join(import.meta.dirname, "../..");
const CAT = `<img src="data:image/jpeg;base64,${await readFile(join(ROOT, "examples/cat.jpg"), "base64")}" width="640">`;
const JAR = `<div style="background: #cfe3b4; height: 100vh; text-align: center; align-content: center">
  <h1 style="font-size: 80px; margin: 0">Basil pesto</h1><p>190 g</p><p>BEST BEFORE 04 MAR 2027</p></div>`;
const BILL = `<h2 style="margin: 0; padding: 36px 60px 20px">水费账单</h2><table style="margin: 0 60px; width: 520px; line-height: 2">
  <tr><td>项目<td>用量<td>金额<tr><td>水费<td>12<td>31.20<tr><td>污水费<td>12<td>14.81<tr><td>合计<td><td>46.01</table>`;
const SHOTS = /** @type {const} */ ([
  { colorScheme: "dark", scene: CAT, before: [], press: "#describe" },
  { colorScheme: "light", scene: JAR, before: ["#ask"], press: "[value=question_date]" },
  { colorScheme: "dark", scene: BILL, before: ["#ask"], press: "#read", lang: "zh" },
]);

const [host, browser] = [await new Host().start(), await launch()];
const sheet = await browser.newPage({ viewport: { width: 640, height: 440 } });
const page = await browser.newPage({ ...PHONE, deviceScaleFactor: 2 });
page.setDefaultTimeout(300_000);
await page.goto(host.url);
await page.locator("[data-offline=ready]").waitFor();

const images = [];
for (const shot of SHOTS) {
  await sheet.setContent(`<body style="margin: 0; font: 32px sans-serif; overflow: hidden">${shot.scene}`);
  const photo = { name: "photo.jpg", mimeType: "image/jpeg", buffer: await sheet.screenshot({ type: "jpeg" }) };
  await page.emulateMedia({ colorScheme: shot.colorScheme });
  await page.locator("input[type=file]").setInputFiles(photo);
  await page.keyboard.press("Escape");
  for (const button of [...shot.before, ...("lang" in shot ? ["#language"] : [])]) await page.locator(button).click();
  await answerTo(page, () => page.locator(shot.press).click());
  await page.locator("#chosen").waitFor();
  await page.evaluate(() => /** @type {HTMLElement} */ (document.activeElement).blur());
  images.push(`<img src="data:image/png;base64,${(await page.screenshot()).toString("base64")}">`);
}

await sheet.setViewportSize({ width: 1262, height: 880 });
const style = `body { display: flex; gap: 20px; margin: 12px 8px; }
  img { width: 390px; border: 6px solid #596070; border-radius: 30px; }`;
await sheet.setContent(`<style>${style}</style>${images.join("")}`);
await sheet.screenshot({ path: join(ROOT, "docs/web.png"), omitBackground: true });
await browser.close();
await host.stop();
