/** From a press to its answer. Presses never queue: each drops the one before it. */

import { Fault, faultOf } from "../faults";
import type { Engine } from "../worker/client";
import type { Result } from "../core/result";
import type { Job, Source } from "../worker/protocol";
import type { Announcer } from "./announcer";
import { Camera } from "./camera";
import { setTicking } from "./cues";
import { element, obstacle, t, translate } from "./dom";
import { settings } from "./settings";

type Kind = "describe" | "read";

const NEEDS_LIGHT = ["dark", "noise"];
const BAD_FILE = ["not_a_photo", "heic", "too_large"];

export class Asking {
  readonly #camera = new Camera(element("view"));
  readonly #preview = element<HTMLImageElement>("chosen");
  /** While there is one, the buttons act on it in place of the camera, and say so. */
  #chosen?: Blob;
  #turn = 0;

  constructor(
    private readonly engine: Engine,
    private readonly announcer: Announcer,
  ) {}

  async ask(kind: Kind): Promise<void> {
    this.stop();
    const [turn, { lang }, chosen] = [this.#turn, settings, this.#chosen];
    this.announcer.clear();
    this.#setBusy(true);
    try {
      const result = await this.#look(kind, () => turn === this.#turn);
      if (!result || turn !== this.#turn) return;
      if (chosen && this.#preview.hidden)
        Object.assign(this.#preview, { src: URL.createObjectURL(chosen), hidden: false });
      this.announcer.answer(result.text, lang, result.status);
      // For tests and benchmarks.
      dispatchEvent(new CustomEvent("seesay-result", { detail: result }));
    } catch (error) {
      if (turn !== this.#turn) return;
      const fault = faultOf(error);
      if (BAD_FILE.includes(fault)) this.useCamera();
      this.announcer.answer(t(fault), settings.lang, "error");
    }
    this.#setBusy(false);
  }

  usePhoto(photo: Blob): Promise<void> {
    this.#camera.close();
    this.#choose(photo);
    return this.ask("describe");
  }

  useCamera(): void {
    this.#choose(undefined);
    void this.#camera.openIfAllowed();
  }

  stop(): void {
    this.#turn++;
    this.engine.cancel();
    this.#setBusy(false);
  }

  /** Let go of the camera while the page is hidden. */
  setVisible(visible: boolean): void {
    if (this.#chosen) return;
    if (visible) return void this.#camera.openIfAllowed();
    this.stop();
    this.#camera.close();
  }

  async #look(kind: Kind, isWanted: () => boolean): Promise<Result | null> {
    const unable = obstacle();
    if (unable) throw new Fault(unable);
    if (this.#chosen) return this.#run(kind, this.#chosen, isWanted);
    // Advice about the dark gives way to whatever is read, so none of it has been said yet.
    const result = await this.#run(kind, await this.#camera.frame(), isWanted);
    const lit = isWanted() && NEEDS_LIGHT.includes(result?.reason ?? "") && (await this.#camera.frameByTorch());
    return lit ? this.#run(kind, lit, isWanted) : result;
  }

  async #run(kind: Kind, source: Source, isWanted: () => boolean): Promise<Result | null> {
    if (!isWanted()) {
      if (source instanceof ImageBitmap) source.close();
      return null;
    }
    const { lang, readLabels, passwords } = settings;
    const job: Job =
      kind === "read" ? { kind, source, lang, passwords, aim: !this.#chosen } : { kind, source, lang, readLabels };
    return this.engine.run(job, {
      onWaiting: () => this.announcer.notify(t("waiting")),
      onDescription: (text) => {
        setTicking(false);
        this.announcer.answer(text, lang);
      },
    });
  }

  #choose(photo: Blob | undefined): void {
    this.#chosen = photo;
    URL.revokeObjectURL(this.#preview.src);
    this.#preview.removeAttribute("src");
    this.#preview.hidden = true;
    element("use-camera").hidden = !photo;
    for (const kind of ["describe", "read"]) {
      element(kind).querySelector("span")!.dataset.text = photo ? `${kind}_photo` : kind;
    }
    translate();
  }

  #setBusy(busy: boolean): void {
    element("card").classList.toggle("busy", busy);
    setTicking(busy);
  }
}
