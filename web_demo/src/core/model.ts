/** A bundle's graphs, each loaded into its engine when it is first used. A port of seesay/model.py. */

import type { Backend, Graph, GraphSpec } from "./backends";
import type { Bundle } from "./bundle";
import { argmax } from "./numbers";
import { DecodedPhoto, type Photo } from "./photo/decoded";
import { type Picture, turned } from "./photo/picture";
import { leastSide, toPixels, toSquare } from "./photo/pixels";
import type { Decoding } from "./readers/scene/search";

/** All of it is of the photo once it was `turned` that many degrees clockwise. */
export interface Encoding {
  features: Float32Array;
  outputs: Record<string, Float32Array>;
  turned: number;
}

export class Model {
  readonly #graphs = new Map<string, Graph>();
  readonly #encodings = new WeakMap<Photo, Encoding>();

  constructor(
    readonly bundle: Bundle,
    private readonly backend: Backend,
  ) {}

  /** Load now what a caption in `lang` would load. */
  async warm(lang: string): Promise<void> {
    const { encode, languages } = this.bundle.manifest;
    for (const spec of [encode, languages[lang].start, languages[lang].step]) await this.#graph(spec);
  }

  /** At the least scale that the encoder allows. */
  decode(photo: Photo): DecodedPhoto {
    return new DecodedPhoto(photo, leastSide(this.bundle.manifest.preprocessing));
  }

  /** A photo is encoded once, however many readers or requests ask. */
  async encodePhoto(photo: DecodedPhoto): Promise<Encoding> {
    const encoding =
      this.#encodings.get(photo.whole) ??
      (await this.encode(await toSquare(photo, this.bundle.manifest.preprocessing, this.backend.throughJpeg)));
    this.#encodings.set(photo.whole, encoding);
    return encoding;
  }

  /** A square that seems to lie turned is encoded again, stood upright. */
  async encode(square: Picture): Promise<Encoding> {
    const first = await this.#encodeOnce(square);
    const least = this.bundle.manifest.turn_above;
    if (least == null) return first;
    const quarters = argmax(first.outputs.turns);
    if (!quarters || first.outputs.turns[quarters] < least) return first;
    const second = await this.#encodeOnce(turned(square, quarters));
    // What has no up looks turned from every side.
    return second.outputs.turns[0] >= least ? { ...second, turned: 90 * quarters } : first;
  }

  async start(features: Float32Array, lang: string): Promise<Decoding> {
    const spec = this.bundle.manifest.languages[lang];
    const [memory, hidden] = await (await this.#graph(spec.start))(features);
    return { step: await this.#graph(spec.step), memory, hidden, vocabulary: this.bundle.vocabularies[lang] };
  }

  async #encodeOnce(square: Picture): Promise<Encoding> {
    const { encode, preprocessing } = this.bundle.manifest;
    const [features, ...others] = await (await this.#graph(encode))(toPixels(square, preprocessing));
    const outputs = Object.fromEntries(others.map((row, index) => [encode.outputs[index + 1].name, row]));
    return { features, outputs, turned: 0 };
  }

  async #graph(spec: GraphSpec): Promise<Graph> {
    const graph = this.#graphs.get(spec.file) ?? (await this.backend.loadGraph(spec));
    this.#graphs.set(spec.file, graph);
    return graph;
  }
}
