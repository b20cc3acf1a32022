/** Presses in any order, with replies that come late, out of turn, or after they were cancelled. */

import assert from "node:assert/strict";

import { expect, test } from "@playwright/test";

import type { Event, Press, Progress } from "../../src/page/state/events";
import { isWorking, type Photo, wantsCamera } from "../../src/page/state/state";
import { picker } from "../support/seeded";
import { paragraph, photo, Session } from "../support/session";

const STEPS = ["back", "again", "next", "read-on", "page-back", "page-next"] as const;
const PLAIN = ["ask", "choose", "use-camera", "keep", "repeat", "copy", "stop", "retry"] as const;

/** Every answer names its photo and its language, as in "#12 en#". */
class World {
  readonly session = new Session();
  readonly pick;
  answers = 0;
  /** What is still to be reported of each turn. */
  readonly #replies = new Map<number, Progress[]>();
  readonly #late: Event[] = [];
  /** The photo that the person last asked about, worked out apart from the reducer. */
  #meant?: number;
  #lastLook = 0;
  #cancelled = true;
  #photos = 0;

  constructor(seed: number) {
    this.pick = picker(seed);
  }

  act(): void {
    const event = this.pick([this.#press, this.#press, this.#reply, this.#reply, this.#reply, this.#other])();
    if (!event) return;
    const { notice } = this.session.state;
    const said = this.session.send(event);
    this.#follow(event);
    this.#check(said);
    if (event.type === "press" && notice)
      assert.notEqual(this.session.state.notice, notice, "a notice outlived a press");
    if (event.type === "copied" && event.press !== this.session.state.presses) assert.deepEqual(said, []);
  }

  #press = (): Event | undefined => {
    if (!this.session.state.visible) return;
    const presses: Press[] = [
      { type: "request", request: { kind: "describe" } },
      { type: "request", request: { kind: "read" } },
      { type: "request", request: { kind: "ask", question: { topic: "question_date" } } },
      { type: "file", photo: photo(++this.#photos, "file") },
      { type: "step", step: this.pick(STEPS) },
      { type: "language", lang: this.session.state.settings.lang === "en" ? "zh" : "en" },
      { type: "speak", voiceMayBeRemote: false },
      ...PLAIN.map((type) => ({ type })),
    ];
    return { type: "press", press: this.pick(presses) };
  };

  #reply = (): Event | undefined => {
    const turn = this.pick([this.#lastLook, this.#lastLook, this.#lastLook - 1]);
    const progress = this.#replies.get(turn)?.shift();
    return progress && { type: "progress", turn, progress };
  };

  #other = (): Event | undefined =>
    this.pick<() => Event | undefined>([
      () => this.#late.shift(),
      () => ({ type: "visible", visible: this.pick([true, true, false]) }),
      () => ({ type: "voice-failed", blocked: false }),
      () => ({ type: "speaking", turn: this.#lastLook - this.pick([0, 1]), passage: this.pick([0, 1, 2]) }),
      () => ({ type: "part", part: "reading", state: this.pick([{ is: "kept" }, { is: "failed", fault: "failed" }]) }),
    ])();

  #follow(event: Event): void {
    if (event.type === "press" && event.press.type === "file") this.#meant = event.press.photo!.id;
    if (event.type === "press" && event.press.type === "use-camera") this.#meant = undefined;
    if (event.type === "press" && event.press.type === "request") this.#meant = this.session.state.chosen?.id;
    if (event.type === "progress" && event.turn === this.#lastLook && event.progress.type === "frame")
      this.#meant = event.progress.photo.id;
    for (const effect of this.session.effects) {
      if (effect.type === "cancel") this.#cancelled = true;
      if (effect.type === "copy") this.#late.push({ type: "copied", press: effect.press, copied: true });
      if (effect.type !== "look" && effect.type !== "open-camera") continue;
      const opened = this.pick<Progress>([{ type: "camera-open" }, { type: "fault", fault: "camera_refused" }]);
      this.#replies.set(effect.turn, effect.type === "look" ? this.#script(effect.photo) : [opened]);
      [this.#lastLook, this.#cancelled] = [effect.turn, false];
    }
  }

  #script(given: Photo | null): Progress[] {
    const shot = given ?? photo(++this.#photos);
    const passages = [1, 1, 2].map((page) => paragraph(`#${shot.id} ${this.session.state.settings.lang}#`, page));
    const result: Progress = { type: "result", passages, pages: 2, status: "ok", codes: [] };
    const rest = this.pick<Progress[]>([
      [result],
      [{ type: "waiting" }, result],
      [{ type: "passages", passages: passages.slice(0, 1), pages: 2 }, result],
      [{ type: "fault", fault: this.pick(["not_a_photo", "download_cut"]) }],
    ]);
    return given ? rest : [{ type: "frame", photo: shot }, ...rest];
  }

  #check(said: string[]): void {
    const { state, effects } = this.session;
    const { turn, notice } = state;
    const copied = effects.flatMap((effect) => (effect.type === "copy" ? [effect.text] : []));
    const given = [...said, ...copied, ...(turn?.passages ?? []).map(({ text }) => text)].join().match(/#.*?#/g) ?? [];
    for (const answer of given) assert.equal(answer, `#${this.#meant} ${state.settings.lang}#`);
    this.answers += given.length;
    if (given.length && state.chosen) assert.equal(state.chosen.id, this.#meant, "another photo is on the screen");
    if (notice?.key.startsWith("still_")) assert.ok(isWorking(turn), "it says that it is looking, and is not");
    if (notice?.key === "nothing_yet") assert.ok(!turn?.passages.length);
    if (notice?.key === "camera_on") assert.ok(!state.chosen);
    if (isWorking(turn)) assert.ok(!this.#cancelled && this.#replies.get(turn!.id)?.length, "no answer will come");
    if (!state.visible) assert.deepEqual([said, wantsCamera(state)], [[], false]);
  }
}

test("random presses never give an answer for the wrong photo, a stale notice, or a wait with no end", () => {
  let answers = 0;
  for (let seed = 1; seed <= 300; seed++) {
    const world = new World(seed);
    expect(() => Array.from({ length: 200 }, () => world.act()), `seed ${seed}`).not.toThrow();
    answers += world.answers;
  }
  expect(answers).toBeGreaterThan(10_000);
});
