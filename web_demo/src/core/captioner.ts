/** The one flow: a photo and a request go to the readers, and wording makes their findings a text. As captioner.py. */

import type { Backend } from "./backends";
import type { Bundle } from "./bundle";
import { Model } from "./model";
import type { Photo } from "./photo/decoded";
import { type Document, documentOf } from "./photo/documents";
import { Context } from "./readers/base";
import type { Findings } from "./readers/findings";
import { gathered, numbered } from "./readers/pages";
import { Readers } from "./readers/registry";
import type { Request } from "./request";
import { type Result, timingsMs, toResult } from "./result";
import { answerQuestion } from "./wording/answers";
import type { Passage } from "./wording/blocks";
import { compose, opening } from "./wording/compose";
import { EarlyPassages } from "./wording/early";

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

  /**
   * `onOpening` is given the start of `text` before print is read, unless print may take its place. `onPassages` is
   * given the first parts of a reading as they are settled, and how many pages the file has.
   */
  async answer(
    input: Photo | Document,
    request: Request,
    onOpening?: (text: string) => void,
    onPassages?: (passages: Passage[], pages: number) => void,
  ): Promise<Result> {
    const [began, document] = [performance.now(), "count" in input ? input : documentOf(input)];
    const early = new EarlyPassages(request, onPassages && ((passages) => onPassages(passages, document.count)));
    const pages: Findings[] = [];
    let [loading, encode] = [0, 0];
    for (let number = 1; number <= (["describe", "look"].includes(request.task) ? 1 : document.count); number++) {
      const opened = performance.now();
      await document.withPage(number, async (photo) => {
        const context = new Context(this.model.decode(photo), request, this.model);
        loading += performance.now() - opened;
        for await (const found of this.#readers.run(context, number)) {
          const findings = (pages[number - 1] = numbered(found, number, document.count));
          early.hear(findings);
          const first = onOpening && opening(findings, request);
          if (!first) continue;
          onOpening?.(first);
          onOpening = undefined;
        }
        encode += context.encodeMs;
      });
    }
    const findings = gathered(pages);
    const answer = (request.question ? answerQuestion : compose)(findings, request);
    return toResult(
      answer,
      findings,
      request,
      timingsMs(loading, encode, performance.now() - began - loading - encode),
    );
  }
}
