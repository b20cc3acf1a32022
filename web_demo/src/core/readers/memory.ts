/** What was found in the last photo, so that a further question about it reads nothing again. As memory.py. */

import type { Context, Reader } from "./base";

export class Memory {
  #photo: number | null = null;
  #known = new Map<string, unknown>();

  /** As `reader.read`. Only a last finding is kept, so a reading that was cancelled leaves nothing. */
  async *read(name: string, reader: Reader, context: Context): AsyncGenerator<unknown, void> {
    const { request } = context;
    if (request.photo === null) return yield* reader.read(context);
    if (request.photo !== this.#photo) [this.#photo, this.#known] = [request.photo, new Map<string, unknown>()];
    const [known, key] = [this.#known, `${name} ${reader.variant?.(request) ?? ""}`];
    if (known.has(key)) return void (yield known.get(key));
    let last: unknown;
    for await (last of reader.read(context)) yield last;
    known.set(key, last);
  }
}
