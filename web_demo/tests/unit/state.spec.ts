import { expect, test } from "@playwright/test";

import type { Step } from "../../src/page/state/events";
import { readiness, stageMessage } from "../../src/page/state/messages";
import { type Key, textOf } from "../../src/page/strings";
import { paragraph, photo, Session } from "../support/session";

const en = (key: Key) => textOf("en", key);
const LETTER = [paragraph("a"), paragraph("b"), paragraph("c", 2), paragraph("d", 2), paragraph("e", 4)];

function reading(speak = false): Session {
  const session = new Session({ speak });
  session.press({ type: "file", photo: photo(1, "letter") });
  return session;
}

test("each passage is said once, as it comes", () => {
  const session = reading(true);
  expect(session.report({ type: "passages", passages: LETTER.slice(0, 1), pages: 4 })).toEqual(["a"]);
  expect(session.report({ type: "passages", passages: LETTER.slice(0, 3), pages: 4 })).toEqual(["b", "c"]);
  expect(stageMessage(session.state.turn!)).toEqual({ key: "reading_page", values: { page: 2, pages: 4 } });
  expect(session.finish(LETTER, 4)).toEqual(["d", "e"]);
});

test("an answer that does not begin as it was said to is said whole", () => {
  const session = reading();
  session.report({ type: "passages", passages: [paragraph("x")], pages: 1 });
  expect(session.finish(LETTER.slice(0, 2))).toEqual(["a", "b"]);
});

test("advice that is put before what was said is said late, and nothing twice", () => {
  const session = reading(true);
  session.report({ type: "passages", passages: LETTER.slice(0, 2), pages: 4 });
  session.send({ type: "speaking", turn: 1, passage: 1 });
  expect(session.finish([paragraph("glare"), ...LETTER], 4)).toEqual(["glare", "c", "d", "e"]);
  expect(session.press({ type: "step", step: "again" })).toEqual(["b"]);
});

test("a screen reader gets one page, and word that there are more", () => {
  const session = reading();
  expect(session.report({ type: "passages", passages: LETTER.slice(0, 3), pages: 4 })).toEqual([
    "a",
    "b",
    textOf("en", "end_of_page", { page: 1, pages: 4 }),
  ]);
  expect(session.finish(LETTER, 4)).toEqual([]);
});

test("steps go by passage and by page, and say where there is no further to go", () => {
  const session = reading();
  session.finish(LETTER, 4);
  const end = (page: number) => textOf("en", "end_of_page", { page, pages: 4 });
  const walk: [Step, ...string[]][] = [
    ["back", en("at_start")],
    ["page-back", en("first_page")],
    ["next", "a"],
    ["next", "b"],
    ["again", "b"],
    ["page-next", "c", "d", end(2)],
    ["next", "d"],
    ["read-on", "d", end(2)],
    ["page-next", "e"],
    ["next", en("at_end")],
    ["page-next", en("last_page")],
    ["page-back", "c", "d", end(2)],
    ["back", "b"],
  ];
  expect(walk.map(([step]) => [step, ...session.press({ type: "step", step })])).toEqual(walk);
});

test("steps go on from what the voice is saying, and then what comes does not interrupt", () => {
  const session = reading(true);
  session.report({ type: "passages", passages: LETTER.slice(0, 3), pages: 4 });
  session.send({ type: "speaking", turn: 1, passage: 1 });
  expect(session.press({ type: "step", step: "next" })).toEqual(["c"]);
  expect(session.press({ type: "step", step: "next" })).toEqual([en("still_reading")]);
  expect(session.finish(LETTER, 4)).toEqual([]);
  expect(session.state.notice).toBeNull();
});

test("a press that cuts the voice off skips nothing of an answer that is still coming", () => {
  const session = reading(true);
  session.report({ type: "passages", passages: LETTER.slice(0, 3), pages: 4 });
  session.send({ type: "speaking", turn: 1, passage: 1 });
  expect(session.press({ type: "copy" })).toEqual([en("still_looking")]);
  expect(session.finish(LETTER, 4)).toEqual(["b", "c", "d", "e"]);
});

test("an answer that was stopped is never taken for the whole", () => {
  const session = reading();
  session.report({ type: "passages", passages: LETTER.slice(0, 1), pages: 1 });
  expect(session.press({ type: "stop" })).toEqual([en("stopped_early")]);
  expect(session.state.turn?.status).toBeNull();
  expect(session.press({ type: "repeat" })).toEqual(["a", en("stopped_early")]);
  session.press({ type: "step", step: "next" });
  expect(session.press({ type: "step", step: "next" })).toEqual([en("stopped_early")]);
  session.press({ type: "copy" });
  expect(session.effects.at(-1)).toMatchObject({ type: "copy", text: `a\n${en("stopped_early")}` });
});

test("a download that mends itself answers a chosen photo, but not an old frame", () => {
  for (const chosen of [true, false]) {
    const session = chosen ? reading() : new Session();
    if (!chosen) session.press({ type: "request", request: { kind: "describe" } });
    session.send({ type: "part", part: "describing", state: { is: "failed", fault: "download_cut" } });
    session.report({ type: "fault", fault: "download_cut" });
    session.send({ type: "part", part: "describing", state: { is: "downloading", done: 0, total: 9 } });
    expect(session.state.turn?.stage).toBe(chosen ? "looking" : undefined);
  }
});

test("it is ready to work offline only with the page and both parts kept", () => {
  const session = new Session();
  session.send({ type: "page-kept", kept: true });
  session.send({ type: "part", part: "describing", state: { is: "kept" } });
  const states = [{ is: "failed", fault: "download_cut" }, { is: "held" }, { is: "kept" }] as const;
  const seen = states.map(
    (state) => (session.send({ type: "part", part: "reading", state }), readiness(session.state)),
  );
  expect(seen.map((ready) => ready?.is)).toEqual(["lacking", "lacking", "ready"]);
});
