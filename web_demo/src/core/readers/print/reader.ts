/** The reader of print. A port of seesay/readers/print/reader.py. */

import { once } from "../../backends";
import { wantsPrint } from "../../request";
import { type Context, Reader } from "../base";
import type { Print } from "../findings";
import { withoutCodeDigits } from "./code-digits";
import { Networks } from "./networks";
import { Passes } from "./passes";
import { realPrint, withRealText } from "./real-text";
import { TickBoxes } from "./ticks";

export class PrintReader extends Reader<Print> {
  override isWanted = wantsPrint;

  override warm = once(async () => {
    await this.backend.startOpenCv();
    return Networks.load(this.backend);
  });

  async *read(context: Context) {
    await this.backend.startOpenCv();
    const [{ text, width, height }, boxes] = [context.photo.whole, new TickBoxes(context.photo)];
    if (text?.is_whole) yield boxes.addedTo(realPrint(text, [width, height]));
    else for await (const print of this.#fromPixels(context)) yield boxes.addedTo(withRealText(print, text));
  }

  async *#fromPixels(context: Context) {
    const passes = new Passes(await this.warm(), context.photo);
    try {
      const coarse = await passes.coarse();
      yield coarse;
      for await (const print of passes.finish(coarse, context.isThorough)) {
        yield { ...print, lines: withoutCodeDigits(print.lines ?? [], context.findings.codes?.found ?? []) };
      }
    } finally {
      passes.close();
    }
  }
}
