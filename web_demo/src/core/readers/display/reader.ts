/** The reader of displays. A port of seesay/readers/display/reader.py. */

import { once } from "../../backends";
import { type Request, wantsPrint } from "../../request";
import { type Context, Reader } from "../base";
import type { Display } from "../findings";
import { findDisplay } from "./merging";

export class DisplayReader extends Reader<Display | null> {
  override isWanted = wantsPrint;

  override variant = ({ question }: Request) => (question?.topic === "display" ? "asked" : "");

  override warm = once(() => this.backend.loadNetwork("display.onnx"));

  /** Its first finding is none, since it begins from the lines of print. */
  async *read(context: Context) {
    yield null;
    const effort = this.variant(context.request) ? "asked" : context.isThorough ? "quick" : "passing";
    const { print } = context.findings;
    if (print) yield await findDisplay(context.photo, print, effort, await this.warm());
  }
}
