/** The page's side of the worker. */

import type { Result } from "../core/result";
import type { Passage } from "../core/wording/blocks";
import { Fault } from "../faults";
import type { PartName } from "../offline/catalogue";
import type { Job, PartState, Reply, Request } from "./protocol";

// Beyond a phone's fast cores, more threads only wait for the slow ones.
const MOST_THREADS = 4;

export const mostThreads = () => (crossOriginIsolated ? Math.min(MOST_THREADS, navigator.hardwareConcurrency || 1) : 1);

export interface Listener {
  /** The job must wait for a download. */
  onWaiting?: () => void;
  onDescription?: (text: string) => void;
  /** The next parts of a reading, while the rest is being read. */
  onPassages?: (passages: Passage[], pages: number) => void;
}

interface Pending extends Listener {
  id: number;
  resolve: (result: Result | null) => void;
  reject: (fault: Fault) => void;
}

export class Engine {
  #worker?: Worker;
  #pending?: Pending;
  #download?: Request;
  #jobs = 0;

  constructor(
    private readonly threads: number,
    private readonly onPart: (part: PartName, state: PartState) => void = () => {},
  ) {}

  /** Download whatever is missing, and load what describes in `lang`. */
  download(lang: string): void {
    const request: Request = { type: "download", lang };
    this.#send(request);
    this.#download = request;
  }

  /** Gives null if it is cancelled, as it is by the next job. */
  run(job: Job, listener: Listener = {}): Promise<Result | null> {
    this.#pending?.resolve(null);
    return new Promise((resolve, reject) => {
      this.#pending = { ...listener, id: ++this.#jobs, resolve, reject };
      // A frame is copied, since the page may ask about it again.
      this.#send({ type: "job", id: this.#jobs, job });
    });
  }

  cancel(): void {
    this.#pending?.resolve(null);
    this.#pending = undefined;
    this.#worker?.postMessage({ type: "cancel" } satisfies Request);
  }

  /** The next request starts a new worker. */
  stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  #send(request: Request): void {
    if (!this.#worker) {
      this.#worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
      this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#hear(data);
      // An error with no message is that of a script that did not come.
      this.#worker.onerror = (event) => this.#break(new Fault(event.message ? "failed" : "download_cut"));
      this.#worker.postMessage({ type: "start", threads: this.threads } satisfies Request);
      // The last worker may have been stopped in the middle of it.
      if (this.#download) this.#worker.postMessage(this.#download);
    }
    this.#worker.postMessage(request);
  }

  #hear(reply: Reply): void {
    if (reply.type === "part") return this.onPart(reply.part, reply.state);
    const pending = this.#pending;
    if (pending?.id !== reply.id) return;
    if (reply.type === "waiting") pending.onWaiting?.();
    else if (reply.type === "description") pending.onDescription?.(reply.text);
    else if (reply.type === "passages") pending.onPassages?.(reply.passages, reply.pages);
    else if (reply.type === "result") pending.resolve(reply.result);
    else {
      // An engine that has run out of memory never recovers.
      if (reply.fault === "failed") this.stop();
      pending.reject(new Fault(reply.fault));
    }
  }

  #break(fault: Fault): void {
    this.stop();
    this.onPart("describing", { is: "failed", fault: fault.fault });
    this.#pending?.reject(fault);
  }
}
