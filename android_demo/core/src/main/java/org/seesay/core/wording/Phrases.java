package org.seesay.core.wording;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.seesay.core.rules.Language;
import org.seesay.core.rules.Rules;

/** All that seesay tells a person in its own words, and how a phrase is filled in. A port of wording/phrases.py. */
public final class Phrases {
  private static final class Messages {
    Map<String, String> phrases;
  }

  private static final String ENDS = ".!?…。！？";
  private static final Map<String, Map<String, String>> PHRASES = new HashMap<>();

  static {
    Language.ALL.keySet().forEach(lang -> PHRASES.put(lang, Rules.load("messages." + lang, Messages.class).phrases));
  }

  private Phrases() {}

  public static Map<String, String> of(String lang) {
    return PHRASES.get(lang);
  }

  static String fill(String phrase, String text) {
    return phrase.replace("{}", text);
  }

  static String finished(String sentence, String lang) {
    boolean hasEnd = ENDS.indexOf(sentence.charAt(sentence.length() - 1)) >= 0;
    return hasEnd ? sentence : sentence + Language.ALL.get(lang).fullStop;
  }

  /** 2030-07-13, or 2030-07, with its month named. */
  static String sayDate(String value, String lang) {
    String[] parts = value.replace("-0", "-").split("-");
    String phrase = of(lang).get(parts.length > 2 ? "date_day" : "date_month");
    return phrase
        .replace("{year}", parts[0])
        .replace("{month}", of(lang).get("month_" + parts[1]))
        .replace("{day}", parts[parts.length - 1]);
  }

  /** Nulls are left out. */
  static String joined(List<String> sentences, String lang) {
    return sentences.stream().filter(Objects::nonNull).collect(Collectors.joining(Language.ALL.get(lang).space));
  }
}
