package org.seesay.core.wording;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.seesay.core.Request;
import org.seesay.core.readers.Findings;
import org.seesay.core.rules.Rules;

/** A pure function of the findings and the request. A port of wording/compose.py, less the lines of print. */
public final class Compose {
  /** Of the wording of print, the limits that codes share. */
  private static final class PrintRules {
    double cover;
    double coverInDoubt;
    double flat;
  }

  private static final PrintRules PRINT = Rules.load("print", "wording", PrintRules.class);
  private static final double PLAIN_SHARE = Rules.load("colour", "plain_share", Double.class);
  private static final List<String> COLOURLESS = Arrays.asList("bright", "noise", "text");

  private Compose() {}

  /** The description and then the codes, or the codes alone if the picture is mostly those. */
  public static Answer compose(Findings findings, Request request) {
    Description described = Description.of(findings, request.lang);
    boolean isPrint = !findings.foundCodes().isEmpty() && givesWay(described, findings);
    List<String> parts = new ArrayList<>();
    parts.add(described.picture);
    if (!isPrint) {
      parts.add(described.text);
      parts.add(colour(described, findings.colour, Phrases.of(request.lang)));
    }
    findings.foundCodes().forEach(code -> parts.add(Codes.say(code, request.lang)));
    String text = Phrases.joined(parts, request.lang);
    return isPrint
        ? new Answer("ok", text, 1, null, true)
        : new Answer(described.status, text, described.confidence, described.reason, false);
  }

  /** Null unless the description says little. */
  private static String colour(Description described, Findings.Colour colour, Map<String, String> phrases) {
    boolean saysLittle = described.plain || (described.reason != null && !COLOURLESS.contains(described.reason));
    return saysLittle && colour != null && colour.share >= PLAIN_SHARE
        ? Phrases.fill(phrases.get("colour"), phrases.get("colour_" + colour.name))
        : null;
  }

  /** A jar stays a jar, however big its barcode. */
  private static boolean givesWay(Description described, Findings findings) {
    if (described.status.equals("unusable") || (findings.print != null && findings.print.flat >= PRINT.flat)) {
      return true;
    }
    if (described.labelled) {
      return false;
    }
    double cover = Math.min(findings.codes.cover, findings.codes.coarseCover);
    return cover >= (described.status.equals("ok") ? PRINT.cover : PRINT.coverInDoubt);
  }
}
