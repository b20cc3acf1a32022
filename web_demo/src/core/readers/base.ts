/** What every reader is, and what it is given. A port of seesay/readers/base.py. */

import type { Backend } from "../backends";
import type { Encoding, Model } from "../model";
import type { DecodedPhoto } from "../photo/decoded";
import type { Request } from "../request";
import { type Findings, NO_FINDINGS } from "./findings";

/** One photo, what is asked of it, and the `findings` so far. */
export class Context {
  findings: Findings = NO_FINDINGS;
  encodeMs = 0;

  constructor(
    readonly photo: DecodedPhoto,
    readonly request: Request,
    readonly model: Model,
  ) {}

  /** One pass of the encoder serves every reader, and is made only if one asks. */
  async encoding(): Promise<Encoding> {
    const began = performance.now();
    const encoding = await this.model.encodePhoto(this.photo);
    this.encodeMs += performance.now() - began;
    return encoding;
  }

  /** Whether all print and codes are wanted, and not only those that stand out. */
  get isThorough(): boolean {
    return this.request.read === "always" || Boolean(this.findings.scene?.is_page);
  }
}

export type Steps<Found> = Generator<Found, void> | AsyncGenerator<Found, void>;

/** One object serves every photo. It loads what it needs when it is first used. */
export abstract class Reader<Found = unknown> {
  constructor(protected readonly backend: Backend) {}

  isWanted(request: Request): boolean {
    return request.task === "describe";
  }

  /** What its finding depends on in a question, besides the photo. One of the same variant is not read again. */
  variant?(request: Request): string;

  /** Load now what `read` would. */
  warm?(request: Request, model: Model): Promise<unknown>;

  /** Yield plain data, at least once. A slow reader yields a quick finding first, and then each better one. */
  abstract read(context: Context): Steps<Found>;
}
