/** Holds the state, and makes the screen, the camera and the worker follow it. */

import { keepPage } from "../offline/registration";
import { Engine, mostThreads } from "../worker/client";
import { copyText } from "./device/browser";
import { Camera } from "./device/camera";
import { setTicking } from "./device/cues";
import { Voice } from "./device/voice";
import { element } from "./dom";
import { look, type Looking, openCamera } from "./looking";
import { announce, withdraw } from "./screen/announcer";
import { draw, reveal } from "./screen/draw";
import { saveSettings } from "./settings";
import type { Effect, Event, Line } from "./state/events";
import { isWorking, type State, usesVoice, wantsCamera } from "./state/state";
import { update } from "./state/update";

const sourcesIn = ({ chosen, opened, turn }: State) => [chosen, opened, turn?.photo].map((photo) => photo?.source);

export class App {
  readonly #camera = new Camera(element("view"));
  readonly #engine = new Engine(mostThreads(), (part, state) => this.dispatch({ type: "part", part, state }));
  readonly #voice = new Voice((blocked) => queueMicrotask(() => this.dispatch({ type: "voice-failed", blocked })));
  #state: State;

  constructor(state: State) {
    draw((this.#state = state));
  }

  get state(): State {
    return this.#state;
  }

  dispatch(event: Event): void {
    const before = this.#state;
    const [state, effects] = update(before, event);
    this.#state = state;
    draw(state, before);
    void this.#camera.setWanted(wantsCamera(state));
    setTicking(state.visible && isWorking(state.turn) && !state.turn?.passages.length);
    for (const effect of effects) void this.#carryOut(effect);
    // A frame holds megabytes that the garbage collector does not see.
    for (const source of sourcesIn(before))
      if (source instanceof ImageBitmap && !sourcesIn(state).includes(source)) source.close();
  }

  async #carryOut(effect: Effect): Promise<void> {
    const { lang } = this.#state.settings;
    switch (effect.type) {
      case "look":
        return look(this.#looking(effect.turn), effect.request, effect.photo);
      case "open-camera":
        return openCamera(this.#looking(effect.turn));
      case "cancel":
        return this.#engine.cancel();
      case "download":
        this.#engine.download(lang);
        return this.dispatch({ type: "page-kept", kept: await keepPage() });
      case "say":
        return this.#say(effect.lines);
      case "hush":
        withdraw();
        this.#voice.hush();
        return usesVoice(this.#state) ? this.#voice.prime(lang) : undefined;
      case "copy":
        return this.dispatch({ type: "copied", press: effect.press, copied: await copyText(effect.text) });
      case "pick-file":
        return element("file").click();
      case "focus-questions":
        element("questions").scrollIntoView({ block: "nearest" });
        return element("questions").querySelector("button")!.focus();
      case "save":
        return saveSettings(effect.change);
      case "reveal":
        return reveal(this.#state, effect.what);
    }
  }

  /** By our voice or by the screen reader, and never by both. */
  #say(lines: Line[]): void {
    const { settings, turn } = this.#state;
    if (!usesVoice(this.#state)) return announce(lines, settings.lang);
    for (const { text, passage } of lines) {
      this.#voice.speak(text, settings.lang, () => {
        if (turn && passage !== undefined) this.dispatch({ type: "speaking", turn: turn.id, passage });
      });
    }
  }

  #looking(turn: number): Looking {
    return {
      engine: this.#engine,
      camera: this.#camera,
      settings: this.#state.settings,
      isWanted: () => this.#state.turn?.id === turn && isWorking(this.#state.turn),
      report: (progress) => this.dispatch({ type: "progress", turn, progress }),
    };
  }
}
