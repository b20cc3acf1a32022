package org.seesay.core;

import java.util.Map;

/** The fields of the Python runtime's result. */
public final class Result {
  /** "ok", "unsure" or "unusable". */
  public final String status;
  /** The model's own sentence. */
  public final String caption;
  /** What the person is told. */
  public final String text;

  public final String lang;
  public final double confidence;
  public final Map<String, Double> timingsMs;

  public Result(
      String status, String caption, String text, String lang, double confidence, Map<String, Double> timingsMs) {
    this.status = status;
    this.caption = caption;
    this.text = text;
    this.lang = lang;
    this.confidence = confidence;
    this.timingsMs = timingsMs;
  }
}
