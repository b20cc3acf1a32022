package org.seesay.core.wording;

import static org.seesay.core.wording.Phrases.fill;

import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.seesay.core.readers.Findings;
import org.seesay.core.rules.Rules;

/** What is said of a code. Anyone can print one, so its text is only ever quoted. A port of wording/codes.py. */
final class Codes {
  private static final Pattern UNSEEN = Pattern.compile(Rules.load("codes", "unseen", String.class));
  private static final Pattern MARGINS = Pattern.compile("^\\p{Z}+|\\p{Z}+$");
  private static final Pattern LINK =
      Pattern.compile(Rules.load("codes", "link", String.class), Pattern.CASE_INSENSITIVE);
  private static final String WIFI = "WIFI:";
  private static final Pattern WIFI_FIELD = Pattern.compile(Rules.load("codes", "wifi_field", String.class));

  private Codes() {}

  /** Links are cut to their hosts, and a Wi-Fi code's password is left out. */
  static String say(Findings.Code code, String lang) {
    Map<String, String> phrases = Phrases.of(lang);
    String text = MARGINS.matcher(UNSEEN.matcher(code.text).replaceAll(" ")).replaceAll("");
    String said =
        text.toUpperCase(Locale.ROOT).startsWith(WIFI)
            ? fill(phrases.get("code_wifi"), networkName(text.substring(WIFI.length())))
            : LINK.matcher(text).replaceAll(fill(Matcher.quoteReplacement(phrases.get("code_link")), "$1"));
    String sentence = fill(phrases.get(code.format.contains("QR") ? "code_qr" : "code_bar"), said);
    return Phrases.finished(sentence, lang);
  }

  private static String networkName(String fields) {
    String name = "";
    for (Matcher field = WIFI_FIELD.matcher(fields); field.find(); ) {
      String[] parts = field.group(1).split(":", 2);
      name = parts[0].trim().equalsIgnoreCase("S") ? parts[parts.length - 1].replaceAll("\\\\(.)", "$1") : name;
    }
    return name;
  }
}
