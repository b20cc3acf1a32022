/** Carrying out a turn: a frame from the camera if it needs one, and then the worker's answer. */

import type { Result } from "../core/result";
import { type Passage, passageOf } from "../core/wording/blocks";
import { withoutAdvice } from "../core/wording/no-camera";
import { faultOf } from "../faults";
import type { Engine } from "../worker/client";
import type { Job, Source } from "../worker/protocol";
import type { Camera } from "./device/camera";
import type { Settings } from "./settings";
import type { Progress } from "./state/events";
import { questionIn } from "./state/messages";
import { splitAfter } from "./state/passages";
import type { Photo, Request } from "./state/state";

const NEEDS_LIGHT = ["dark", "noise"];

let photos = 0;

export const photoOf = (source: Source): Photo => ({
  id: ++photos,
  source,
  name: source instanceof File ? source.name : null,
});

export interface Looking {
  engine: Engine;
  camera: Camera;
  settings: Settings;
  /** False once the turn has been dropped or stopped. */
  isWanted: () => boolean;
  report: (progress: Progress) => void;
}

export async function look(looking: Looking, request: Request, photo: Photo | null): Promise<void> {
  try {
    const result = await (photo ? run(looking, request, photo) : runOnCamera(looking, request));
    if (!result || !looking.isWanted()) return;
    const { passages, status, codes } = result;
    // A short answer about a long file has no pages to go through.
    const pages = passages.reduce((last, { page }) => Math.max(last, page), 1);
    looking.report({ type: "result", passages, pages, status, codes: codes ?? [] });
    // For tests and benchmarks.
    dispatchEvent(new CustomEvent("seesay-result", { detail: result }));
  } catch (error) {
    looking.report({ type: "fault", fault: faultOf(error) });
  }
}

export async function openCamera({ camera, report }: Looking): Promise<void> {
  await camera.open().then(
    () => report({ type: "camera-open" }),
    (error) => report({ type: "fault", fault: faultOf(error) }),
  );
}

async function runOnCamera(looking: Looking, request: Request): Promise<Result | null> {
  const { camera, isWanted, report } = looking;
  const runOn = (frame: ImageBitmap) => {
    if (!isWanted()) return (frame.close(), null);
    const photo = photoOf(frame);
    report({ type: "frame", photo });
    return run(looking, request, photo);
  };
  // Advice about the dark gives way to whatever is read, so none of it has been said yet.
  const result = await runOn(await camera.frame());
  // The torch would give a false answer to whether the light is on.
  const needsLight = NEEDS_LIGHT.includes(result?.reason ?? "") && result?.topic !== "light";
  const lit = isWanted() && needsLight && (await camera.frameByTorch());
  return lit ? runOn(lit) : result;
}

async function run({ engine, settings, report }: Looking, request: Request, photo: Photo): Promise<Result | null> {
  const worded = (text: string) => (photo.name === null ? text : withoutAdvice(text, settings.lang));
  let [opening, early] = ["", new Array<Passage>()];
  const result = await engine.run(jobFor(request, photo, settings), {
    onWaiting: () => report({ type: "waiting" }),
    onDescription: (text) => {
      opening = worded(text);
      report({ type: "passages", passages: [passageOf("note", opening)], pages: 1 });
    },
    onPassages: (more, pages) => report({ type: "passages", passages: (early = [...early, ...more]), pages }),
  });
  if (!result) return null;
  const passages = result.passages.map((passage) => ({ ...passage, text: worded(passage.text) }));
  return { ...result, text: worded(result.text), passages: splitAfter(opening, passages) };
}

function jobFor(request: Request, { id: photo, source, name }: Photo, { lang, readLabels, passwords }: Settings): Job {
  const aim = name === null;
  if (request.kind === "ask")
    return { kind: "ask", source, photo, lang, question: questionIn(lang, request.question), aim, passwords };
  return request.kind === "read"
    ? { kind: "read", source, photo, lang, passwords, aim }
    : { kind: "describe", source, lang, readLabels };
}
