/** The readers, in the order that they run. A port of seesay/readers/registry.py. */

import type { Backend } from "../backends";
import type { Model } from "../model";
import type { Request } from "../request";
import type { Context, Reader } from "./base";
import { CodeReader } from "./codes";
import { ColourReader } from "./colour";
import { DisplayReader } from "./display/reader";
import { type Findings, withFound } from "./findings";
import { LightReader } from "./light";
import { Memory } from "./memory";
import { PrintReader } from "./print/reader";
import { QualityReader } from "./quality";
import { SceneReader } from "./scene/reader";
import { SheetReader } from "./sheet";
import { ThingsReader } from "./things/reader";

// Each is named after its field of Findings. One with no such field gives a word, which becomes a remark.
const READERS: Record<string, new (backend: Backend) => Reader> = {
  quality: QualityReader,
  scene: SceneReader,
  things: ThingsReader,
  colour: ColourReader,
  light: LightReader,
  sheet: SheetReader,
  print: PrintReader,
  display: DisplayReader,
  codes: CodeReader,
};

export class Readers {
  readonly #readers: [name: string, reader: Reader][];
  readonly #memory = new Memory();

  constructor(backend: Backend) {
    this.#readers = Object.entries(READERS).map(([name, Kind]) => [name, new Kind(backend)]);
  }

  async warm(request: Request, model: Model): Promise<void> {
    for (const [, reader] of this.#wanted(request)) await reader.warm?.(request, model);
  }

  /** Fill `context.findings`. Yield them once each reader has given its first, and again at each better one. */
  async *run(context: Context, page = 1): AsyncGenerator<Findings, void> {
    const wanted = this.#wanted(context.request).map(
      ([name, reader]) => [name, this.#memory.read(`${name} ${page}`, reader, context)] as const,
    );
    try {
      for (const [name, steps] of wanted) {
        context.findings = withFound(context.findings, name, (await steps.next()).value);
      }
      yield context.findings;
      for (const [name, steps] of wanted) {
        for await (const found of steps) yield (context.findings = withFound(context.findings, name, found));
      }
    } finally {
      // If one fails or is cancelled, the others must still free what they hold in WebAssembly's memory.
      for (const [, steps] of wanted) await steps.return();
    }
  }

  #wanted(request: Request) {
    return this.#readers.filter(([, reader]) => reader.isWanted(request));
  }
}
