/** The back camera, which is open only while the page is in view. */

import { Fault, type FaultName } from "../../faults";
import { pause } from "./browser";
import { closestFocusing } from "./lenses";

// 4:3 is the whole of a phone's sensor, and this many pixels are enough for small print.
const WANTED: MediaTrackConstraints = { facingMode: "environment", width: 1920, height: 1440 };
// For exposure and focus, after the camera or its torch comes on.
const SETTLE_MS = 800;
const NO_PICTURE_MS = 5000;

const FAULTS: Partial<Record<string, FaultName>> = {
  NotAllowedError: "camera_refused",
  SecurityError: "camera_refused",
  NotFoundError: "camera_missing",
  OverconstrainedError: "camera_missing",
};

export class Camera {
  #opening?: Promise<MediaStreamTrack>;
  #torchUsers = 0;
  #wanted = false;

  constructor(private readonly video: HTMLVideoElement) {}

  /** While it is wanted, it is opened if that takes no question to the person. A fault is told at the next press. */
  async setWanted(wanted: boolean): Promise<void> {
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    if (!wanted) return this.#close();
    try {
      const { state } = await navigator.permissions.query({ name: "camera" });
      if (state === "granted" && this.#wanted) await this.open();
    } catch {
      // Older browsers can't be asked.
    }
  }

  async frame(): Promise<ImageBitmap> {
    const track = await this.open();
    try {
      // A camera that another app has taken leaves its last picture in the view.
      if (track.muted || track.readyState !== "live") throw new Error("the camera has stopped");
      if (this.video.paused) await this.#play();
      return await createImageBitmap(this.video);
    } catch (error) {
      this.#close();
      throw new Fault("camera_taken", error);
    }
  }

  /** Null if it has no torch, or is closed. */
  async frameByTorch(): Promise<ImageBitmap | null> {
    const track = await this.#opening?.catch(() => null);
    if (!track || !(track.getCapabilities?.() as { torch?: boolean } | undefined)?.torch) return null;
    const light = (torch: boolean) => track.applyConstraints({ ...WANTED, advanced: [{ torch } as object] });
    this.#torchUsers++;
    try {
      await light(true);
      await pause(SETTLE_MS);
      return await createImageBitmap(this.video);
    } catch {
      return null;
    } finally {
      if (!--this.#torchUsers) light(false).catch(() => {});
    }
  }

  #close(): void {
    for (const track of (this.video.srcObject as MediaStream | null)?.getTracks() ?? []) track.stop();
    this.#opening = undefined;
    this.video.srcObject = null;
    this.video.hidden = true;
  }

  open(): Promise<MediaStreamTrack> {
    if (this.#opening) return this.#opening;
    const opening: Promise<MediaStreamTrack> = this.#start(() => this.#opening === opening).catch((error: Error) => {
      if (this.#opening === opening) this.#close();
      throw new Fault(FAULTS[error.name] ?? "camera_taken", error);
    });
    return (this.#opening = opening);
  }

  async #start(isWanted: () => boolean): Promise<MediaStreamTrack> {
    if (!navigator.mediaDevices) throw new DOMException("no cameras are offered", "NotFoundError");
    const stream = await openBestLens();
    const [track] = stream.getVideoTracks();
    if (!isWanted()) {
      track.stop();
      throw new Error("the camera was closed as it opened");
    }
    track.onended = () => this.#close();
    this.video.srcObject = stream;
    this.video.hidden = false;
    await this.#play();
    await pause(SETTLE_MS);
    return track;
  }

  #play(): Promise<void> {
    const tooLate = pause(NO_PICTURE_MS).then(() => Promise.reject(new Error("the camera gives no picture")));
    return Promise.race([this.video.play(), tooLate]);
  }
}

/** The lenses have no names until one has been opened, so the first time may take two tries. */
async function openBestLens(): Promise<MediaStream> {
  const { mediaDevices } = navigator;
  const best = async () => closestFocusing(await mediaDevices.enumerateDevices());
  const openAny = () => mediaDevices.getUserMedia({ video: WANTED });
  const openLens = (exact: string) =>
    mediaDevices.getUserMedia({ video: { ...WANTED, deviceId: { exact } } }).catch((error: Error) => {
      if (FAULTS[error.name] === "camera_refused") throw error;
      return openAny();
    });
  const known = await best();
  if (known) return openLens(known);
  const stream = await openAny();
  const [[track], better] = [stream.getVideoTracks(), await best()];
  if (!better || better === track.getSettings().deviceId) return stream;
  track.stop();
  return openLens(better);
}
