import { defineConfig } from "@playwright/test";

export default defineConfig({
  // One process, so that the tests share one browser and one loaded model.
  workers: 1,
  timeout: 400_000,
  expect: { timeout: 240_000 },
  reporter: "list",
  projects: [
    { name: "unit", testDir: "tests/unit" },
    // These have a scripted worker, and so never wait for a model.
    { name: "screen", testDir: "tests/screen", timeout: 120_000, expect: { timeout: 30_000 } },
    { name: "browser", testDir: "tests/browser" },
  ],
});
