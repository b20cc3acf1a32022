package org.seesay.core.wording;

import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.seesay.core.rules.Language;
import org.seesay.core.rules.Rewriting;
import org.seesay.core.rules.Rules;

/** Rewording a caption so that it guesses no gender. A port of wording/gender.py. */
final class Gender {
  private static final class GenderRules {
    Map<String, String> parts;
    String gendered;
    String[][] rewrites;
  }

  private static final Map<String, GenderRules> RULES = Rules.byLanguage("gender", GenderRules.class);

  private Gender() {}

  static String remove(String caption, String lang) {
    GenderRules rules = RULES.get(lang);
    String text = caption.substring(0, 1).toLowerCase(Locale.ROOT) + caption.substring(1);
    if (!Pattern.compile(Rewriting.whole(rules.gendered, rules.parts)).matcher(text).find()) {
      return caption;
    }
    text = Rewriting.rewrite(text, rules.rewrites, rules.parts);
    return Character.isUpperCase(caption.charAt(0)) ? Language.capitalize(text) : text;
  }
}
