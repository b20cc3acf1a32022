/** The screen, drawn from the state. */

import { linksOf } from "../../core/wording/code-meaning";
import { applyTheme, drawProgress, element, make, setText, translate } from "../dom";
import { OFFERED } from "../settings";
import { hints, questionIn, readiness, stageMessage, wordsOf } from "../state/messages";
import { canKeep, isDocument, isWorking, type Message, type State } from "../state/state";
import { pageAt } from "../state/telling";
import { LANGUAGES } from "../strings";
import { drawAnswer, passageElement } from "./answer";
import { drawPicture } from "./picture";

export const otherLanguage = ({ settings }: State) => OFFERED.find((lang) => lang !== settings.lang);

export function draw(state: State, before?: State): void {
  const focused = document.activeElement;
  if (state.settings !== before?.settings) drawSettings(state);
  drawReadiness(state);
  drawPicture(state);
  drawButtons(state);
  drawAnswer(state, before);
  drawCard(state);
  if (state.turn?.codes !== before?.turn?.codes || state.settings !== before?.settings) drawLinks(state);
  // The focus would fall to the top of the page when what had it goes.
  if (focused && (!focused.isConnected || focused.closest("[hidden]")))
    element("describe").focus({ preventScroll: true });
}

/** With large text, little more than one of these fits on the screen. */
export function reveal(state: State, what: "card" | "notice" | "passage"): void {
  const whole = element(what === "notice" ? "notice" : "card");
  whole.scrollIntoView({ block: "nearest" });
  if (what === "passage" && state.turn) passageElement(state.turn.at)?.scrollIntoView({ block: "nearest" });
}

function show(state: State, id: string, ...messages: (Message | null)[]): void {
  const words = messages.flatMap((message) => (message ? [wordsOf(state, message)] : []));
  setText(element(id), words.join(LANGUAGES[state.settings.lang].space));
}

function drawSettings(state: State): void {
  const { settings } = state;
  translate(settings.lang);
  applyTheme(settings.theme);
  element("speak").setAttribute("aria-pressed", String(settings.speak));
  const other = otherLanguage(state);
  element("language").hidden = !other;
  if (other) Object.assign(element("language"), { textContent: LANGUAGES[other].name, lang: LANGUAGES[other].tag });
  for (const box of document.querySelectorAll<HTMLInputElement>("#settings [type=checkbox]"))
    box.checked = settings[box.name as "readLabels" | "passwords" | "letterKeys"];
  element<HTMLSelectElement>("theme").value = settings.theme;
}

function drawReadiness(state: State): void {
  const ready = readiness(state);
  const isReady = ready?.is === "ready";
  element("status").hidden = !ready || isReady;
  show(state, "readiness", isReady ? null : ready);
  element("retry").hidden = ready?.is !== "lacking";
  drawProgress(state.settings.lang, Object.values(state.parts));
  element("offline").dataset.offline = isReady ? "ready" : "no";
  show(state, "offline", isReady ? ready : null);
}

function drawButtons(state: State): void {
  element("use-camera").hidden = !state.chosen;
  element("ask").setAttribute("aria-expanded", String(state.questionsAreOpen));
  element("questions").hidden = !state.questionsAreOpen;
  element("keep").hidden = !canKeep(state);
  // Someone who can't see the picture is told by the button's name that it does not use the camera.
  for (const kind of ["describe", "read", "ask"] as const) {
    if (state.chosen) element(kind).setAttribute("aria-label", wordsOf(state, { key: `${kind}_photo` }));
    else element(kind).removeAttribute("aria-label");
  }
}

function drawCard(state: State): void {
  const { turn, notice } = state;
  element("card").dataset.stripe = turn?.status ?? (isWorking(turn) ? "working" : "");
  element("welcome").hidden = turn !== null;
  setText(
    element("asked"),
    turn?.request?.kind === "ask" ? questionIn(state.settings.lang, turn.request.question) : "",
  );
  show(state, "stage", turn && stageMessage(turn));
  show(state, "hint", ...(turn ? hints(state, turn) : []));
  show(state, "notice", notice);
  element("steps").hidden = !isDocument(turn);
  element("pages").hidden = !turn || turn.pages < 2;
  show(state, "page", turn && { key: "page", values: { page: pageAt(turn), pages: turn.pages } });
}

/** A link opens only at a press of its own, which names the host. */
function drawLinks(state: State): void {
  const rows = (state.turn?.codes ?? []).flatMap(linksOf).map(({ url, host }) => {
    const [open, copy] = (["open_link", "copy_link"] as const).map((key) => wordsOf(state, { key, values: { host } }));
    const link = make("a", { className: "button", href: url, target: "_blank", rel: "noopener noreferrer" }, open);
    return make("div", { className: "row-of-buttons" }, make("button", { value: url }, copy), link);
  });
  element("links").replaceChildren(...rows);
}
