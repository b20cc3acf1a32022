/** A bundle in format 3, with its fields named as they are stored. docs/bundle.md describes them. */

import type { GraphSpec } from "./backends";
import type { Preprocessing } from "./photo/pixels";
import { type Calibration, Centroids } from "./readers/scene/calibration";
import type { SearchOptions } from "./readers/scene/search";
import { Vocabulary } from "./readers/scene/vocabulary";
import { Catalogue, type Thing, type ThingThresholds } from "./readers/things/catalogue";

const FORMAT_VERSION = 3;

interface LanguageSpec {
  vocabulary: string;
  special_tokens: Record<string, number>;
  search: SearchOptions;
  start: GraphSpec;
  step: GraphSpec;
}

export interface Manifest {
  format_version: number;
  precision: string;
  preprocessing: Preprocessing;
  encode: GraphSpec;
  languages: Record<string, LanguageSpec>;
  calibration?: Calibration | null;
  things?: ThingThresholds | null;
  turn_above?: number | null;
}

export interface Bundle {
  manifest: Manifest;
  vocabularies: Record<string, Vocabulary>;
  centroids: Centroids | null;
  catalogue: Catalogue | null;
}

/** Python checked the bundle as it copied it, and `read` checks each file against that copy. */
export async function openBundle(read: (file: string) => Promise<Uint8Array>): Promise<Bundle> {
  const json = async <Stored>(file: string) => JSON.parse(new TextDecoder().decode(await read(file))) as Stored;
  const manifest = await json<Manifest>("manifest.json");
  if (manifest.format_version !== FORMAT_VERSION) throw new Error(`the bundle is not in format ${FORMAT_VERSION}`);
  const { calibration, things } = manifest;
  const vocabularies: Record<string, Vocabulary> = {};
  for (const [lang, spec] of Object.entries(manifest.languages)) {
    vocabularies[lang] = new Vocabulary(lang, await json(spec.vocabulary), spec.special_tokens);
  }
  return {
    manifest,
    vocabularies,
    centroids: calibration ? new Centroids(calibration, await read(calibration.file)) : null,
    catalogue: things ? new Catalogue(await json<Thing[]>(things.file), things) : null,
  };
}
