/** A long answer: its structure, and moving through it. */

import { expect } from "@playwright/test";

import { spoken } from "../../src/core/wording/blocks";
import { violations } from "../support/axe";
import { BILL } from "../support/bill";
import { en, type Phone, test } from "../support/phone";

const SAID = BILL.map(({ text, pause }) => text + pause.trim());
const FIRST_PAGE = [...SAID.slice(0, 6), en("end_of_page", { page: 1, pages: 2 })];

const finish = (phone: Phone) => phone.answer(spoken(BILL), { passages: BILL, pages: 2 });

test("a PDF is read, its first block is said early, and it becomes headings and tables", async ({ phone }) => {
  await phone.choose("bill.pdf", "application/pdf");
  expect(await phone.lastJob()).toMatchObject({ kind: "read", name: "bill.pdf" });
  await phone.page.evaluate(
    (passages) => script.reply({ type: "passages", id: 1, passages, pages: 2 }),
    BILL.slice(0, 2),
  );
  await phone.expectHeard(...SAID.slice(0, 2));
  await expect(phone.$("#stage")).toHaveText(en("reading_page", { page: 1, pages: 2 }));
  await expect(phone.$("#answer")).not.toHaveAttribute("data-status");
  await phone.$("#answer h3").focus();

  await finish(phone);
  await phone.expectHeard(...FIRST_PAGE.slice(2));
  await expect(phone.page.getByRole("heading", { name: "Your water bill", exact: true })).toBeFocused();
  await expect(phone.$("#answer table")).toMatchAriaSnapshot(`
    - table:
      - rowgroup:
        - row:
          - columnheader "Item"
          - columnheader "Used"
          - columnheader "Amount"
        - row:
          - rowheader "Water"
          - cell "12"
          - cell "1,031.20"
        - row:
          - rowheader "Total"
          - cell
          - cell "1,046.01"`);
  expect(await phone.$("#answer[data-status=ok]").textContent()).toBe(spoken(BILL));
  await expect(phone.$("#file-name")).toHaveText("bill.pdf");
  await phone.tap("#copy");
  await phone.expectHeard(en("copied"));
  expect(await phone.clipboard()).toBe(spoken(BILL));
});

test("next, back and again go by block, and by page, and keep the place in view", async ({ phone }) => {
  await phone.choose("bill.tif", "image/tiff");
  await finish(phone);
  await phone.expectHeard(...FIRST_PAGE);
  await phone.tap("#page-next");
  await phone.expectHeard(...SAID.slice(6));
  await expect(phone.$("#page")).toHaveText("2 of 2");
  for (const [button, passage] of [
    ["#back", 5],
    ["#back", 4],
    ["#again", 4],
    ["#next", 5],
  ] as const) {
    await phone.tap(button);
    await phone.expectHeard(SAID[passage]);
    await expect(phone.$("[aria-current]")).toHaveText(BILL[passage].text + BILL[passage].pause);
    await expect(phone.$("[aria-current]")).toBeInViewport({ ratio: 0.9 });
    await expect(phone.$(button)).toBeInViewport();
  }
  expect(await violations(phone.page)).toEqual([]);
  await phone.page.keyboard.press("e");
  await phone.expectHeard(en("first_page"));
});

test("a table that large text makes too wide has its rows as sentences, and no number is cut", async ({ phone }) => {
  await phone.choose("bill.pdf", "application/pdf");
  await finish(phone);
  await phone.setSize(320, 568, "200%");
  await expect(phone.$("#answer tr").last()).toHaveText("Total, Amount: 1,046.01", { useInnerText: true });
  expect(await phone.$("#answer").evaluate((answer) => answer.scrollWidth - answer.clientWidth)).toBe(0);
  await expect(phone.page.getByRole("columnheader")).toHaveCount(3);
});

test("the voice reads to the end, and the mark follows it", async ({ phone }) => {
  await phone.tap("#speak");
  await phone.choose("bill.pdf", "application/pdf");
  await finish(phone);
  await expect(phone.$("[aria-current]")).toContainText("That is all.");
  expect(await phone.page.evaluate(() => device.spoken.slice(1).map(({ text }) => text))).toHaveLength(BILL.length);
});
