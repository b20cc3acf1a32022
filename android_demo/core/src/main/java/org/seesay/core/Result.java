package org.seesay.core;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.seesay.core.readers.Findings;
import org.seesay.core.wording.Answer;
import org.seesay.core.wording.Phrases;

/** The fields of the Python runtime's result, less those about print and questions. */
public final class Result {
  public static final class Thing {
    public final String name;
    public final double confidence;

    Thing(Findings.Name found) {
      name = found.name;
      confidence = found.confidence;
    }
  }

  /** "ok", "unsure" or "unusable". */
  public final String status;
  /** The model's own sentence. */
  public final String caption;
  /** What the person is told. */
  public final String text;
  /** Why it is "unusable", or null. */
  public final String reason;

  public final String lang;
  public final double confidence;
  public final List<Thing> things = new ArrayList<>();
  public final int turned;
  /** Null if they were not looked for. */
  public final List<Findings.Code> codes;
  /** Null in light too poor to judge by. */
  public final String colour;

  public final Map<String, Double> timingsMs = new LinkedHashMap<>();

  Result(Answer answer, Findings findings, String lang) {
    status = answer.status;
    caption = findings.scene.caption;
    text = answer.text;
    reason = answer.reason;
    confidence = answer.confidence;
    this.lang = lang;
    turned = answer.isPrint ? 0 : findings.scene.turned;
    codes = findings.codes == null ? null : findings.codes.found;
    boolean hasColour = findings.colour != null && !findings.colour.isLamplit();
    colour = hasColour ? Phrases.of(lang).get("colour_" + findings.colour.name) : null;
    if (findings.things != null) {
      findings.things.candidates.forEach(name -> things.add(new Thing(name)));
    }
  }
}
