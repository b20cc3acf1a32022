/** The page's one reducer: a pure function from a state and an event to the next state, and what to do about it. */

import type { PartName } from "../../offline/catalogue";
import type { PartState } from "../../worker/protocol";
import type { Draft, Effect, Event } from "./events";
import { readiness } from "./messages";
import { choose, press } from "./presses";
import { isWorking, type State } from "./state";
import { notify, say, tell, tellFrom } from "./telling";
import { advance, begin, drop, hasFailedPart, lacksDownload, stop } from "./turns";

export function update(state: State, event: Event): [State, Effect[]] {
  const draft: Draft = { ...state, turn: state.turn && { ...state.turn }, effects: [] };
  apply(draft, event);
  const ready = readiness(draft);
  if (ready && ready.key !== readiness(state)?.key) say(draft, ready);
  const { effects, ...next } = draft;
  return [next, effects];
}

function apply(draft: Draft, event: Event): void {
  const { turn } = draft;
  switch (event.type) {
    case "press":
      return press(draft, event.press);
    case "progress":
      return turn?.id === event.turn && isWorking(turn) ? advance(draft, turn, event.progress) : undefined;
    case "start":
      if (draft.obstacle) return begin(draft, null, null);
      if (event.wasCutShort) notify(draft, { key: "updated" });
      return check(draft);
    case "setting":
      draft.notice = null;
      return choose(draft, event.change);
    case "visible":
      return setVisible(draft, event.visible);
    case "online":
      return check(draft);
    case "part":
      return hearPart(draft, event.part, event.state);
    case "page-kept":
      draft.pageIsKept = event.kept;
      return;
    case "copied":
      return event.press === draft.presses ? notify(draft, { key: event.copied ? "copied" : "not_copied" }) : undefined;
    case "voices":
      draft.voices = event.voices;
      return;
    case "speaking":
      if (turn?.id === event.turn && event.passage < turn.passages.length) turn.at = event.passage;
      return;
    case "voice-failed":
      return loseVoice(draft, event.blocked);
  }
}

/** Fetch whatever is missing: at first, after a failure, or after the browser has evicted it. */
function check(draft: Draft): void {
  if (!draft.obstacle) draft.effects.push({ type: "download" });
}

/** Work on a photo goes on while the page is hidden, and is said on return. Only the camera can't. */
function setVisible(draft: Draft, visible: boolean): void {
  const { turn } = draft;
  draft.visible = visible;
  if (!visible) return turn?.stage === "camera" ? stop(draft, turn) : undefined;
  check(draft);
  tell(draft);
}

function hearPart(draft: Draft, part: PartName, state: PartState): void {
  const { turn } = draft;
  const hasEnded = draft.parts[part]?.is === "downloading" && state.is !== "downloading";
  const hadFailed = hasFailedPart(draft);
  draft.parts = { ...draft.parts, [part]: state };
  if (hasEnded && turn?.stage === "waiting") turn.stage = "looking";
  if (!turn || !lacksDownload(turn) || !hadFailed || hasFailedPart(draft)) return;
  // The download has begun again unasked. By now the camera may face something else.
  draft.notice = null;
  if (draft.chosen) begin(draft, turn.request, draft.chosen);
  else drop(draft);
}

/** The screen reader gets what the voice did not say. The next press gives the voice another try. */
function loseVoice(draft: Draft, blocked: boolean): void {
  if (draft.voiceFailed) return;
  draft.voiceFailed = true;
  if (!blocked) notify(draft, { key: "voice_failed" });
  if (draft.turn) tellFrom(draft, draft.turn, Math.max(draft.turn.at, 0));
}
