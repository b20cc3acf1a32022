/** From a press to its answer. Turns never queue: each drops the one before it. */

import { BAD_FILES, DOWNLOAD_FAULTS } from "../../faults";
import type { Draft, Progress } from "./events";
import { placesIn } from "./passages";
import { isWorking, type Photo, type Request, type Turn } from "./state";
import { notify, say, sayLines, tell } from "./telling";

/** With no photo the camera gives one, and with no request it is only opened. */
export function begin(draft: Draft, request: Request | null, photo: Photo | null): void {
  drop(draft);
  const id = ++draft.turns;
  const turn: Turn = {
    ...{ id, request, photo, stage: photo ? "looking" : "camera", passages: [], pages: 1, codes: [] },
    ...{ status: null, fault: null, told: 0, follows: true, at: -1 },
  };
  draft.turn = turn;
  if (draft.obstacle) return advance(draft, turn, { type: "fault", fault: draft.obstacle });
  if (hasFailedPart(draft)) downloadAgain(draft);
  draft.effects.push(request ? { type: "look", turn: id, request, photo } : { type: "open-camera", turn: id });
  if (photo) draft.effects.push({ type: "reveal", what: "card" });
}

export function drop(draft: Draft): void {
  if (isWorking(draft.turn)) draft.effects.push({ type: "cancel" });
  draft.turn = null;
}

/** What has come so far stays, with word that it is not all. */
export function stop(draft: Draft, turn: Turn): void {
  draft.effects.push({ type: "cancel" });
  Object.assign(turn, { stage: "stopped", told: turn.passages.length });
  endWait(draft);
  tell(draft);
  draft.effects.push({ type: "reveal", what: "card" });
}

export function advance(draft: Draft, turn: Turn, progress: Progress): void {
  const hadPassages = turn.passages.length > 0;
  switch (progress.type) {
    case "camera-open":
      draft.turn = null;
      return notify(draft, { key: "camera_on" });
    case "frame":
      Object.assign(turn, { photo: progress.photo, stage: "looking", passages: [], told: 0, at: -1 });
      break;
    case "waiting":
      turn.stage = "waiting";
      say(draft, { key: "waiting" });
      break;
    case "passages":
    case "result":
      receive(draft, turn, progress);
      break;
    case "fault":
      Object.assign(turn, { stage: "done", status: "error", fault: progress.fault });
  }
  endWait(draft);
  tell(draft);
  if (turn.fault && BAD_FILES.includes(turn.fault) && turn.photo === draft.chosen) giveUpFile(draft);
  // More of an answer must not pull the screen from under someone who is reading it.
  if (!hadPassages || turn.fault) draft.effects.push({ type: "reveal", what: "card" });
}

export const hasFailedPart = ({ parts }: Draft) => Object.values(parts).some((part) => part.is === "failed");

export const lacksDownload = (turn: Turn | null) => Boolean(turn?.fault && DOWNLOAD_FAULTS.includes(turn.fault));

/** What was known is forgotten, so that the outcome is said even if it is the same. */
export function downloadAgain(draft: Draft): void {
  Object.assign(draft, { parts: {}, pageIsKept: null });
  draft.effects.push({ type: "download" });
}

function receive(draft: Draft, turn: Turn, progress: Extract<Progress, { type: "passages" | "result" }>): void {
  const { passages, pages } = progress;
  const places = placesIn(passages, turn.passages);
  const said = new Set(places.slice(0, turn.told));
  const told = ([...said].findLast((place) => place >= 0) ?? -1) + 1;
  // What has been put among the passages that were said, such as a warning of glare, is said now.
  sayLines(
    draft,
    passages.slice(0, told).flatMap(({ text }, place) => (said.has(place) ? [] : [{ text }])),
  );
  Object.assign(turn, { stage: "looking", passages, pages, told, at: places[turn.at] ?? -1 });
  if (progress.type === "result")
    Object.assign(turn, { stage: "done", status: progress.status, codes: progress.codes });
  draft.opened = draft.chosen;
}

function endWait(draft: Draft): void {
  if (draft.notice?.key === "still_looking" || draft.notice?.key === "still_reading") draft.notice = null;
}

function giveUpFile(draft: Draft): void {
  if (draft.chosen === draft.opened) return;
  draft.chosen = draft.opened;
  notify(draft, { key: draft.chosen ? "last_photo_stays" : "back_to_camera" });
}
