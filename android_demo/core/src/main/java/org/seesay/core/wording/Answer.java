package org.seesay.core.wording;

/** What a person is told. A port of its namesake in wording/compose.py. */
public final class Answer {
  public final String status;
  public final String text;
  public final double confidence;
  /** Why it is "unusable", or null. */
  public final String reason;
  /** Codes have taken the description's place. */
  public final boolean isPrint;

  Answer(String status, String text, double confidence, String reason, boolean isPrint) {
    this.status = status;
    this.text = text;
    this.confidence = confidence;
    this.reason = reason;
    this.isPrint = isPrint;
  }
}
