/** What the service worker gives an installed page: sharing, licences, and updates that disturb no one. */

import { expect } from "@playwright/test";

import { built } from "../support/host";
import { en, Phone, scriptedVisit, test } from "../support/phone";

const controlled = ({ page }: Phone) => page.waitForFunction(() => navigator.serviceWorker.controller);

/** As the system does it: by the form that the manifest describes. */
async function share({ page }: Phone, name?: string): Promise<void> {
  const loaded = page.waitForEvent("load");
  await page.evaluate(async (name) => {
    type Target = Record<string, string> & { params: { files: { name: string }[] } };
    const manifest = (await (await fetch("manifest.webmanifest")).json()) as { share_target: Target };
    const { params, ...target } = manifest.share_target;
    const form = Object.assign(document.body.appendChild(document.createElement("form")), target);
    const data = new DataTransfer();
    if (name) data.items.add(new File(["bytes"], name, { type: "image/jpeg" }));
    const field = { type: "file", name: params.files[0].name, files: data.files };
    if (name) form.append(Object.assign(document.createElement("input"), field));
    form.submit();
  }, name);
  await loaded;
}

test("a shared photo is answered once, and reaches neither the host nor lasting storage", async ({
  phone,
  scripted,
}) => {
  await controlled(phone);
  await share(phone, "猫 100%.jpg");
  await expect.poll(() => phone.lastJob()).toMatchObject({ kind: "describe", name: "猫 100%.jpg" });
  expect(phone.page.url()).toBe(scripted.host.url);
  expect(scripted.host.asked).not.toContain("share");
  expect(await phone.page.evaluate(() => caches.has("seesay-shared"))).toBe(false);
  await share(phone);
  await phone.expectHeard(en("nothing_pasted"));
});

test("the licences open with no server", async ({ phone, scripted: { host } }) => {
  await controlled(phone);
  await host.stop();
  await phone.tap("summary");
  await phone.tap("[data-text=licences]");
  await expect(phone.$("body")).toContainText("Apache License");
  await host.start();
});

test("an update waits while another tab is open, and takes over at a later opening", async ({ browser }) => {
  const visit = await scriptedVisit(browser);
  const [{ page, host }, phone] = [visit, new Phone(visit.page)];
  await page.goto(host.url);
  const isWaiting = () => page.evaluate(async () => Boolean((await navigator.serviceWorker.ready).waiting));
  await controlled(phone);
  await page.reload();
  // The next version lists no large file, so that none is downloaded.
  host.source = async (path) => {
    const body = await built(path);
    const files = /\{describing:\[.*?\]\}/;
    return path === "service-worker.js" ? Buffer.from(String(body).replace(files, "{}")) : body;
  };
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect.poll(isWaiting).toBe(true);
  await phone.choose("cat.jpg");
  await phone.answer("A cat.");

  const second = new Phone(await page.context().newPage());
  await second.page.goto(host.url);
  await second.page.waitForTimeout(1500);
  await second.page.close();
  expect(await isWaiting()).toBe(true);
  await expect(phone.$("#answer")).toHaveText("A cat.");

  let openings = 0;
  page.on("request", (request) => (openings += Number(request.isNavigationRequest())));
  await page.reload({ waitUntil: "commit" });
  await expect.poll(() => openings).toBe(2);
  await page.waitForFunction(() => document.readyState === "complete" && "script" in self);
  expect(await isWaiting()).toBe(false);
  await visit.end();
});
