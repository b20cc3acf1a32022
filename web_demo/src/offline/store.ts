/** Downloading the large files, checking them, and keeping them in the browser's cache, deflated as they came. */

import { Fault } from "../faults";
import type { ListedFile } from "./catalogue";

export type Bytes = Uint8Array<ArrayBuffer>;

// A connection that drops without a word would otherwise be waited on for minutes.
const STALL_MS = 30_000;

export class Store {
  /** What the cache had no room for. It lasts for this visit. */
  readonly #held = new Map<string, Bytes>();
  readonly #checked = new Set<string>();

  /** `base` is the page's folder. Each copy of the page on a host has a cache of its own. */
  constructor(private readonly base: URL) {}

  /** Whether a file is in the cache, undamaged. Its checksum is taken once a visit. */
  async keeps(file: ListedFile): Promise<boolean> {
    const response = await this.#cached(file);
    if (!response) return false;
    if (!this.#checked.has(file.url) && (await isIntact(file, await bytesOf(response)))) this.#checked.add(file.url);
    return this.#checked.has(file.url);
  }

  holds(file: ListedFile): boolean {
    return this.#held.has(file.url);
  }

  /** `onBytes` is given the size of each piece as it comes. */
  async download(file: ListedFile, onBytes: (count: number) => void = () => {}): Promise<Bytes> {
    const bytes = await fetchWhole(new URL(file.url, this.base), file.size, onBytes);
    if (!(await isIntact(file, bytes))) throw new Fault("damaged_file");
    await this.#keep(file, bytes);
    return bytes;
  }

  /** Room may have been made since. */
  async keepHeld(file: ListedFile): Promise<void> {
    const bytes = this.#held.get(file.url);
    if (bytes) await this.#keep(file, bytes);
  }

  /** The file itself, inflated. One that the browser has evicted is downloaded again. */
  async read(file: ListedFile): Promise<Bytes> {
    const response = (await this.keeps(file)) && (await this.#cached(file));
    const stored = response || new Response(this.#held.get(file.url) ?? (await this.download(file)));
    return bytesOf(new Response(stored.body!.pipeThrough(new DecompressionStream("deflate"))));
  }

  async keepOnly(files: ListedFile[]): Promise<void> {
    const wanted = new Set(files.map((file) => new URL(file.url, this.base).href));
    const cache = await this.#open();
    for (const request of await cache.keys()) if (!wanted.has(request.url)) await cache.delete(request);
  }

  async #keep(file: ListedFile, bytes: Bytes): Promise<void> {
    try {
      await (await this.#open()).put(new URL(file.url, this.base), new Response(bytes));
      this.#checked.add(file.url);
      this.#held.delete(file.url);
    } catch {
      this.#held.set(file.url, bytes);
    }
  }

  #open(): Promise<Cache> {
    return caches.open(`seesay-files-${this.base.pathname}`);
  }

  async #cached(file: ListedFile): Promise<Response | undefined> {
    try {
      return await (await this.#open()).match(new URL(file.url, this.base));
    } catch {
      // A full disk, or a browser that is set to keep no site's data.
      return undefined;
    }
  }
}

/** An entry that can't be read back is as good as empty. */
async function bytesOf(response: Response): Promise<Bytes> {
  return new Uint8Array(await response.arrayBuffer().catch(() => new ArrayBuffer(0)));
}

async function isIntact(file: ListedFile, bytes: Bytes): Promise<boolean> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") === file.sha256;
}

async function fetchWhole(url: URL, size: number, onBytes: (count: number) => void): Promise<Bytes> {
  const stall = new AbortController();
  const watch = () => setTimeout(() => stall.abort(), STALL_MS);
  let timer = watch();
  try {
    // The HTTP cache would hold a second copy, and hand back a damaged one.
    const response = await fetch(url, { cache: "no-store", signal: stall.signal });
    if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
    const reader = response.body.getReader();
    const bytes = new Uint8Array(size);
    let filled = 0;
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      if (filled + piece.value.length > size) throw new Fault("damaged_file");
      bytes.set(piece.value, filled);
      filled += piece.value.length;
      onBytes(piece.value.length);
      clearTimeout(timer);
      timer = watch();
    }
    return bytes;
  } catch (error) {
    throw error instanceof Fault ? error : new Fault("download_cut", error);
  } finally {
    clearTimeout(timer);
    stall.abort();
  }
}
