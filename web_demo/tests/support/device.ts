/** Stands in for what a headless browser lacks: voices, a screen reader, lenses, a torch, a buzzer, and being hidden. Runs in the page. */

export interface Device {
  spoken: { text: string; voice?: string }[];
  /** What was put in a live region. */
  announced: string[];
  cancels: number;
  buzzes: number;
  /** An error's name, or "never starts". */
  voiceError?: string;
  cameraError?: string;
  /** The names of the cameras, and the one last asked for. */
  lenses?: string[];
  lens?: string;
  /** Every state that the torch was put in. There is a torch only while there is such a list. */
  torch?: boolean[];
  tracks: MediaStreamTrack[];
  setHidden(hidden: boolean): void;
}

declare global {
  var device: Device;
}

export function standIn(): void {
  if (location.href === "about:blank") return;
  const define = (on: object, name: string, value: unknown) =>
    Object.defineProperty(on, name, { value, configurable: true });
  const setHidden = (hidden: boolean) => {
    define(document, "hidden", hidden);
    document.dispatchEvent(new Event("visibilitychange"));
  };
  self.device = { spoken: [], announced: [], cancels: 0, buzzes: 0, tracks: [], setHidden };
  // Threads that share a core only wait for each other, so one test alone asks for them.
  define(navigator, "hardwareConcurrency", Number(new URLSearchParams(location.search).get("cores") ?? 1));
  define(navigator, "vibrate", () => ++device.buzzes);

  new MutationObserver((changes) => {
    const live = changes.filter(({ target }) => target instanceof Element && target.closest("[aria-live=polite]"));
    const added = live.flatMap(({ addedNodes }) => [...addedNodes].flatMap((node) => [...node.childNodes]));
    device.announced.push(...added.map((node) => node.textContent!));
  }).observe(document, { childList: true, subtree: true });

  const voices = [
    { name: "server", lang: "en-US", localService: false, default: true, voiceURI: "" },
    { name: "English", lang: "en_GB", localService: true, default: false, voiceURI: "" },
    { name: "Cantonese", lang: "zh-HK", localService: true, default: false, voiceURI: "" },
    { name: "Mandarin", lang: "zh-CN", localService: true, default: false, voiceURI: "" },
  ];
  define(self, "SpeechSynthesisUtterance", function (text: string) {
    return { text };
  });
  define(speechSynthesis, "getVoices", () => voices);
  define(speechSynthesis, "cancel", () => device.cancels++);
  define(speechSynthesis, "speak", (utterance: SpeechSynthesisUtterance) => {
    const error = device.voiceError;
    const event = { error } as SpeechSynthesisErrorEvent;
    if (error === "never starts") return;
    if (error) return void setTimeout(() => void utterance.onerror?.(event));
    if (utterance.text.trim()) device.spoken.push({ text: utterance.text, voice: utterance.voice?.name });
    setTimeout(() => void (utterance.onstart?.(event), utterance.onend?.(event)));
  });

  const { mediaDevices } = navigator;
  const open = mediaDevices.getUserMedia.bind(mediaDevices);
  define(mediaDevices, "enumerateDevices", () =>
    Promise.resolve((device.lenses ?? []).map((label) => ({ kind: "videoinput", label, deviceId: label }))),
  );
  define(mediaDevices, "getUserMedia", async ({ video }: { video: { deviceId?: { exact: string } } }) => {
    if (device.cameraError) throw new DOMException("", device.cameraError);
    const stream = await open({ video: { ...video, deviceId: undefined } });
    device.lens = video.deviceId?.exact;
    const [track] = stream.getTracks();
    device.tracks.push(track);
    define(track, "getCapabilities", () => ({ torch: Boolean(device.torch) }));
    define(track, "applyConstraints", ({ advanced }: { advanced: { torch: boolean }[] }) =>
      Promise.resolve(device.torch?.push(advanced[0].torch)),
    );
    return stream;
  });
}
