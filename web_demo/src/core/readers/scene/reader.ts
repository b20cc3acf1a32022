/** The photo's sentence, checked against the photo. A port of reader.py and grounding.py in seesay/readers/scene. */

import type { Encoding, Model } from "../../model";
import { maxBy } from "../../numbers";
import type { Request } from "../../request";
import { type Context, Reader } from "../base";
import type { Scene } from "../findings";
import { type Catalogue, SUBJECT_ROLES } from "../things/catalogue";
import { confidenceOf } from "./calibration";
import { type Hypothesis, nBest, score, type SearchOptions } from "./search";

const LEAST_GROUNDING = 1e-6;

export class SceneReader extends Reader<Scene> {
  override variant = ({ lang }: Request) => lang;

  override warm(request: Request, model: Model): Promise<void> {
    return model.warm(request.lang);
  }

  async *read(context: Context) {
    const [{ model, request }, encoding] = [context, await context.encoding()];
    const sentences = await nBest(await model.start(encoding.features, request.lang), searchOptions(context));
    const { catalogue } = model.bundle;
    yield catalogue ? grounded(context, encoding, sentences, catalogue) : calibrated(context, encoding, sentences[0]);
  }
}

function searchOptions({ model, request }: Context): SearchOptions {
  const { search } = model.bundle.manifest.languages[request.lang];
  return { ...search, beam: request.beam ?? search.beam };
}

/** A bundle with no calibration is never in doubt. */
function calibrated({ model, request: { lang } }: Context, encoding: Encoding, sentence: Hypothesis): Scene {
  const { centroids, vocabularies } = model.bundle;
  const scene = {
    caption: vocabularies[lang].sentence(sentence.tokens),
    withheld: false,
    mentions: [],
    turned: encoding.turned,
  };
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
  const withheld = familiarity < (centroids.calibration.withhold_below ?? -1);
  return { ...scene, confidence, doubtful: confidence < fit.unsure_below, is_page, withheld };
}

/** Of the finished beams, the best once each has paid for what it may have invented. */
function grounded(context: Context, encoding: Encoding, sentences: Hypothesis[], catalogue: Catalogue): Scene {
  const { lang } = context.request;
  const [vocabulary, search] = [context.model.bundle.vocabularies[lang], searchOptions(context)];
  const [{ presence }, { things, thresholds }] = [encoding.outputs, catalogue];
  const candidates = sentences.map((sentence) => {
    const words = sentence.tokens.map((token) => vocabulary.words[token]);
    const mentions = catalogue.namings(words, vocabulary);
    const subjects = [...new Set(mentions)].filter((thing) => SUBJECT_ROLES.includes(things[thing].role));
    const grounding = subjects.reduce((product, thing) => product * presence[thing], 1);
    return { sentence, mentions, grounding: Math.max(LEAST_GROUNDING, grounding) };
  });
  const weight = thresholds.grounding_weight;
  const best = maxBy(candidates, ({ sentence, grounding }) => score(sentence, search) + weight * Math.log(grounding));
  const [scene, limits] = [calibrated(context, encoding, best.sentence), thresholds.languages[lang]];
  const doubtful = scene.doubtful || best.grounding < limits.unsure_below;
  const nearlyCloseUp = encoding.outputs.close_up[0] > thresholds.close_up_above / 2;
  return {
    ...scene,
    doubtful,
    is_page: false,
    withheld: best.grounding < limits.withhold_below || (doubtful && nearlyCloseUp),
    mentions: best.mentions.map((thing) => ({
      thing,
      role: things[thing].role,
      present: presence[thing] >= thresholds.present,
      key: things[thing].name.en ?? "",
    })),
  };
}
