package org.seesay.core.wording;

import static org.junit.Assert.assertTrue;
import static org.seesay.core.Cases.check;
import static org.seesay.core.Cases.field;
import static org.seesay.core.Cases.lang;

import com.google.gson.JsonObject;
import java.util.Collections;
import org.junit.Test;
import org.seesay.core.Cases;
import org.seesay.core.Request;
import org.seesay.core.readers.Findings;
import org.seesay.core.speech.Spelling;

public class WordingTest {
  @Test
  public void genderIsRemovedAsInPython() throws Exception {
    for (JsonObject one : Cases.of("wording", "gender")) {
      check(one, "text", Gender.remove(field(one, "caption", String.class), lang(one)));
    }
  }

  @Test
  public void aVoiceIsGivenPythonsWords() throws Exception {
    for (JsonObject one : Cases.of("speech", "spelled")) {
      check(one, "said", Spelling.spellOut(field(one, "text", String.class), lang(one)));
    }
  }

  /** Java's patterns take stack for each round of a group. */
  @Test
  public void theLongestCodesAreSaid() {
    for (String start : new String[] {"WIFI:S:", "https://example.org/", "MECARD:N:", "BEGIN:VCARD\nFN:"}) {
      Findings.Code code = new Findings.Code();
      code.format = "QR Code";
      code.text = start + String.join("", Collections.nCopies(700, "ab\\,"));
      assertTrue(Codes.say(code, "en").matches("A QR code: (the Wi-Fi|a link|a contact).*"));
    }
  }

  /** The app never says a password. */
  @Test
  public void codesAreSaidAsInPython() throws Exception {
    for (JsonObject one : Cases.of("codes", "said")) {
      if (!field(one, "passwords", boolean.class)) {
        check(one, "text", Codes.say(field(one, "code", Findings.Code.class), lang(one)));
      }
    }
  }

  @Test
  public void findingsGetPythonsAnswer() throws Exception {
    for (JsonObject one : Cases.of("wording", "answers")) {
      check(one, "answer", Compose.compose(field(one, "findings", Findings.class), field(one, "request", Request.class)));
    }
  }
}
