/** All that the page knows. The screen is drawn from this alone, and only `update` changes it. */

import type { Code } from "../../core/readers/findings";
import type { Passage } from "../../core/wording/blocks";
import type { Status } from "../../core/wording/description";
import type { FaultName } from "../../faults";
import type { PartName } from "../../offline/catalogue";
import type { PartState, Source } from "../../worker/protocol";
import type { Settings } from "../settings";
import type { Key, Lang, Values } from "../strings";

/** A file, which has a `name`, or a frame of the camera. */
export interface Photo {
  id: number;
  source: Source;
  name: string | null;
}

/** A topic's button asks in whichever language the page is in. */
export type Question = { topic: Key } | { typed: string };

export type Request = { kind: "describe" | "read" } | { kind: "ask"; question: Question };

/** The page's own words are kept by key, so that they follow a change of language. */
export interface Message {
  key: Key;
  values?: Values;
}

/** One request and its answer. There is only ever one, so no answer can outlive its photo. */
export interface Turn {
  id: number;
  /** Null if the press was only to open the camera. */
  request: Request | null;
  /** Null until the camera has given one. */
  photo: Photo | null;
  stage: "camera" | "waiting" | "looking" | "stopped" | "done";
  passages: Passage[];
  pages: number;
  codes: Code[];
  status: Status | null;
  fault: FaultName | null;
  /** How many of its passages, and then of its closing messages, are past being said. */
  told: number;
  /** Whether passages are said as they come. They are not once the person steps through them. */
  follows: boolean;
  /** The passage that was last stepped to or spoken, or -1. */
  at: number;
}

export interface State {
  settings: Settings;
  /** Why nothing can run in this browser. */
  obstacle: FaultName | null;
  visible: boolean;
  /** While there is one, the buttons act on it in place of the camera. */
  chosen: Photo | null;
  /** The last chosen photo that opened. It comes back if the next one does not. */
  opened: Photo | null;
  questionsAreOpen: boolean;
  turn: Turn | null;
  /** About the last press, and gone at the next. */
  notice: Message | null;
  /** Count up, so that a reply that comes late is known for that. */
  turns: number;
  presses: number;
  parts: Partial<Record<PartName, PartState>>;
  readingBytes: number;
  pageIsKept: boolean | null;
  /** The languages that the device has a voice for. */
  voices: Lang[];
  voiceFailed: boolean;
}

export function initialState(known: Pick<State, "settings" | "obstacle" | "readingBytes">): State {
  return {
    ...known,
    ...{ visible: true, chosen: null, opened: null, turn: null, notice: null, turns: 0, presses: 0 },
    ...{ parts: {}, pageIsKept: null, questionsAreOpen: false, voices: [], voiceFailed: false },
  };
}

export const isWorking = (turn: Turn | null) => turn !== null && turn.stage !== "done" && turn.stage !== "stopped";

export const wantsCamera = (state: State) => state.visible && !state.chosen && !state.obstacle;

/** If not, what is said goes to the screen reader. */
export const usesVoice = ({ settings, voices, voiceFailed }: State) =>
  settings.speak && !voiceFailed && voices.includes(settings.lang);

/** The frame that was answered can be kept, to ask more of it without aiming again. */
export const canKeep = ({ chosen, turn }: State) => !chosen && Boolean(turn?.photo) && !turn?.fault;

/** A description or a label is heard whole. Anything longer is stepped through. */
export function isDocument(turn: Turn | null): boolean {
  const blocks = turn?.passages.filter(({ kind }) => kind !== "note") ?? [];
  return blocks.length > 2 || blocks.some(({ kind }) => kind === "row") || (turn?.pages ?? 1) > 1;
}
