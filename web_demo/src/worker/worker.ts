/** Downloads the models and runs them, off the page's thread. Jobs never queue: a new one cancels the last. */

import { once } from "../core/backends";
import type { Document } from "../core/photo/documents";
import { asking, requestOf, wantsCodes } from "../core/request";
import type { Result } from "../core/result";
import { understand } from "../core/wording/answers/questions";
import type { Passage } from "../core/wording/blocks";
import { faultOf } from "../faults";
import { ALL_FILES, CATALOGUE, type ListedFile, type PartName } from "../offline/catalogue";
import { Store } from "../offline/store";
import { isPdf } from "./documents";
import { loadCaptioner } from "./engines";
import { Part } from "./part";
import type { Job, Reply, Request } from "./protocol";
import { timed, timeWords } from "./timing";

declare const self: DedicatedWorkerGlobalScope;

const reply = (message: Reply) => self.postMessage(message);
const store = new Store(new URL("..", self.location.href));
const readFile = (name: string) => store.read(ALL_FILES.find((file) => file.name === name)!);
const partOf = (part: PartName, files: ListedFile[]) =>
  new Part(files, store, (state) => reply({ type: "part", part, state }));
const describing = partOf("describing", CATALOGUE.parts.describing);
// Reading shares the engine and the bundle's small files, but waits for none of its graphs.
const shared = CATALOGUE.parts.describing.filter(({ name }) => !name.includes(".onnx"));
const reading = partOf("reading", [...shared, ...CATALOGUE.parts.reading]);

let threads = 1;
let latest = new AbortController();
let running = latest.signal;
let turn: Promise<unknown> = Promise.resolve();

const captioner = once(() => loadCaptioner(readFile, threads, checkpoint));

self.onmessage = ({ data }: MessageEvent<Request>) => {
  if (data.type === "start") threads = data.threads;
  // The page has been told of a failure by then.
  else if (data.type === "download") download(data.lang).catch(() => {});
  else {
    latest.abort();
    latest = new AbortController();
    if (data.type === "job") void answer(data.id, data.job, latest.signal);
  }
};

async function download(lang: string): Promise<void> {
  await describing.download();
  void inTurn(async () => (await captioner()).model.warm(lang)).catch(faultOf);
  await reading.download();
}

async function answer(id: number, job: Job, signal: AbortSignal): Promise<void> {
  try {
    const result = await inTurn(async () => {
      running = signal;
      await checkpoint();
      return run(id, job);
    });
    reply({ type: "result", id, result });
  } catch (error) {
    if (!signal.aborted) reply({ type: "fault", id, fault: faultOf(error) });
  } finally {
    if ("source" in job && job.source instanceof ImageBitmap) job.source.close();
  }
}

async function run(id: number, job: Job): Promise<Result> {
  if (job.kind === "ask") return ask(id, job);
  await waitFor(job.kind === "read" ? reading : describing, id);
  if (job.kind === "measure") return measure(job.lang);
  if (await isPdf(job.source)) await waitFor(reading, id);
  if (job.kind === "describe") return timed(job.source, readFile, (photo) => describe(id, photo, job));
  const [loaded, { lang, aim, passwords }] = [await captioner(), job];
  const request = requestOf({ task: "read", lang, read: "always", aim, passwords, photo: job.photo ?? null });
  const onPassages = (passages: Passage[], pages: number) => reply({ type: "passages", id, passages, pages });
  return timed(job.source, readFile, (photo) => loaded.answer(photo, request, undefined, onPassages));
}

async function ask(id: number, job: Job & { kind: "ask" }): Promise<Result> {
  const { lang, aim, passwords, photo } = job;
  const request = asking(understand(job.question), { lang, aim, passwords, photo });
  if (request.task === "describe" || !wantsCodes(request)) await waitFor(describing, id);
  if (wantsCodes(request) || (await isPdf(job.source))) await waitFor(reading, id);
  const loaded = await captioner();
  return timed(job.source, readFile, (opened) => loaded.answer(opened, request));
}

/** It waits for the readers of print and codes only if the picture has nothing else to tell. */
async function describe(
  id: number,
  photo: Document,
  { lang, readLabels }: Job & { kind: "describe" },
): Promise<Result> {
  const [loaded, request] = [await captioner(), requestOf({ lang })];
  // A description is worth having even where there is no memory for those readers.
  const canRead = () =>
    loaded.warm(request).then(
      () => true,
      () => false,
    );
  if (!(readLabels && (await reading.isHere()) && (await canRead()))) {
    const result = await loaded.answer(photo, { ...request, read: "never" });
    if (result.reason !== "text") return result;
    await waitFor(reading, id);
  }
  return loaded.answer(photo, request, (text) => reply({ type: "description", id, text }));
}

async function measure(lang: string): Promise<Result> {
  const [loaded, request] = [await captioner(), requestOf({ lang, read: "never" })];
  await loaded.warm(request);
  const file = new Blob([await readFile("bench.jpg")]);
  const result = await timed(file, readFile, (photo) => loaded.answer(photo, request));
  const further = { since_start: performance.now(), ...(await timeWords(loaded, file, lang)) };
  return { ...result, timings_ms: { ...result.timings_ms, ...further } };
}

/** A newer job ends the wait, but not the download. */
async function waitFor(part: Part, id: number): Promise<void> {
  const signal = running;
  if (await part.isHere()) return;
  reply({ type: "waiting", id });
  await new Promise((resolve, reject) => {
    signal.addEventListener("abort", resolve);
    if (signal.aborted) resolve(null);
    part.download().then(resolve, reject);
  });
  signal.throwIfAborted();
}

/** Let a newer job's message in, and give way to it. */
async function checkpoint(): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve));
  running.throwIfAborted();
}

/** ONNX Runtime can do one thing at a time. */
function inTurn<Done>(work: () => Promise<Done>): Promise<Done> {
  const done = turn.then(work);
  turn = done.catch(() => {});
  return done;
}
