import type { Page } from "@playwright/test";
import axe from "axe-core";

export async function violations(page: Page): Promise<string[]> {
  if (await page.evaluate(() => !("axe" in self))) await page.evaluate(axe.source);
  const rules = { "color-contrast-enhanced": { enabled: true }, "target-size": { enabled: true } };
  const results = await page.evaluate((rules) => (self as unknown as { axe: typeof axe }).axe.run({ rules }), rules);
  return results.violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}
