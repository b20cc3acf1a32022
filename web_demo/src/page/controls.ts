/** Buttons, keys, files and settings, turned into events. */

import type { App } from "./app";
import { confirmPress } from "./device/cues";
import { spokenLanguages, VOICE_MAY_BE_REMOTE } from "./device/voice";
import { element } from "./dom";
import { photoOf } from "./looking";
import { otherLanguage } from "./screen/draw";
import type { Press, Step } from "./state/events";
import type { Question } from "./state/state";
import type { Key } from "./strings";

export function bindControls(app: App): void {
  bindButtons(app);
  bindQuestions(app);
  bindFiles(app);
  document.addEventListener("keydown", (event) => onKey(app, event));
  element("settings").onchange = ({ target }) => {
    const { name, type, checked, value } = target as HTMLInputElement;
    app.dispatch({ type: "setting", change: { [name]: type === "checkbox" ? checked : value } });
  };
}

function press(app: App, press: Press): void {
  confirmPress();
  // Safari does not always tell when its voices have loaded.
  app.dispatch({ type: "voices", voices: spokenLanguages() });
  app.dispatch({ type: "press", press });
}

export function useFile(app: App, file: File | undefined): void {
  press(app, { type: "file", photo: file ? photoOf(file) : null });
}

function bindButtons(app: App): void {
  const bind = (button: HTMLElement, pressed: () => Press) => (button.onclick = () => press(app, pressed()));
  for (const kind of ["describe", "read"] as const) bind(element(kind), () => ({ type: "request", request: { kind } }));
  for (const type of ["ask", "choose", "use-camera", "keep", "repeat", "copy", "stop", "retry"] as const)
    bind(element(type), () => ({ type }));
  for (const button of document.querySelectorAll<HTMLElement>("#steps button"))
    bind(button, () => ({ type: "step", step: button.id as Step }));
  bind(element("speak"), () => ({ type: "speak", voiceMayBeRemote: VOICE_MAY_BE_REMOTE }));
  bind(element("language"), () => ({ type: "language", lang: otherLanguage(app.state)! }));
  element("links").onclick = ({ target }) => {
    if (target instanceof HTMLButtonElement) press(app, { type: "copy-link", url: target.value });
  };
}

function bindQuestions(app: App): void {
  const ask = (question: Question) => press(app, { type: "request", request: { kind: "ask", question } });
  for (const button of document.querySelectorAll<HTMLButtonElement>("#topics button"))
    button.onclick = () => ask({ topic: button.value as Key });
  element("typing").onsubmit = (event) => {
    event.preventDefault();
    const typed = element<HTMLInputElement>("question").value;
    // A phone's keyboard would cover the answer.
    if (typed.trim()) element("send").focus({ preventScroll: true });
    ask({ typed });
  };
}

/** A screen reader keeps plain letters for itself, so each key also works with Alt and Shift. */
function onKey(app: App, event: KeyboardEvent): void {
  if (event.isComposing) return;
  if (event.key === "Escape") return element("stop").click();
  const takesLetters = (event.target as Element).matches("select, [type=text]");
  const plain = app.state.settings.letterKeys && !event.altKey && !takesLetters;
  if (event.ctrlKey || event.metaKey || event.repeat || !(plain || (event.altKey && event.shiftKey))) return;
  // Option makes another character of a letter, and an input method hides it.
  const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : /^Key([A-Z])$/.exec(event.code)?.[1];
  const button = document.querySelector<HTMLElement>(`[aria-keyshortcuts="Alt+Shift+${letter}"]`);
  if (!button || button.closest("[hidden]")) return;
  event.preventDefault();
  button.click();
}

function bindFiles(app: App): void {
  const takeFirst = (files: FileList | null | undefined) =>
    useFile(app, [...(files ?? [])].find((file) => /^image\/|\/pdf$/.test(file.type)) ?? files?.[0]);
  const input = element<HTMLInputElement>("file");
  input.onchange = () => {
    if (input.files?.length) takeFirst(input.files);
    // Or the same file could not be chosen twice.
    input.value = "";
  };
  document.addEventListener("paste", ({ clipboardData, target }) => {
    if (clipboardData?.files.length || target !== element("question")) takeFirst(clipboardData?.files);
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    takeFirst(event.dataTransfer?.files);
  });
}
