package org.seesay.core.readers;

import java.util.Map;

/** How far a sentence can be trusted: the manifest's {@code calibration}. A port of readers/scene/calibration.py. */
public final class Calibration {
  private static final class Weights {
    double fluency;
    double certainty;
    double rarity;
    double familiarity;
  }

  /** One language's logistic curve. */
  static final class Fit {
    double unsureBelow;
    private double bias;
    private double familiarFrom;
    private Weights weights;

    double confidence(Search.Hypothesis best, Vocabulary vocabulary, double familiarity) {
      double words = 0;
      int named = 0;
      for (int at = 0; at < best.tokens.size(); at++) {
        int token = best.tokens.get(at);
        if (!vocabulary.isFunctionWord(token)) {
          words += weights.rarity * Math.log1p(token) - weights.certainty * best.entropies.get(at);
          named++;
        }
      }
      double photo = weights.familiarity * Math.min(familiarity, familiarFrom);
      return (1 + Math.tanh((bias + weights.fluency * best.meanLogProbability() + words / named + photo) / 2)) / 2;
    }
  }

  public String file;

  int scenes;
  int pages;
  int plains;
  double textAbove;
  double pageMargin;
  double withholdBelow = -1;
  Map<String, Fit> languages;
}
