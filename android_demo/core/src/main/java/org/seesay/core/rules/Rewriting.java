package org.seesay.core.rules;

import java.util.Map;

/** Rules that are regular expressions. A port of rewriting.py. */
public final class Rewriting {
  private Rewriting() {}

  public static String whole(String pattern, Map<String, String> parts) {
    String whole = pattern;
    for (Map.Entry<String, String> part : parts.entrySet()) {
      whole = whole.replace("{" + part.getKey() + "}", part.getValue());
    }
    return whole;
  }

  /** Each of {@code rewrites} is a pattern and its replacement. */
  public static String rewrite(String text, String[][] rewrites, Map<String, String> parts) {
    String rewritten = text;
    for (String[] rewrite : rewrites) {
      rewritten = rewritten.replaceAll(whole(rewrite[0], parts), rewrite[1]);
    }
    return rewritten;
  }
}
