/** Serves the page with no network. A version's code names its own large files, so two versions can't mix. */

import { cacheNames, clientsClaim } from "workbox-core";
import { addPlugins, getCacheKeyForURL, precacheAndRoute } from "workbox-precaching";

import { ALL_FILES } from "./catalogue";
import { receiveShared, SHARE_ACTION } from "./sharing";
import { Store } from "./store";

declare const self: ServiceWorkerGlobalScope;

const PAGE_FILES = self.__WB_MANIFEST;
const store = new Store(new URL(self.registration.scope));

// Isolation is what allows threads. On iPhones it is reported to make WebAssembly run out of memory.
const isWebKit = /AppleWebKit/.test(navigator.userAgent) && !/Chrom(e|ium)\//.test(navigator.userAgent);
const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
// A worker takes its policy from its own headers, not from the page's.
const HEADERS = { "Content-Security-Policy": "connect-src 'self' data:", ...(isWebKit ? {} : ISOLATION) };

function withHeaders(response: Response): Response {
  // A redirect can't be copied.
  if (response.status === 0) return response;
  const headers = new Headers(response.headers);
  for (const [name, value] of Object.entries(HEADERS)) headers.set(name, value);
  return new Response(response.body, { status: response.status, statusText: response.statusText, headers });
}

/** An update installs only with all of its files. Until then the old version goes on working. */
async function downloadUpdate(): Promise<void> {
  for (const file of ALL_FILES) {
    if (!(await store.keeps(file))) await store.download(file);
    if (store.holds(file)) throw new Error("there is no room for the update");
  }
}

/** Workbox fills its cache only as it installs. Nothing is put there until all has come. */
async function refill(): Promise<void> {
  const urls = PAGE_FILES.map((entry) => (typeof entry === "string" ? entry : entry.url));
  const responses = await Promise.all(urls.map((url) => fetch(url, { cache: "reload" })));
  if (!responses.every((response) => response.ok)) return;
  const cache = await caches.open(cacheNames.precache);
  await Promise.all(urls.map((url, index) => cache.put(getCacheKeyForURL(url) ?? url, responses[index])));
}

/** Another tab would lose its files, and have to reload, in the middle of whatever it is doing. */
async function takeOver(): Promise<void> {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (tabs.filter(({ url }) => url.startsWith(self.registration.scope)).length <= 1) await self.skipWaiting();
}

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "POST" && request.url === new URL(SHARE_ACTION, self.registration.scope).href)
    event.respondWith(receiveShared(request));
});
addPlugins([{ handlerWillRespond: ({ response }) => Promise.resolve(withHeaders(response)) }]);
precacheAndRoute(PAGE_FILES, { ignoreURLParametersMatching: [/./] });
clientsClaim();

// On a first visit the page downloads the files itself, and shows the progress.
self.addEventListener("install", (event) => self.registration.active && event.waitUntil(downloadUpdate()));
self.addEventListener("activate", (event) => event.waitUntil(store.keepOnly(ALL_FILES)));
self.addEventListener("message", (event) => {
  if (event.data === "take over") event.waitUntil(takeOver());
  if (event.data === "refill") event.waitUntil(refill().finally(() => event.ports[0].postMessage("done")));
});
