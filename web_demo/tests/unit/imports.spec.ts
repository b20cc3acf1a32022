import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { expect, test } from "@playwright/test";

const SOURCE = join(import.meta.dirname, "../../src");

function importsOf(file: string): string[] {
  const paths = readFileSync(join(SOURCE, file), "utf8").matchAll(/ from "(\.[^"]*)";/g);
  return [...paths].map(([, path]) => join(dirname(file), `${path}.ts`));
}

test("no modules import each other in a circle, even for types", () => {
  const files = readdirSync(SOURCE, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".ts"));
  const left = new Map(files.map((file) => [file, importsOf(file)]));
  // Take away modules that import none of those left. What can never be taken is in a circle, or imports one.
  for (let before = 0; before !== left.size;) {
    before = left.size;
    for (const [file, imported] of left) if (!imported.some((other) => left.has(other))) left.delete(file);
  }
  expect([...left.keys()]).toEqual([]);
});
