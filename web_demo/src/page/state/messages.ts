/** The page's own messages, as they follow from the state. None is stored, so none goes stale. */

import { hasPassword, linksOf } from "../../core/wording/code-meaning";
import { type Lang, textOf } from "../strings";
import type { Message, Question, State, Turn } from "./state";

export const megabytes = (bytes: number) => Math.ceil(bytes / 1e6);

export const wordsOf = (state: State, { key, values }: Message) => textOf(state.settings.lang, key, values);

export const questionIn = (lang: Lang, question: Question) =>
  "typed" in question ? question.typed.trim() : textOf(lang, question.topic);

/** What is going on, while the answer is not whole. */
export function stageMessage({ stage, passages, pages }: Turn): Message | null {
  if (stage === "done") return null;
  if (stage === "stopped") return { key: passages.length ? "stopped_early" : "stopped" };
  if (stage === "waiting") return { key: "waiting" };
  const page = passages.at(-1)?.page;
  if (page && pages > 1) return { key: "reading_page", values: { page, pages } };
  return { key: stage === "camera" ? "opening_camera" : page ? "reading_on" : "working" };
}

/** What more can be had from the codes in an answer. */
export function hints({ settings }: State, { codes, request }: Turn): Message[] {
  const passwordIsSaid = settings.passwords && request?.kind !== "describe";
  return [
    ...(codes.some((code) => linksOf(code).length) ? [{ key: "link_hint" } as const] : []),
    ...(codes.some(hasPassword) && !passwordIsSaid ? [{ key: "password_hint" } as const] : []),
  ];
}

/** What is said after the passages. */
export function closing(state: State, turn: Turn): Message[] {
  if (turn.fault) return [{ key: turn.fault }];
  return turn.stage === "stopped" ? [stageMessage(turn)!] : hints(state, turn);
}

export interface Readiness extends Message {
  is: "downloading" | "lacking" | "ready";
}

/** How the downloads go, and whether the page will work offline. Null while that is being found out. */
export function readiness({ parts: { describing, reading }, readingBytes, pageIsKept }: State): Readiness | null {
  if (describing?.is === "failed") return { is: "lacking", key: describing.fault };
  if (describing?.is === "downloading") {
    const values = { describing: megabytes(describing.total), reading: megabytes(readingBytes) };
    return { is: "downloading", key: "downloading", values };
  }
  if (!describing || !reading) return null;
  if (reading.is === "downloading")
    return { is: "downloading", key: "downloading_reading", values: { reading: megabytes(reading.total) } };
  if (reading.is === "failed")
    return { is: "lacking", key: reading.fault === "damaged_file" ? "reading_damaged" : "reading_cut" };
  if (describing.is === "held" || reading.is === "held") return { is: "lacking", key: "storage_full" };
  if (pageIsKept === null) return null;
  return pageIsKept ? { is: "ready", key: "offline_ready" } : { is: "lacking", key: "not_kept" };
}
