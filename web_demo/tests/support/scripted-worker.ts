/** Stands in for the worker, so that a test of the screen runs no model and says when each reply comes. */

import type { Result } from "../../src/core/result";
import type { Job, Reply, Request } from "../../src/worker/protocol";

export interface Script {
  /** Each job so far, with its file's name in place of its source. A frame is "frame". */
  jobs: (Job & { id: number; name: string })[];
  downloads: number;
  reply(reply: Reply): void;
  /** Answer the last job, or an earlier one. */
  answer(result: Partial<Result>, id?: number): void;
}

declare global {
  var script: Script;
}

/** Runs in the page. */
export function scriptWorker(): void {
  const workers: { onmessage?: (event: { data: Reply }) => void }[] = [];
  self.script = {
    jobs: [],
    downloads: 0,
    reply: (data) => workers.at(-1)?.onmessage?.({ data }),
    answer(result, id = script.jobs.at(-1)!.id) {
      const passages = [{ kind: "note", text: result.text, page: 1, cells: [], header: false, pause: "" }];
      script.reply({ type: "result", id, result: { status: "ok", codes: null, passages, ...result } as Result });
    },
  };
  class ScriptedWorker {
    constructor() {
      workers.push(this as object);
    }
    terminate() {}
    postMessage(request: Request) {
      if (request.type === "download") script.downloads++;
      if (request.type !== "job") return;
      // As a real worker does, it fails on a frame that has been closed.
      const { source, ...job } = structuredClone(request.job) as Job & { source?: File };
      script.jobs.push({ ...(job as Job), id: request.id, name: source?.name ?? "frame" });
    }
  }
  Object.assign(self, { Worker: ScriptedWorker });
}
