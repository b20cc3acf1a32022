/** The page that measures a device. */

import { expect } from "@playwright/test";

import { violations } from "../support/axe";
import { en, test } from "../support/phone";

const STAGES = ["cold_start", "load_image", "encode", "first_word", "per_word", "decode", "total"];

test("it shows its download, keeps numbers whole at 200%, and has no old figures to copy", async ({ phone }) => {
  const timings_ms = Object.fromEntries([...STAGES, "since_start"].map((stage) => [stage, 12345.6]));
  await phone.page.goto(new URL("bench.html?runs=1", phone.page.url()).href);
  await phone.setSize(320, 568, "200%");
  await phone.start("#measure");
  await phone.part("describing", { is: "downloading", done: 2e6, total: 44e6 });
  await expect(phone.$("#notice")).toHaveText(en("bench_downloading"));
  await expect(phone.$("#amount")).toHaveText("2 of 44 MB");
  await phone.part("describing", { is: "kept" });
  // A warm run, and then a cold start.
  await phone.answer("", { timings_ms });
  await phone.answer("", { timings_ms });
  await expect(phone.$("#copy")).toBeVisible();
  const lines = await phone.$("td").evaluateAll((cells) =>
    cells.map((cell) => {
      const range = new Range();
      range.selectNodeContents(cell);
      return range.getClientRects().length;
    }),
  );
  expect(lines).toEqual(Array(14).fill(1));
  expect(await violations(phone.page)).toEqual([]);
  await phone.start("#measure");
  await expect(phone.$("#copy")).toBeHidden();
});
