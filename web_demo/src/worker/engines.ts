/** ONNX Runtime, OpenCV and zxing-cpp, started from our own files. Left alone, they would reach for a CDN. */

import loaderUrl from "onnxruntime-web/ort-wasm-simd-threaded.mjs?url";
// The build with WebGPU is twice the size, and is reported to exhaust Safari's memory.
import { env, InferenceSession, Tensor } from "onnxruntime-web/wasm";
import { prepareZXingModule } from "zxing-wasm/reader";

import { type Backend, type Graph, type GraphSpec, type Network, once, type TensorSpec } from "../core/backends";
import { openBundle } from "../core/bundle";
import { Captioner } from "../core/captioner";
import { useOpenCv } from "../core/readers/print/opencv";
import type { Bytes } from "../offline/store";
import { throughJpeg } from "./photos";

export type ReadFile = (name: string) => Promise<Bytes>;

/** `beforeRun` is awaited before each run of a reader's network, and stops the reading if it throws. */
export async function loadCaptioner(
  read: ReadFile,
  threads: number,
  beforeRun: () => Promise<void>,
): Promise<Captioner> {
  env.logLevel = "error";
  env.wasm.numThreads = threads;
  env.wasm.wasmPaths = { mjs: loaderUrl };
  env.wasm.wasmBinary = await read("onnxruntime.wasm");
  const readPart = (file: string) => read(`bundle/${file}`);
  const backend: Backend = {
    throughJpeg,
    loadGraph: async (spec) => loadGraph(spec, await readPart(spec.file)),
    loadNetwork: async (file) => loadNetwork(await read(file), beforeRun),
    readJson: async <Stored>(file: string) => JSON.parse(new TextDecoder().decode(await read(file))) as Stored,
    startOpenCv: once(async () => startOpenCv(await read("opencv.js"))),
    startZxing: once(async () => startZxing(await read("zxing.wasm"))),
  };
  return new Captioner(await openBundle(readPart), backend);
}

async function loadGraph(spec: GraphSpec, file: Bytes): Promise<Graph> {
  const session = await InferenceSession.create(file);
  return async (...inputs) => {
    const feeds = spec.inputs.map((input, index) => [input.name, toTensor(input, inputs[index])] as const);
    const outputs = await session.run(Object.fromEntries(feeds));
    return spec.outputs.map(({ name }) => outputs[name].data as Float32Array);
  };
}

function toTensor({ shape }: TensorSpec, data: Float32Array | Int32Array): Tensor {
  const beams = data.length / shape.reduce((size, side) => size * Math.abs(side), 1);
  const sides = shape.map((side) => (side < 0 ? beams : side));
  return data instanceof Int32Array ? new Tensor("int32", data, sides) : new Tensor("float32", data, sides);
}

async function loadNetwork(file: Bytes, beforeRun: () => Promise<void>): Promise<Network> {
  // Every picture has another size, and the arena would keep a block for each.
  const session = await InferenceSession.create(file, { enableCpuMemArena: false });
  return async (planes, width, height) => {
    await beforeRun();
    const picture = new Tensor("float32", planes, [1, planes.length / (width * height), height, width]);
    const outputs = await session.run({ [session.inputNames[0]]: picture });
    return outputs[session.outputNames[0]].data as Float32Array;
  };
}

async function startZxing(binary: Bytes): Promise<void> {
  await prepareZXingModule({ overrides: { wasmBinary: binary.buffer }, fireImmediately: true });
}

type OpenCvModule = Parameters<typeof useOpenCv>[0] & { then?: (onReady: () => void) => void };

/** The script is for CommonJS, and its checksum has been checked. */
async function startOpenCv(script: Bytes): Promise<void> {
  const parts = ["const module = { exports: {} };\n", script, "\nexport default module;"];
  const url = URL.createObjectURL(new Blob(parts, { type: "text/javascript" }));
  const loaded = (await import(/* @vite-ignore */ url)) as { default: { exports: OpenCvModule } };
  URL.revokeObjectURL(url);
  const { exports } = loaded.default;
  // It is a thenable that resolves to itself, so awaiting it would never end.
  await new Promise<void>((resolve) => exports.then?.(() => resolve()));
  useOpenCv(exports);
}
