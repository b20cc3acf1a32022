import { readFileSync } from "node:fs";
import { resolve } from "node:path";

import { defaultClientConditions, defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";

const here = (path: string) => resolve(import.meta.dirname, path);

// Some hosts serve .mjs as a download, which no browser runs.
const assetFileNames = ({ names }: { names: string[] }) =>
  names[0]?.endsWith(".mjs") ? "assets/[name]-[hash].js" : "assets/[name]-[hash][extname]";

export default defineConfig({
  base: "./",
  // tools/page_assets.py writes both.
  publicDir: "build/public",
  define: { __CATALOGUE__: readFileSync(here("build/catalogue.json"), "utf8") },
  resolve: {
    // ONNX Runtime's threads need its loader as a file of its own.
    conditions: ["onnxruntime-web-use-extern-wasm", ...defaultClientConditions],
  },
  worker: { format: "es", rolldownOptions: { output: { assetFileNames } } },
  build: {
    target: ["safari16.4", "chrome111", "firefox114"],
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    rolldownOptions: { input: [here("index.html"), here("bench.html")], output: { assetFileNames } },
  },
  plugins: [
    VitePWA({
      strategies: "injectManifest",
      srcDir: "src/offline",
      filename: "service-worker.ts",
      injectRegister: false,
      injectManifest: { globPatterns: ["*.{html,png,txt}", "assets/*"], rollupFormat: "iife" },
      manifest: {
        name: "seesay",
        short_name: "seesay",
        description: "Says what is in a photo and reads its print, offline, in English and Chinese.",
        background_color: "#0b0d12",
        theme_color: "#0b0d12",
        // src/offline/sharing.ts receives it.
        share_target: {
          action: "share",
          method: "POST",
          enctype: "multipart/form-data",
          params: { files: [{ name: "file", accept: ["image/*", "application/pdf", ".pdf"] }] },
        },
        icons: [192, 512].map((size) => ({
          src: `icon-${size}.png`,
          sizes: `${size}x${size}`,
          type: "image/png",
          purpose: "any maskable",
        })),
      },
    }),
  ],
});
