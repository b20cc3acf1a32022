import { expect } from "@playwright/test";

import { test } from "../support/fixtures";

test("another page measures each stage, on one thread and on two, and copies the figures", async ({ app }) => {
  const page = await app.context().newPage();
  await page.goto(new URL("bench.html?runs=1&cores=2", app.url()).href);
  await page.getByRole("button", { name: "Measure" }).click();
  await page.getByRole("button", { name: "Copy the results" }).click({ timeout: 300_000 });
  await expect(page.locator("#notice")).toHaveText("Copied.");
  const { results } = JSON.parse(await page.evaluate(() => navigator.clipboard.readText())) as {
    results: { threads: number; timings_ms: Record<string, { median: number; p95: number }> }[];
  };
  expect(results.map(({ threads }) => threads)).toEqual([1, 2]);
  for (const { timings_ms } of results) {
    const stages = Object.keys(timings_ms).filter((stage) => timings_ms[stage].median > 0 && timings_ms[stage].p95 > 0);
    expect(stages).toEqual(["cold_start", "load_image", "encode", "first_word", "per_word", "decode", "total"]);
  }
  await page.close();
});
