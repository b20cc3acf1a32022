/** What each button does. */

import type { Settings } from "../settings";
import type { Lang } from "../strings";
import type { Draft, Press } from "./events";
import { questionIn, wordsOf } from "./messages";
import { canKeep, isWorking, type Photo, type Request, type Turn } from "./state";
import { notify, repeat, step } from "./telling";
import { begin, downloadAgain, lacksDownload, stop } from "./turns";

export function press(draft: Draft, pressed: Press): void {
  const { turn } = draft;
  Object.assign(draft, { presses: draft.presses + 1, notice: null, voiceFailed: false });
  draft.effects.push({ type: "hush" });
  // An answer that is cut off while more is coming goes on from where it was cut.
  if (turn?.follows && isWorking(turn)) turn.told = Math.max(turn.at, 0);
  switch (pressed.type) {
    case "request":
      return request(draft, pressed.request);
    case "ask":
      draft.questionsAreOpen = !draft.questionsAreOpen;
      return draft.questionsAreOpen ? void draft.effects.push({ type: "focus-questions" }) : undefined;
    case "choose":
      return void draft.effects.push({ type: "pick-file" });
    case "file":
      return useFile(draft, pressed.photo);
    case "use-camera":
      draft.chosen = draft.opened = null;
      return begin(draft, null, null);
    case "keep":
      if (!canKeep(draft)) return;
      draft.chosen = draft.opened = turn!.photo;
      return notify(draft, { key: "photo_kept" });
    case "repeat":
      return turn && (turn.passages.length || !isWorking(turn)) ? repeat(draft, turn) : notYet(draft);
    case "step":
      return turn?.passages.length ? step(draft, turn, pressed.step) : notYet(draft);
    case "copy":
      return turn && !isWorking(turn) ? copyAnswer(draft, turn) : notYet(draft);
    case "copy-link":
      return copy(draft, pressed.url);
    case "stop":
      return turn && isWorking(turn) ? stop(draft, turn) : undefined;
    case "retry":
      downloadAgain(draft);
      return turn && lacksDownload(turn) ? begin(draft, turn.request, turn.photo) : undefined;
    case "speak":
      return toggleVoice(draft, pressed.voiceMayBeRemote);
    case "language":
      return useLanguage(draft, pressed.lang);
  }
}

export function choose(draft: Draft, change: Partial<Settings>): void {
  draft.settings = { ...draft.settings, ...change };
  draft.effects.push({ type: "save", change });
}

function request(draft: Draft, request: Request): void {
  const isEmpty = request.kind === "ask" && !questionIn(draft.settings.lang, request.question);
  if (isEmpty) notify(draft, { key: "no_question" });
  else begin(draft, request, draft.chosen);
}

function useFile(draft: Draft, photo: Photo | null): void {
  if (!photo) return notify(draft, { key: "nothing_pasted" });
  draft.chosen = photo;
  // Someone who opens a document wants its words.
  const isDocument = /\b(pdf|tiff)$/.test((photo.source as Blob).type) || /\.(pdf|tiff?)$/i.test(photo.name ?? "");
  begin(draft, { kind: isDocument ? "read" : "describe" }, photo);
}

function notYet(draft: Draft): void {
  notify(draft, { key: isWorking(draft.turn) ? "still_looking" : "nothing_yet" });
}

function copyAnswer(draft: Draft, { passages, fault, stage }: Turn): void {
  if (!passages.length && !fault) return notYet(draft);
  const ending = fault ?? (stage === "stopped" ? "stopped_early" : null);
  const lines = [passages.map(({ text, pause }) => text + pause).join(""), ending && wordsOf(draft, { key: ending })];
  copy(draft, lines.filter(Boolean).join("\n"));
}

function copy(draft: Draft, text: string): void {
  draft.effects.push({ type: "copy", press: draft.presses, text });
}

const hasVoice = ({ voices, settings }: Draft) => voices.includes(settings.lang);

function toggleVoice(draft: Draft, mayBeRemote: boolean): void {
  choose(draft, { speak: !draft.settings.speak });
  const on = mayBeRemote ? "voice_on_android" : "voice_on";
  notify(draft, { key: !draft.settings.speak ? "voice_off" : hasVoice(draft) ? on : "no_voice" });
}

/** The answer is made again from the same photo, since each language has a decoder of its own. */
function useLanguage(draft: Draft, lang: Lang): void {
  const { turn } = draft;
  choose(draft, { lang });
  if (draft.settings.speak && !hasVoice(draft)) notify(draft, { key: "no_voice" });
  else if (!turn) notify(draft, { key: "language_set" });
  if (!turn) return;
  if (isWorking(turn) || turn.passages.length) begin(draft, turn.request, turn.photo);
  else repeat(draft, turn);
}
