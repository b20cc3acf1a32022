/** The cases in conformance/, which Python writes. Its README says what each holds. */

import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";

import { expect, test } from "@playwright/test";
import { PNG } from "pngjs";

import type { Backend, Graph, GraphSpec } from "../../src/core/backends";
import { type Bundle, openBundle } from "../../src/core/bundle";
import { Captioner } from "../../src/core/captioner";
import { layOut } from "../../src/core/layout";
import { DecodedPhoto, type Photo, VIEW_SIZE } from "../../src/core/photo/decoded";
import { blank, flatten, type Picture } from "../../src/core/photo/picture";
import { type Preprocessing, toPixels } from "../../src/core/photo/pixels";
import { reduce, squash } from "../../src/core/photo/resample";
import { decodeText } from "../../src/core/readers/barcodes";
import { mainColour } from "../../src/core/readers/colour";
import { type Code, type Findings, type Line, NO_FINDINGS } from "../../src/core/readers/findings";
import { lightLevel } from "../../src/core/readers/light";
import { withoutCodeDigits } from "../../src/core/readers/print/code-digits";
import { withoutLookalikes, withRn } from "../../src/core/readers/print/lookalikes";
import type { Character } from "../../src/core/readers/print/networks";
import { Recognised } from "../../src/core/readers/print/recognition";
import { findFault } from "../../src/core/readers/quality";
import { confidenceOf } from "../../src/core/readers/scene/calibration";
import { type Hypothesis, nBest, type SearchOptions } from "../../src/core/readers/scene/search";
import { forbiddenNext } from "../../src/core/readers/scene/token-filters";
import { nameThings } from "../../src/core/readers/things/reader";
import { asking, type Request, requestOf } from "../../src/core/request";
import { spellOut } from "../../src/core/speech/spelling";
import { answerQuestion } from "../../src/core/wording/answers";
import { understand } from "../../src/core/wording/answers/questions";
import { sayBlocks, withPauses } from "../../src/core/wording/blocks";
import { sayCode } from "../../src/core/wording/codes";
import { compose } from "../../src/core/wording/compose";
import { removeGender } from "../../src/core/wording/gender";

const CASES = join(import.meta.dirname, "../../../conformance/cases");

const json = <Stored>(path: string) => JSON.parse(readFileSync(join(CASES, path), "utf8")) as Stored;
const open = (folder: string) => openBundle((file) => readFile(join(CASES, folder, file)));

const BUNDLES: Record<string, Bundle> = {
  bundle: await open("bundle"),
  "bundle-with-things": await open("bundle-with-things"),
};
const { vocabularies, centroids, manifest } = BUNDLES.bundle;
const catalogue = BUNDLES["bundle-with-things"].catalogue!;

const checked: string[] = [];

/** `run` gives the fields that are expected of a case. */
function check<Case>(list: string, run: (given: Case & { lang: string }) => object | Promise<object>): void {
  checked.push(list);
  test(list, async () => {
    const [file, name] = list.split(" ");
    const cases = json<Record<string, (Case & { lang: string })[]>>(`${file}.json`)[name];
    expect(cases.length).toBeGreaterThan(0);
    const wrong: string[] = [];
    for (const [index, given] of cases.entries()) {
      for (const [field, got] of Object.entries(await run(given))) {
        wrong.push(...differences(got, given[field as keyof Case], `${index}.${field}`));
      }
    }
    expect(wrong).toEqual([]);
  });
}

function differences(got: unknown, wanted: unknown, path: string): string[] {
  if (got && wanted && typeof got === "object" && typeof wanted === "object") {
    const [ours, theirs] = [got, wanted] as Record<string, unknown>[];
    const keys = new Set([...Object.keys(ours), ...Object.keys(theirs)]);
    return [...keys].flatMap((key) => differences(ours[key], theirs[key], `${path}.${key}`));
  }
  const close = typeof got === "number" && typeof wanted === "number" && Math.abs(got - wanted) <= 1e-4;
  return close || got === wanted ? [] : [`${path} is ${JSON.stringify(got)}, not ${JSON.stringify(wanted)}`];
}

function picture(name: string): Picture {
  const { width, height, data } = PNG.sync.read(readFileSync(join(CASES, "pictures", name)));
  return { width, height, data: new Uint8ClampedArray(data) };
}

function tiled(tile: Picture, width: number, height: number): Picture {
  const whole = blank(width, height);
  const [from, to] = [tile, whole].map(({ data }) => new Uint32Array(data.buffer));
  for (let at = 0; at < to.length; at++) {
    to[at] = from[(Math.floor(at / width) % tile.height) * tile.width + ((at % width) % tile.width)];
  }
  return whole;
}

const photoOf = (of: Picture): Photo => ({ ...of, isJpeg: false, reduced: (factor) => reduce(of, factor) });
const decoded = (of: Picture) => new DecodedPhoto(photoOf(of), VIEW_SIZE);
const rgbOf = ({ data }: Picture) => data.filter((_, at) => at % 4 < 3);

function scriptedStep(spec: GraphSpec, lang: string): Graph {
  const states = json<[token: number, logit: number, next: number][][]>(`bundle/${spec.file}`);
  const { words, start } = vocabularies[lang];
  return (tokens, _, hidden) => {
    const logits = new Float32Array(tokens.length * words.length).fill(-Infinity);
    const next = Float32Array.from(hidden, (state, row) =>
      tokens[row] === start ? state : states[state].find(([token]) => token === tokens[row])![2],
    );
    next.forEach((state, row) =>
      states[state].forEach(([token, logit]) => (logits[row * words.length + token] = logit)),
    );
    return Promise.resolve([logits, next]);
  };
}

check<{ tile: string; width: number; height: number; size: number }>("pixels squash", (given) => {
  const rgb = rgbOf(squash(tiled(picture(given.tile), given.width, given.height), given.size));
  return { first_bytes: rgb.slice(0, 12), sha256: createHash("sha256").update(rgb).digest("hex") };
});

check<{ picture: string; preprocessing: Preprocessing }>("pixels tensor", (given) => ({
  pixels: toPixels(squash(picture(given.picture), given.preprocessing.size), given.preprocessing),
}));

check<{ width: number; height: number; rgba: number[] }>("pixels flatten", ({ width, height, rgba }) => ({
  rgb: rgbOf(flatten({ width, height, data: new Uint8ClampedArray(rgba) })),
}));

check<{ picture: string }>("checks faults", (given) => ({
  fault: findFault(decoded(picture(given.picture))),
}));

check<{ said: number[] }>("search forbidden", ({ lang, said }) => ({
  forbidden: [...new Set(forbiddenNext(said, vocabularies[lang]))].sort((a, b) => a - b),
}));

check<{ hidden: number; search: SearchOptions }>("search searches", async ({ lang, hidden, search }) => {
  const [state, vocabulary] = [Float32Array.of(hidden), vocabularies[lang]];
  const step = scriptedStep(manifest.languages[lang].step, lang);
  const ranked = await nBest({ step, memory: state, hidden: state, vocabulary }, search);
  return { ranked, caption: vocabulary.sentence(ranked[0].tokens) };
});

check<{ features: number[] }>("confidence places", ({ features }) => centroids!.place(Float32Array.from(features)));

check<{ hypothesis: Hypothesis; familiarity: number }>("confidence sentences", ({ lang, hypothesis, familiarity }) => ({
  confidence: confidenceOf(centroids!.calibration.languages[lang], hypothesis, vocabularies[lang], familiarity),
}));

check<{ things: number[]; close_up: number }>("things names", ({ lang, things, close_up }) => ({
  found: nameThings(Float32Array.from(things), close_up, catalogue, lang),
}));

check<{ words: string[] }>("things mentions", ({ lang, words }) => ({
  mentions: catalogue.namings(words, vocabularies[lang]),
}));

check<{ rgb: number[] }>("colour plain", ({ rgb }) => {
  const pixel = { width: 1, height: 1, data: new Uint8ClampedArray([...rgb, 255]) };
  return { colour: mainColour(decoded(pixel).thumbnail) };
});

check<{ picture: string }>("colour photos", (given) => ({
  colour: mainColour(decoded(picture(given.picture)).thumbnail),
}));

check<{ caption: string }>("wording gender", ({ lang, caption }) => ({
  text: removeGender(caption, lang),
}));

for (const list of ["wording answers", "reading answers"]) {
  check<{ findings: Findings; request: Request }>(list, ({ findings, request }) => ({
    answer: compose(findings, request),
  }));
}

check<{ characters: Character[] }>("reading confidence", ({ characters }) => ({
  confidence: new Recognised([], characters).confidence,
}));

check<{ text: string }>("reading rn", ({ text }) => ({ mended: withRn(text) }));

check<{ lines: Line[] }>("reading lookalikes", ({ lines }) => ({ checked: withoutLookalikes(lines) }));

check<{ lines: Line[]; codes: Code[] }>("reading digits", ({ lines, codes }) => ({
  kept: withoutCodeDigits(lines, codes),
}));

check<{ text: string }>("speech spelled", ({ lang, text }) => ({ said: spellOut(text, lang) }));

check<{ bytes: number[]; guess: string | null }>("codes decoded", ({ bytes, guess }) => ({
  text: decodeText(Uint8Array.from(bytes), guess),
}));

check<{ code: Code; passwords: boolean }>("codes said", ({ lang, code, passwords }) => ({
  text: sayCode(code, lang, passwords),
}));

check<{ lines: [string, number, Line["box"]][] }>("layout pages", ({ lines, lang }) => {
  const blocks = layOut(lines.map(([text, confidence, box]) => ({ text, confidence, box })));
  return { passages: withPauses(sayBlocks(blocks, lang), lang) };
});

check<{ question: string }>("asking questions", ({ question }) => ({ understood: understand(question) }));

check<{ question: string; findings: Partial<Findings> }>("asking answers", ({ question, findings }) => {
  const all = { ...NO_FINDINGS, ...findings };
  const [en, zh] = ["en", "zh"].map((lang) => answerQuestion(all, asking(understand(question), { lang })));
  return Object.fromEntries(
    Object.entries({ en, zh }).map(([lang, one]) => [
      lang,
      [one.status, one.value, one.reason, one.confidence, one.text],
    ]),
  );
});

check<{ picture: string }>("asking light", (given) => ({
  light: lightLevel(decoded(picture(given.picture)).thumbnail),
}));

interface Pass {
  pixels: ArrayLike<number>;
  outputs: Record<string, number[]>;
}

check<{ bundle: string; picture: string; passes: Pass[] }>("flow results", async (given) => {
  const passes: Pass[] = [];
  const loader = (spec: GraphSpec): Graph => {
    if (spec.inputs[0].name === "token") return scriptedStep(spec, given.lang);
    return (input) => {
      if (spec.inputs[0].name === "features") return Promise.resolve([0, 1].map(() => Float32Array.of(input.at(-1)!)));
      const { outputs } = given.passes[passes.length];
      passes.push({ pixels: input, outputs });
      return Promise.resolve(spec.outputs.map(({ name }) => Float32Array.from(outputs[name])));
    };
  };
  // These bundles have no JPEG pass, and the flow's cases look for no print.
  const backend = { loadGraph: (spec) => Promise.resolve(loader(spec)) } as Backend;
  const request = requestOf({ lang: given.lang, read: "never" });
  const result = await new Captioner(BUNDLES[given.bundle], backend).answer(photoOf(picture(given.picture)), request);
  return { result: { ...result, timings_ms: undefined, passages: undefined, pages: undefined }, passes };
});

test("every list of cases is checked", () => {
  const files = readdirSync(CASES).filter((file) => file.endsWith(".json"));
  const lists = files.flatMap((file) => Object.keys(json(file)).map((name) => `${file.replace(".json", "")} ${name}`));
  expect(checked.toSorted()).toEqual(lists.toSorted());
});
