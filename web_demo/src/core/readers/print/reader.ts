/** The reader of print. A port of seesay/readers/print/reader.py. */

import { once } from "../../backends";
import { wantsPrint } from "../../request";
import { type Context, Reader } from "../base";
import type { Print } from "../findings";
import { Networks } from "./networks";
import { Passes } from "./passes";

export class PrintReader extends Reader<Print> {
  override isWanted = wantsPrint;

  override warm = once(async () => {
    await this.backend.startOpenCv();
    return Networks.load(this.backend);
  });

  async *read(context: Context) {
    const passes = new Passes(await this.warm(), context.photo);
    try {
      const coarse = await passes.coarse();
      yield coarse;
      yield await passes.finish(coarse, context.isThorough);
    } finally {
      passes.close();
    }
  }
}
