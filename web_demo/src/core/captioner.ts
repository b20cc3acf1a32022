/** The one flow: a photo and a request go to the readers, and wording makes their findings a text. As captioner.py. */

import type { Backend } from "./backends";
import type { Bundle } from "./bundle";
import { Model } from "./model";
import type { Photo } from "./photo/decoded";
import { Context } from "./readers/base";
import { Readers } from "./readers/registry";
import type { Request } from "./request";
import { type Result, timingsMs, toResult } from "./result";
import { compose, opening } from "./wording/compose";

/** Make one and keep it: a network is loaded at its first use. */
export class Captioner {
  readonly model: Model;
  readonly #readers: Readers;

  constructor(bundle: Bundle, backend: Backend) {
    this.model = new Model(bundle, backend);
    this.#readers = new Readers(backend);
  }

  /** Load now what the readers would load for `request`. */
  warm(request: Request): Promise<void> {
    return this.#readers.warm(request, this.model);
  }

  /** `onOpening` is given the start of `text` before print is read, unless print may take its place. */
  async answer(photo: Photo, request: Request, onOpening?: (text: string) => void): Promise<Result> {
    const began = performance.now();
    const context = new Context(this.model.decode(photo), request, this.model);
    const loaded = performance.now();
    for await (const findings of this.#readers.run(context)) {
      const first = onOpening && opening(findings, request);
      if (!first) continue;
      onOpening?.(first);
      onOpening = undefined;
    }
    const [answer, encode] = [compose(context.findings, request), context.encodeMs];
    const timings = timingsMs(loaded - began, encode, performance.now() - loaded - encode);
    return toResult(answer, context.findings, request, timings);
  }
}
