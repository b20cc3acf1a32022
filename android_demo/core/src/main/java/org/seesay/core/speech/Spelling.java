package org.seesay.core.speech;

import java.text.Normalizer;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.seesay.core.rules.Rewriting;
import org.seesay.core.rules.Rules;

/** Signs and numbers written out, so that a voice says them. A port of speech/spelling.py. */
public final class Spelling {
  private static final class SpeechRules {
    Map<String, String> parts;
    String[][] marks;
    String fold;
    String[][] numbers;
    Map<String, String[][]> languages;
    String[][] last;
  }

  private static final SpeechRules RULES = Rules.load("speech", SpeechRules.class);

  private Spelling() {}

  public static String spellOut(String text, String lang) {
    StringBuffer plain = new StringBuffer();
    Matcher found = Pattern.compile(RULES.fold).matcher(Rewriting.rewrite(text, RULES.marks, RULES.parts));
    while (found.find()) {
      found.appendReplacement(plain, "");
      plain.append(Normalizer.normalize(found.group(), Normalizer.Form.NFKC));
    }
    String said = found.appendTail(plain).toString();
    for (String[][] rewrites : new String[][][] {RULES.numbers, RULES.languages.get(lang), RULES.last}) {
      said = Rewriting.rewrite(said, rewrites, RULES.parts);
    }
    return said;
  }
}
