/** Starts the page. */

import { CATALOGUE, sizeOf } from "../offline/catalogue";
import { takeUpdate, wasCutShort } from "../offline/registration";
import { takeShared, wasOpenedBySharing } from "../offline/sharing";
import { App } from "./app";
import { bindControls, useFile } from "./controls";
import { obstacle } from "./device/browser";
import { onVoicesChanged, spokenLanguages } from "./device/voice";
import { loadSettings } from "./settings";
import { initialState } from "./state/state";

const known = { settings: loadSettings(), obstacle: obstacle(), readingBytes: sizeOf(CATALOGUE.parts.reading) };
const app = new App({ ...initialState(known), visible: !document.hidden, voices: spokenLanguages() });

bindControls(app);
onVoicesChanged(() => app.dispatch({ type: "voices", voices: spokenLanguages() }));
addEventListener("online", () => app.dispatch({ type: "online" }));
document.addEventListener("visibilitychange", () => app.dispatch({ type: "visible", visible: !document.hidden }));

const cutShort = wasCutShort();
const start = () => app.dispatch({ type: "start", wasCutShort: cutShort });
// An update would reload the page, and lose a shared file.
if (wasOpenedBySharing()) {
  start();
  void takeShared().then(
    (file) => useFile(app, file),
    () => useFile(app, undefined),
  );
} else void takeUpdate(() => app.state.turn !== null).then(start, start);
