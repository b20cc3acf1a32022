/** The plainest of hosts: it serves dist/ under a sub-path, with no header but the type. */

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

export const DIST = join(import.meta.dirname, "../../dist");

const SUB_PATH = "/some/folder/";
/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".txt": "text/plain",
  ".png": "image/png",
};

/** @typedef {(path: string, response: import("node:http").ServerResponse) => Promise<Buffer | null>} Source */

/** @param {string} path */
export const built = (path) => readFile(join(DIST, path));

export class Host {
  url = "";
  /** @type {string[]} */
  asked = [];
  /** Tests put their own here. One that gives null has answered for itself. @type {Source} */
  source = built;

  #port = 0;
  #server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "", this.url);
    if (!pathname.startsWith(SUB_PATH)) return void response.writeHead(404).end();
    const path = pathname.slice(SUB_PATH.length) || "index.html";
    const headers = { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" };
    this.asked.push(path);
    this.source(path, response).then(
      (body) => body && response.writeHead(200, headers).end(body),
      () => response.writeHead(404).end(),
    );
  });

  /** After a stop, it has the address that it had. */
  async start() {
    await once(this.#server.listen(this.#port, "127.0.0.1"), "listening");
    this.#port = /** @type {import("node:net").AddressInfo} */ (this.#server.address()).port;
    this.url = `http://127.0.0.1:${this.#port}${SUB_PATH}`;
    return this;
  }

  async stop() {
    const closed = new Promise((resolve) => this.#server.close(resolve));
    this.#server.closeAllConnections();
    await closed;
  }
}
