/** What can happen to the page, and what it can do about it. */

import type { FaultName } from "../../faults";
import type { PartName } from "../../offline/catalogue";
import type { PartState } from "../../worker/protocol";
import type { Settings } from "../settings";
import type { Lang } from "../strings";
import type { Photo, Request, State, Turn } from "./state";

export type Step = "back" | "again" | "next" | "read-on" | "page-back" | "page-next";

/** What a person does. Each one silences the voice and ends the last notice. */
export type Press =
  | { type: "request"; request: Request }
  | { type: "file"; photo: Photo | null }
  | { type: "step"; step: Step }
  | { type: "language"; lang: Lang }
  | { type: "copy-link"; url: string }
  | { type: "speak"; voiceMayBeRemote: boolean }
  | { type: "ask" | "choose" | "use-camera" | "keep" | "repeat" | "copy" | "stop" | "retry" };

/** How a turn goes on. */
export type Progress =
  | { type: "camera-open" | "waiting" }
  | { type: "frame"; photo: Photo }
  | ({ type: "passages" } & Pick<Turn, "passages" | "pages">)
  | ({ type: "result" } & Pick<Turn, "passages" | "pages" | "codes" | "status">)
  | { type: "fault"; fault: FaultName };

export type Event =
  | { type: "press"; press: Press }
  | { type: "progress"; turn: number; progress: Progress }
  | { type: "start"; wasCutShort: boolean }
  | { type: "setting"; change: Partial<Settings> }
  | { type: "visible"; visible: boolean }
  | { type: "online" }
  | { type: "part"; part: PartName; state: PartState }
  | { type: "page-kept"; kept: boolean }
  | { type: "copied"; press: number; copied: boolean }
  | { type: "voices"; voices: Lang[] }
  | { type: "speaking"; turn: number; passage: number }
  /** A voice is `blocked` if the browser wants a press first. */
  | { type: "voice-failed"; blocked: boolean };

/** Something to say. `passage` is its place in the answer, if it has one. */
export interface Line {
  text: string;
  passage?: number;
}

export type Effect =
  | { type: "look"; turn: number; request: Request; photo: Photo | null }
  | { type: "open-camera"; turn: number }
  | { type: "say"; lines: Line[] }
  | { type: "copy"; press: number; text: string }
  | { type: "save"; change: Partial<Settings> }
  | { type: "reveal"; what: "card" | "notice" | "passage" }
  | { type: "hush" | "cancel" | "download" | "pick-file" | "focus-questions" };

/** The next state, while it is being made. It is a copy, and so is its turn. */
export interface Draft extends State {
  effects: Effect[];
}
