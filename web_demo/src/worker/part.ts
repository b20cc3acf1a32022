/** The files that describing, or reading, needs: downloaded together, with their progress told. */

import { faultOf } from "../faults";
import { type ListedFile, sizeOf } from "../offline/catalogue";
import type { Store } from "../offline/store";
import type { PartState } from "./protocol";

// Each report has the page drawn again.
const REPORT_MS = 500;

export class Part {
  #downloading?: Promise<void>;

  constructor(
    private readonly files: ListedFile[],
    private readonly store: Store,
    private readonly report: (state: PartState) => void,
  ) {}

  async isHere(): Promise<boolean> {
    return !(await this.#missing()).length;
  }

  /** Download what is missing or damaged. After a failure, the files that came whole are not fetched again. */
  download(): Promise<void> {
    return (this.#downloading ??= this.#download().finally(() => (this.#downloading = undefined)));
  }

  async #download(): Promise<void> {
    try {
      for (const file of this.files) await this.store.keepHeld(file);
      const missing = await this.#missing();
      const total = sizeOf(missing);
      let [done, told] = [0, -Infinity];
      const onBytes = (count: number) => {
        done += count;
        if (performance.now() - told < REPORT_MS) return;
        told = performance.now();
        this.report({ is: "downloading", done, total });
      };
      if (total) onBytes(0);
      for (const file of missing) {
        // Parts share files, so another may have brought this one meanwhile.
        if (await this.#has(file)) onBytes(file.size);
        else await this.store.download(file, onBytes);
      }
      this.report({ is: this.files.some((file) => this.store.holds(file)) ? "held" : "kept" });
    } catch (error) {
      this.report({ is: "failed", fault: faultOf(error) });
      throw error;
    }
  }

  async #missing(): Promise<ListedFile[]> {
    const missing: ListedFile[] = [];
    for (const file of this.files) if (!(await this.#has(file))) missing.push(file);
    return missing;
  }

  async #has(file: ListedFile): Promise<boolean> {
    return this.store.holds(file) || (await this.store.keeps(file));
  }
}
