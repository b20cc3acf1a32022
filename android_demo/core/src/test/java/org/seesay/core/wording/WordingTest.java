package org.seesay.core.wording;

import static org.seesay.core.Cases.check;
import static org.seesay.core.Cases.field;
import static org.seesay.core.Cases.lang;

import com.google.gson.JsonObject;
import org.junit.Test;
import org.seesay.core.Cases;
import org.seesay.core.Request;
import org.seesay.core.readers.Findings;

public class WordingTest {
  @Test
  public void genderIsRemovedAsInPython() throws Exception {
    for (JsonObject one : Cases.of("wording", "gender")) {
      check(one, "text", Gender.remove(field(one, "caption", String.class), lang(one)));
    }
  }

  /** The app never says a password. */
  @Test
  public void codesAreSaidAsInPython() throws Exception {
    for (JsonObject one : Cases.of("reading", "codes")) {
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
