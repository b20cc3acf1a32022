/** What each press leads to, in the states that a person can be in. */

import { expect } from "@playwright/test";

import { PHRASES } from "../../src/core/wording/phrases";
import { en, Phone, scriptedVisit, test, zh } from "../support/phone";
import { picker } from "../support/seeded";

const CUT = { is: "failed", fault: "download_cut" } as const;

for (const width of [320, 390, 900]) {
  test(`Use the camera can be tapped after a photo's answer, at ${width} pixels`, async ({ phone }) => {
    await phone.setSize(width, 700);
    await phone.choose("cat.jpg");
    await phone.answer("A cat.");
    await phone.expectHeard("A cat.");
    await expect(phone.$("#chosen")).toBeVisible();
    await phone.tap("#use-camera");
    await phone.expectHeard(en("camera_on"));
    await expect(phone.$("#view")).toBeVisible();
    await expect(phone.$("#answer")).toBeEmpty();
    await expect(phone.$("#describe")).toBeFocused();
  });
}

for (const button of ["#repeat", "#copy"]) {
  test(`${button} while it looks or waits says so, and the new answer follows`, async ({ phone }) => {
    await phone.page.evaluate(() => navigator.clipboard.writeText("untouched"));
    await phone.choose("cat.jpg");
    await phone.answer("A cat.");
    await phone.expectHeard("A cat.");
    await phone.choose("dog.jpg");
    await phone.tap(button);
    await phone.expectHeard(en("still_looking"));
    await phone.wait();
    await phone.expectHeard(en("waiting"));
    await phone.tap(button);
    await phone.expectHeard(en("still_looking"));
    await phone.answer("A dog.");
    await phone.expectHeard("A dog.");
    await expect(phone.$("#card")).toHaveText(`${en("answer")} A dog.`, { useInnerText: true });
    expect(await phone.clipboard()).toBe("untouched");
  });
}

test("an answer that comes while the page is hidden is said on return", async ({ phone }) => {
  await phone.start("#read");
  await phone.wait();
  await phone.expectHeard(en("waiting"));
  await phone.setHidden(true);
  await phone.expectCameras(0);
  await phone.answer("It says: Basil.");
  await phone.setHidden(false);
  await phone.expectHeard("It says: Basil.");
  await phone.expectCameras(1);
});

test("Escape and Stop end a wait, and say so", async ({ phone }) => {
  for (const stop of [() => phone.page.keyboard.press("Escape"), () => phone.tap("#stop")]) {
    await phone.start("#read");
    await phone.wait();
    await phone.expectHeard(en("waiting"));
    await stop();
    await phone.answer("Too late.");
    await phone.expectHeard(en("stopped"));
    await expect(phone.$("#card")).toHaveText(`${en("answer")} ${en("stopped")}`, { useInnerText: true });
  }
});

test("a press as an update takes over is followed by word that it stopped, once", async ({ phone }) => {
  const { page } = phone;
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  await page.reload();
  await phone.start("#describe");
  const reloaded = page.waitForEvent("load");
  await page.evaluate(
    () => void setTimeout(() => navigator.serviceWorker.dispatchEvent(new Event("controllerchange"))),
  );
  await reloaded;
  await phone.expectHeard(en("updated"));
  await page.reload();
  await expect(phone.$("#notice")).toBeEmpty();
});

test("after a cut download, Describe fetches the rest, and Try again answers the waiting photo", async ({ phone }) => {
  const downloads = () => phone.page.evaluate(() => script.downloads);
  await phone.part("describing", CUT);
  const before = await downloads();
  await phone.start("#describe");
  expect(await downloads()).toBe(before + 1);
  await phone.part("describing", CUT);
  await phone.fail("download_cut");
  await expect(phone.$("#answer")).toHaveText(en("download_cut"));

  // The camera would now give no frame, so the answer is of the one that waited.
  await phone.page.evaluate(() => Object.defineProperty(device.tracks.at(-1), "muted", { value: true }));
  await phone.start("#retry");
  expect(await downloads()).toBe(before + 2);
  await expect(phone.$("#answer")).toBeEmpty();
  await expect(phone.$("#describe")).toBeFocused();
  await phone.answer("A cat.");
  await expect(phone.$("#answer")).toHaveText("A cat.");
});

test("a change of language says an answer, or an error, again", async ({ phone }) => {
  await phone.start("#describe");
  await phone.answer("A cat.");
  await phone.expectHeard("A cat.");
  await phone.start("#language");
  expect(await phone.lastJob()).toMatchObject({ kind: "describe", lang: "zh" });
  await phone.answer("一只猫。");
  await phone.tap("#copy");
  await expect(phone.$("#notice")).toHaveText(zh("copied"));
  expect(await phone.clipboard()).toBe("一只猫。");

  await phone.choose("dog.jpg");
  await phone.start("#language");
  await phone.page.evaluate(() => script.answer({ text: "一只狗。" }, script.jobs.at(-2)!.id));
  await expect(phone.$("#answer")).toBeEmpty();
  expect(await phone.lastJob()).toMatchObject({ name: "dog.jpg", lang: "en" });

  await phone.page.evaluate(() => (device.announced = []));
  await phone.fail("failed");
  await phone.expectHeard(en("failed"));
  for (const button of ["#language", "#repeat"]) {
    await phone.tap(button);
    await phone.expectHeard(zh("failed"));
  }
  await expect(phone.$("#answer[data-status=error]")).toHaveText(zh("failed"));
});

test("a notice goes at the next press", async ({ phone }) => {
  await phone.choose("cat.jpg");
  await phone.answer("A cat.");
  await phone.tap("#copy");
  await expect(phone.$("#notice")).toHaveText(en("copied"));
  await phone.choose("dog.jpg");
  await expect(phone.$("#notice")).toBeEmpty();
});

test("a refused camera is told, in the browser's language, and again on going back to it", async ({ browser }) => {
  const visit = await scriptedVisit(browser, { locale: "zh-CN", permissions: [], serviceWorkers: "block" });
  const phone = new Phone(visit.page);
  await visit.page.goto(visit.host.url);
  await phone.tap("#describe");
  await phone.expectHeard(zh("camera_refused"));
  await phone.choose("cat.jpg");
  await phone.answer("一只猫。");
  await phone.expectHeard("一只猫。");
  await phone.tap("#use-camera");
  await phone.expectHeard(zh("camera_refused"));
  await expect(phone.$("#answer[data-status=error]")).toHaveText(zh("camera_refused"));
  await visit.end();
});

test("a bad file leaves the last photo in use, or the camera, and says which", async ({ phone }) => {
  await phone.choose("notes.txt");
  await phone.fail("not_a_photo");
  await phone.expectHeard(en("not_a_photo"), en("back_to_camera"));
  await phone.choose("cat.jpg");
  await phone.answer("A cat.");
  await phone.expectHeard("A cat.");
  await phone.choose("notes.txt");
  await phone.fail("not_a_photo");
  await phone.expectHeard(en("not_a_photo"), en("last_photo_stays"));
  await expect(phone.$("#chosen")).toBeVisible();
  await phone.start("#read");
  expect(await phone.lastJob()).toMatchObject({ kind: "read", name: "cat.jpg", aim: false });
});

test("a chosen file gets no advice about the lens, and the camera's picture does", async ({ phone }) => {
  await phone.start("#describe");
  await phone.answer(PHRASES.en.blank);
  await phone.expectHeard(PHRASES.en.blank);
  await phone.choose("cat.jpg");
  await phone.answer(PHRASES.en.blank);
  await phone.expectHeard("The picture is blank.");
});

test("a description is said before its label is read, and not again", async ({ phone }) => {
  await phone.choose("cat.jpg");
  await phone.page.evaluate(() => script.reply({ type: "description", id: 1, text: "A jar." }));
  await phone.expectHeard("A jar.");
  await expect(phone.$("#answer")).not.toHaveAttribute("data-status");
  await phone.answer("A jar. It says: Basil.");
  await phone.expectHeard("It says: Basil.");
  expect(await phone.$("#answer[data-status=ok]").textContent()).toBe("A jar. It says: Basil.");
});

test("a frame can be kept, and is then asked about with the camera closed", async ({ phone }) => {
  await phone.start("#describe");
  await phone.answer("A cat.");
  await phone.tap("#keep");
  await phone.expectCameras(0);
  await expect(phone.$("#kept")).toBeVisible();
  await phone.start("#read");
  expect(await phone.lastJob()).toMatchObject({ kind: "read", name: "frame", aim: true });
  await expect(phone.$("#read")).toHaveAccessibleName(en("read_photo"));
});

test("a link is copied or opened by a press of its own, and only if it is for the web", async ({ phone }) => {
  const codes = ["https://bank.example@evil.example/a?b", "javascript:alert(1)", "tel:123"];
  await phone.choose("cat.jpg");
  await phone.answer("A code.", { codes: codes.map((text) => ({ format: "QR Code", text })) });
  await phone.expectHeard("A code.", en("link_hint"));
  await expect(phone.$("#links a")).toHaveText([en("open_link", { host: "evil.example" })]);
  await expect(phone.$("#links a")).toHaveAttribute("href", /^https:\/\/(bank\.example@)?evil\.example\/a\?b$/);
  await expect(phone.$("#links a")).toHaveAttribute("rel", "noopener noreferrer");
  await phone.tap("#links button");
  await phone.expectHeard(en("copied"));
  expect(await phone.clipboard()).toBe(await phone.$("#links a").getAttribute("href"));
});

test("a Wi-Fi code tells of the setting that gives its password, until that is used", async ({ phone }) => {
  const codes = [{ format: "QR Code", text: "WIFI:S:Home;T:WPA;P:hunter2;;" }];
  await phone.choose("cat.jpg");
  await phone.answer("Wi-Fi.", { codes });
  await phone.expectHeard("Wi-Fi.", en("password_hint"));
  await phone.tap("summary");
  await phone.tap("[name=passwords]");
  await phone.start("#read");
  expect(await phone.lastJob()).toMatchObject({ passwords: true });
  await phone.answer("Wi-Fi, hunter2.", { codes });
  await phone.expectHeard("Wi-Fi, hunter2.");
});

test("random taps never show an answer for the wrong photo, or a stale notice", async ({ phone }) => {
  const pick = picker(28);
  const buttons = ["#describe", "#read", "#repeat", "#copy", "#stop", "#language", "#speak"];
  let [file, shown, stopped] = ["0.jpg", 0, false];
  await phone.choose(file);
  for (let press = 1; press <= 80; press++) {
    const act = pick([...buttons, "choose", "answer", "answer", "answer", "answer an old job"]);
    if (act === "choose") await phone.choose((file = `${press}.jpg`));
    else if (buttons.includes(act)) await phone.tap(act);
    if (["choose", "#describe", "#read", "#stop"].includes(act)) stopped = act === "#stop";
    const seen = await phone.page.evaluate(async (act) => {
      const job = script.jobs.at(act === "answer" ? -1 : -2);
      if (job && act.startsWith("answer")) script.answer({ text: `${job.name} ${job.lang}` }, job.id);
      await new Promise((resolve) => setTimeout(resolve));
      const [answer, notice] = ["answer", "notice"].map((id) => document.getElementById(id)!.textContent);
      return { answer, notice, lang: document.documentElement.lang.slice(0, 2) };
    }, act);
    expect(["", `${file} ${seen.lang}`], `${press}: ${act}`).toContain(seen.answer);
    if (["choose", "#describe", "#read", "#stop"].includes(act)) expect(seen.notice).toBe("");
    if (seen.answer) expect([en("still_looking"), zh("still_looking")]).not.toContain(seen.notice);
    if (act === "answer" && !stopped) expect(seen.answer, `${press}: no answer came`).not.toBe("");
    shown += Number(Boolean(seen.answer));
  }
  expect(shown).toBeGreaterThan(10);
});
