/** What the core needs of the platform that it runs on. The worker gives a browser's, and the tests a scripted one. */

import type { JpegPass } from "./photo/pixels";

export interface TensorSpec {
  name: string;
  dtype: string;
  /** -1 stands for the number of beams. */
  shape: number[];
}

export interface GraphSpec {
  file: string;
  inputs: TensorSpec[];
  outputs: TensorSpec[];
}

/** Tensors are flat, and in the manifest's order. */
export type Graph = (...inputs: (Float32Array | Int32Array)[]) => Promise<Float32Array[]>;

/** A reader's own network. It takes the planes of one picture, and gives its first output. */
export type Network = (planes: Float32Array, width: number, height: number) => Promise<Float32Array>;

/** A `file` is named as in tools/page_assets.py. */
export interface Backend {
  throughJpeg: JpegPass;
  loadGraph(spec: GraphSpec): Promise<Graph>;
  loadNetwork(file: string): Promise<Network>;
  readJson<Stored>(file: string): Promise<Stored>;
  /** Each starts its library at the first call, and does nothing at later ones. */
  startOpenCv(): Promise<void>;
  startZxing(): Promise<void>;
}

/** Load at the first call. A load that fails is tried again at the next. */
export function once<Loaded>(load: () => Promise<Loaded>): () => Promise<Loaded> {
  let loading: Promise<Loaded> | undefined;
  return () =>
    (loading ??= load().catch((error: unknown) => {
      loading = undefined;
      throw error;
    }));
}
