/** Opening and closing the camera. */

import { expect } from "@playwright/test";

import { en, test } from "../support/phone";

test("the camera is closed when the page is hidden, even just after the photo picker", async ({ phone }) => {
  await phone.expectCameras(1);
  await phone.setHidden(true);
  await phone.expectCameras(0);
  // The page comes back and gets its file in one moment, while it is still asking whether it may open the camera.
  await phone.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([], "cat.jpg"));
    device.setHidden(false);
    document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
    return new Promise((resolve) => setTimeout(resolve, 500));
  });
  await phone.expectCameras(0);
  await phone.tap("#use-camera");
  await phone.expectCameras(1);
  await phone.setHidden(true);
  await phone.expectCameras(0);
});

test("a burst of presses is confirmed each time, and makes one job", async ({ phone }) => {
  await phone.page.evaluate(() => Array.from({ length: 20 }, () => document.getElementById("read")!.click()));
  await expect.poll(() => phone.page.evaluate(() => script.jobs.length)).toBe(1);
  await phone.start("#describe");
  const seen = await phone.page.evaluate(() => [device.buzzes, script.jobs.map(({ kind }) => kind)]);
  expect(seen).toEqual([21, ["read", "describe"]]);
});

test("the torch comes on in the dark, and goes off again", async ({ phone }) => {
  await phone.page.evaluate(() => (device.torch = []));
  await phone.start("#describe");
  await phone.answer("Too dark.", { reason: "dark" });
  await expect.poll(() => phone.page.evaluate(() => script.jobs.length)).toBe(2);
  expect(await phone.page.evaluate(() => device.torch)).toEqual([true, false]);
  await phone.answer("A cat.");
  await phone.expectHeard("A cat.");
});

test("the main lens is opened in place of a wide one", async ({ phone }) => {
  await phone.setHidden(true);
  await phone.page.evaluate(() => (device.lenses = ["camera2 2, facing back", "camera2 0, facing back"]));
  await phone.setHidden(false);
  await phone.expectCameras(1);
  expect(await phone.page.evaluate(() => device.lens)).toBe("camera2 0, facing back");
});

for (const [error, fault] of [
  ["NotFoundError", "camera_missing"],
  ["NotReadableError", "camera_taken"],
] as const) {
  test(`${fault} is told, and the next press works`, async ({ phone }) => {
    await phone.page.evaluate((error) => {
      device.cameraError = error;
      device.setHidden(true);
      device.setHidden(false);
    }, error);
    await phone.tap("#describe");
    await phone.expectHeard(en(fault));
    await phone.page.evaluate(() => delete device.cameraError);
    await phone.start("#describe");
  });
}

test("a camera that is taken while open does not have its last picture described", async ({ phone }) => {
  await phone.start("#describe");
  await phone.page.evaluate(() => Object.defineProperty(device.tracks.at(-1), "muted", { value: true }));
  await phone.tap("#describe");
  await phone.expectHeard(en("camera_taken"));
});
