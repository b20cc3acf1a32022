/** What the page and its worker tell each other. */

import type { Result } from "../core/result";
import type { Passage } from "../core/wording/blocks";
import type { FaultName } from "../faults";
import type { PartName } from "../offline/catalogue";

/** A file, or a frame of the camera. */
export type Source = Blob | ImageBitmap;

/** Jobs with one `photo` number are about one picture, which is then read only once. */
export type Job =
  | { kind: "describe"; source: Source; lang: string; readLabels: boolean }
  | { kind: "read"; source: Source; lang: string; aim: boolean; passwords: boolean; photo?: number }
  | { kind: "ask"; source: Source; lang: string; aim: boolean; passwords: boolean; photo: number; question: string }
  | { kind: "measure"; lang: string };

/** A part is `held` if it has come but the device had no room to keep it. */
export type PartState =
  { is: "downloading"; done: number; total: number } | { is: "kept" | "held" } | { is: "failed"; fault: FaultName };

export type Request =
  | { type: "start"; threads: number }
  | { type: "download"; lang: string }
  | { type: "job"; id: number; job: Job }
  | { type: "cancel" };

export type Reply =
  | { type: "part"; part: PartName; state: PartState }
  | { type: "waiting"; id: number }
  | { type: "description"; id: number; text: string }
  | { type: "passages"; id: number; passages: Passage[]; pages: number }
  | { type: "result"; id: number; result: Result }
  | { type: "fault"; id: number; fault: FaultName };
