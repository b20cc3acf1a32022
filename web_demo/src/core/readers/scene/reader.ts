/** The photo's sentence, checked against the photo. A port of reader.py and grounding.py in seesay/readers/scene. */

import { maxBy } from "../../numbers";
import type { Scene } from "../findings";
import type { Look } from "../look";
import { type Catalogue, SUBJECT_ROLES } from "../things/catalogue";
import { confidenceOf } from "./calibration";
import { type Hypothesis, nBest, score } from "./search";

const LEAST_GROUNDING = 1e-6;

export async function readScene(look: Look): Promise<Scene> {
  const { model, lang } = look;
  const { catalogue, manifest } = model.bundle;
  const sentences = await nBest(await model.start(look.encoding.features, lang), manifest.languages[lang].search);
  return catalogue ? grounded(look, sentences, catalogue) : calibrated(look, sentences[0]);
}

/** A bundle with no calibration is never in doubt. */
function calibrated({ model, lang, encoding }: Look, sentence: Hypothesis): Scene {
  const { centroids, vocabularies } = model.bundle;
  const scene = { caption: vocabularies[lang].sentence(sentence.tokens), withheld: false, mentions: [] };
  if (!centroids) {
    return {
      ...scene,
      confidence: Math.exp(sentence.log_probability / sentence.steps),
      doubtful: false,
      is_page: false,
    };
  }
  const { familiarity, is_page } = centroids.place(encoding.features);
  const fit = centroids.calibration.languages[lang];
  const confidence = confidenceOf(fit, sentence, vocabularies[lang], familiarity);
  return { ...scene, confidence, doubtful: confidence < fit.unsure_below, is_page };
}

/** Of the finished beams, the best once each has paid for what it may have invented. */
function grounded(look: Look, sentences: Hypothesis[], catalogue: Catalogue): Scene {
  const { vocabularies, manifest } = look.model.bundle;
  const [vocabulary, { search }] = [vocabularies[look.lang], manifest.languages[look.lang]];
  const [{ presence }, { things, thresholds }] = [look.encoding.outputs, catalogue];
  const candidates = sentences.map((sentence) => {
    const words = sentence.tokens.map((token) => vocabulary.words[token]);
    const mentions = catalogue.namings(words, vocabulary);
    const subjects = [...new Set(mentions)].filter((thing) => SUBJECT_ROLES.includes(things[thing].role));
    const grounding = subjects.reduce((product, thing) => product * presence[thing], 1);
    return { sentence, mentions, grounding: Math.max(LEAST_GROUNDING, grounding) };
  });
  const weight = thresholds.grounding_weight;
  const best = maxBy(candidates, ({ sentence, grounding }) => score(sentence, search) + weight * Math.log(grounding));
  const [scene, limits] = [calibrated(look, best.sentence), thresholds.languages[look.lang]];
  return {
    ...scene,
    doubtful: scene.doubtful || best.grounding < limits.unsure_below,
    is_page: false,
    withheld: best.grounding < limits.withhold_below,
    mentions: best.mentions.map((thing) => ({
      thing,
      role: things[thing].role,
      present: presence[thing] >= thresholds.present,
    })),
  };
}
