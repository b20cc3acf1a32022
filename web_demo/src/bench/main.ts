/** Measuring this device, by the stages of `seesay bench`. */

import { median, percentile } from "../core/numbers";
import { Fault, faultOf } from "../faults";
import { CATALOGUE } from "../offline/catalogue";
import { copyText, obstacle } from "../page/device/browser";
import { applyTheme, drawProgress, element, make, setText, translate } from "../page/dom";
import { loadSettings } from "../page/settings";
import { type Key, textOf, type Values } from "../page/strings";
import { Engine, mostThreads } from "../worker/client";

const STAGES = ["cold_start", "load_image", "encode", "first_word", "per_word", "decode", "total"] as const;
const RUNS = Number(new URLSearchParams(location.search).get("runs")) || 20;
const COLD_STARTS = Math.min(3, RUNS);
const WARM_UP_RUNS = Math.min(2, RUNS - 1);

interface Measurement {
  threads: number;
  timings_ms: Record<string, { median: number; p95: number }>;
}

const settings = loadSettings();
const t = (key: Key, values?: Values) => textOf(settings.lang, key, values);
const notice = element("notice");
let report = "";
let measuring = false;

async function caption(engine: Engine): Promise<Record<string, number>> {
  const result = await engine.run({ kind: "measure", lang: settings.lang });
  return result?.timings_ms ?? {};
}

/** From a new worker to its first answer. It is the worker's own clock, so the greedy caption after it is left out. */
async function coldStart(threads: number): Promise<number> {
  const engine = new Engine(threads);
  return (await caption(engine).finally(() => engine.stop())).since_start;
}

async function measure(threads: number): Promise<Measurement> {
  const runs: Record<string, number>[] = [];
  const running = t("bench_running", { threads });
  const engine = new Engine(threads, (_, part) => {
    drawProgress(settings.lang, [part]);
    setText(notice, part.is === "downloading" ? t("bench_downloading") : running);
  });
  setText(notice, running);
  try {
    // These come first, so that no cold start holds a download.
    for (let run = 0; run < WARM_UP_RUNS + RUNS; run++) runs.push(await caption(engine));
  } finally {
    engine.stop();
  }
  const cold: number[] = [];
  while (cold.length < COLD_STARTS) cold.push(await coldStart(threads));
  const tenths = (milliseconds: number) => Math.round(10 * milliseconds) / 10;
  const spreads = STAGES.map((stage) => {
    const times = stage === "cold_start" ? cold : runs.slice(WARM_UP_RUNS).map((run) => run[stage]);
    return [stage, { median: tenths(median(times)), p95: tenths(percentile(times, 95)) }] as const;
  });
  return { threads, timings_ms: Object.fromEntries(spreads) };
}

function tableOf({ threads, timings_ms }: Measurement): HTMLTableElement {
  const table = document.createElement("table");
  const heading = (scope: string, text: string) => make("th", { scope }, text);
  table.createCaption().textContent = t("bench_caption", { threads });
  table.insertRow().append(...(["stage", "median", "p95"] as const).map((key) => heading("col", t(key))));
  for (const stage of STAGES) {
    const row = table.insertRow();
    row.append(heading("row", t(stage)));
    for (const figure of Object.values(timings_ms[stage])) row.insertCell().textContent = figure.toFixed(1);
  }
  return table;
}

async function measureAll(): Promise<void> {
  const unable = obstacle();
  if (unable) throw new Fault(unable);
  const results: Measurement[] = [];
  element("tables").replaceChildren();
  element("copy").hidden = true;
  for (const threads of new Set([1, 2, 4].map((count) => Math.min(count, mostThreads())))) {
    results.push(await measure(threads));
    // With large text a table scrolls sideways, which the keyboard must reach.
    element("tables").append(make("div", { tabIndex: 0 }, tableOf(results.at(-1)!)));
  }
  const { seesay, model } = CATALOGUE;
  const system = { browser: navigator.userAgent, cores: navigator.hardwareConcurrency };
  report = JSON.stringify({ seesay, system, model, lang: settings.lang, runs: RUNS, results }, null, 2);
  element("copy").hidden = false;
  notice.textContent = t("bench_done", { total: Math.round(results.at(-1)!.timings_ms.total.median) });
}

element("measure").onclick = async () => {
  if (measuring) return;
  measuring = true;
  await measureAll().catch((error) => (notice.textContent = t(faultOf(error))));
  measuring = false;
};
element("copy").onclick = async () => (notice.textContent = t((await copyText(report)) ? "copied" : "not_copied"));
translate(settings.lang, { runs: RUNS });
applyTheme(settings.theme);
document.title = `${t("bench_title")} · seesay`;
