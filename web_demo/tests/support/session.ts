/** The page's reducer with no browser, and a record of what it asks for. */

import { type Passage, passageOf } from "../../src/core/wording/blocks";
import type { Settings } from "../../src/page/settings";
import type { Effect, Event, Press, Progress } from "../../src/page/state/events";
import { initialState, type Photo } from "../../src/page/state/state";
import { update } from "../../src/page/state/update";

const SETTINGS: Settings = {
  lang: "en",
  speak: false,
  readLabels: true,
  passwords: false,
  letterKeys: true,
  theme: "",
};

export const photo = (id: number, name: string | null = null): Photo => ({ id, name, source: new Blob() });

export const paragraph = (text: string, page = 1): Passage => passageOf("paragraph", text, page);

export class Session {
  state;
  effects: Effect[] = [];

  constructor(settings: Partial<Settings> = {}) {
    this.state = initialState({ settings: { ...SETTINGS, ...settings }, obstacle: null, readingBytes: 44e6 });
    this.send({ type: "voices", voices: ["en", "zh"] });
  }

  /** Gives what is said. The last state is frozen, so a reducer that changed it would throw. */
  send(event: Event): string[] {
    for (const part of [this.state, this.state.turn, this.state.parts, this.state.settings]) Object.freeze(part);
    [this.state, this.effects] = update(this.state, event);
    return this.effects.flatMap((effect) => (effect.type === "say" ? effect.lines.map(({ text }) => text) : []));
  }

  press(press: Press): string[] {
    return this.send({ type: "press", press });
  }

  report(progress: Progress): string[] {
    return this.send({ type: "progress", turn: this.state.turns, progress });
  }

  finish(passages: Passage[], pages = 1): string[] {
    return this.report({ type: "result", passages, pages, status: "ok", codes: [] });
  }
}
