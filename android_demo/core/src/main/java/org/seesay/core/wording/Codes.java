package org.seesay.core.wording;

import static org.seesay.core.wording.Phrases.fill;

import java.util.List;
import java.util.Map;
import org.seesay.core.readers.Findings;

/** What is said of a code. Anyone can print one, so its text is only ever quoted. A port of wording/codes.py. */
final class Codes {
  private Codes() {}

  /** Links are cut to their hosts, and a Wi-Fi code's password is left out. */
  static String say(Findings.Code code, String lang) {
    String phrase = Phrases.of(lang).get(code.format.contains("QR") ? "code_qr" : "code_bar");
    return Phrases.finished(fill(phrase, sayAll(CodeMeaning.of(code), lang)), lang);
  }

  private static String sayAll(List<Meaning> meanings, String lang) {
    StringBuilder said = new StringBuilder();
    for (Meaning meaning : meanings) {
      String part = say(meaning, lang);
      // Text may touch a link, and must not be heard as more of its host.
      boolean endsInWord = said.length() > 0 && Character.isLetterOrDigit(said.codePointBefore(said.length()));
      if (endsInWord && Character.isLetterOrDigit(part.codePointAt(0))) {
        said.append(Phrases.of(lang).get("code_pause"));
      }
      said.append(part);
    }
    return said.toString();
  }

  /** A kind's phrase takes its first field, if it has a slot. If not, each field follows in a phrase of its own. */
  private static String say(Meaning meaning, String lang) {
    Map<String, String> phrases = Phrases.of(lang);
    String head = meaning.kind.equals("text") ? "{}" : phrases.get("code_" + meaning.kind);
    if (head.contains("{}")) {
      return fill(head, meaning.fields.values().iterator().next());
    }
    StringBuilder said = new StringBuilder(head);
    meaning.fields.forEach(
        (name, value) -> {
          if (!name.equals("password") && (!name.equals("currency") || meaning.fields.containsKey("amount"))) {
            said.append(fill(phrases.get("field_" + name), sayValue(name, value, lang)));
          }
        });
    return said.toString();
  }

  private static String sayValue(String name, String value, String lang) {
    if (CodeMeaning.isDate(name)) {
      return Phrases.sayDate(value, lang);
    }
    if (name.equals("currency") && Phrases.of(lang).containsKey("currency_" + value)) {
      return Phrases.of(lang).get("currency_" + value);
    }
    return name.equals("network") ? value : sayAll(CodeMeaning.within(value), lang);
  }
}
