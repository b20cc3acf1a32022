package org.seesay.core.rules;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Which words can't end a sentence, and how one is written. A port of languages.py. */
public final class Language {
  public static final Map<String, Language> ALL = Rules.byLanguage("languages", Language.class);

  public String space;
  public String fullStop;
  public Set<String> functionWords;
  public Set<String> conjunctions;
  public int mostFunctionWordsInARow;
  public boolean oneMention;
  public Set<String> repeatableWords;
  public Set<String> placeEndings;

  public String sentence(List<String> words) {
    String text = String.join(space, words);
    return (space.isEmpty() ? text : capitalize(text)) + fullStop;
  }

  public static String capitalize(String text) {
    return text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
  }
}
