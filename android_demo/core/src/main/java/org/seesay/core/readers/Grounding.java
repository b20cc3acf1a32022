package org.seesay.core.readers;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import org.seesay.core.bundle.Bundle;
import org.seesay.core.readers.Search.Hypothesis;

/** Which of one photo's sentences is said, and how far it can be trusted. As in readers/scene/grounding.py. */
final class Grounding {
  private static final double LEAST_GROUNDING = 1e-6;

  private final Bundle bundle;
  private final Encoding encoding;
  private final String lang;
  private final Vocabulary vocabulary;

  Grounding(Bundle bundle, Encoding encoding, String lang) {
    this.bundle = bundle;
    this.encoding = encoding;
    this.lang = lang;
    vocabulary = bundle.vocabularies.get(lang);
  }

  /** {@code sentences} are the search's, best first. */
  Findings.Scene best(List<Hypothesis> sentences) {
    return bundle.catalogue == null ? calibrated(sentences.get(0)) : grounded(sentences);
  }

  /** A bundle with no calibration is never in doubt. */
  private Findings.Scene calibrated(Hypothesis sentence) {
    Findings.Scene scene = new Findings.Scene();
    scene.caption = vocabulary.language.sentence(vocabulary.words(sentence.tokens));
    scene.turned = encoding.turned;
    scene.confidence = Math.exp(sentence.meanLogProbability());
    if (bundle.centroids != null) {
      double familiarity = bundle.centroids.familiarity(encoding.features());
      Calibration.Fit fit = bundle.manifest.calibration.languages.get(lang);
      scene.confidence = fit.confidence(sentence, vocabulary, familiarity);
      scene.doubtful = scene.confidence < fit.unsureBelow;
      scene.isPage = bundle.centroids.isPage(encoding.features(), familiarity);
      scene.withheld = familiarity < bundle.manifest.calibration.withholdBelow;
    }
    return scene;
  }

  /** The best sentence once each has paid for what it may have invented. */
  private Findings.Scene grounded(List<Hypothesis> sentences) {
    Catalogue.Thresholds thresholds = bundle.catalogue.thresholds;
    Search.Options options = bundle.decoder(lang).search;
    Hypothesis best =
        Collections.max(
            sentences,
            Comparator.comparingDouble(
                one -> options.score(one) + thresholds.groundingWeight * Math.log(grounding(one))));
    Findings.Scene scene = calibrated(best);
    Catalogue.GroundingLimits limits = thresholds.languages.get(lang);
    double grounding = grounding(best);
    scene.doubtful |= grounding < limits.unsureBelow;
    boolean nearlyCloseUp = encoding.output("close_up")[0] > thresholds.closeUpAbove / 2;
    scene.withheld = grounding < limits.withholdBelow || (scene.doubtful && nearlyCloseUp);
    // The list of things knows a page from a labelled tin, which the centroids don't.
    scene.isPage = false;
    for (int thing : mentions(best)) {
      Findings.Mention mention = new Findings.Mention();
      mention.thing = thing;
      mention.role = bundle.catalogue.things[thing].role;
      mention.present = encoding.output("presence")[thing] >= thresholds.present;
      mention.key = bundle.catalogue.things[thing].key();
      scene.mentions.add(mention);
    }
    return scene;
  }

  /** The product of the presence of each subject that the sentence names. */
  private double grounding(Hypothesis sentence) {
    double product = 1;
    for (int thing : new LinkedHashSet<>(mentions(sentence))) {
      boolean isSubject = Catalogue.SUBJECT_ROLES.contains(bundle.catalogue.things[thing].role);
      product *= isSubject ? encoding.output("presence")[thing] : 1;
    }
    return Math.max(LEAST_GROUNDING, product);
  }

  private List<Integer> mentions(Hypothesis sentence) {
    return bundle.catalogue.namings(vocabulary.words(sentence.tokens), lang, vocabulary.language.space);
  }
}
