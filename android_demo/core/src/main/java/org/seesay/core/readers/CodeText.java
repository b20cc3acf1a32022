package org.seesay.core.readers;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.seesay.core.rules.Rules;

/** From what ZXing finds in a code to the text that readers/barcodes.py gives. */
final class CodeText {
  private static final Pattern MISREAD = Pattern.compile(Rules.load("codes", "misread", String.class));
  private static final Pattern GBK = Pattern.compile(Rules.load("codes", "gbk", String.class));
  /** By GS1's General Specifications, an identifier's first two digits tell its length, and some its value's too. */
  private static final Pattern ELEMENT =
      Pattern.compile(
          "(0[0-4]|1[0-9]|2[0-2]|3[07]|9[0-9]|(?:2[3-5]|4[0-2]|71)[0-9]|[0-9]{4})"
              + "((?<=^00).{18}|(?<=^0[1-3]).{14}|(?<=^1[1-9]).{6}|(?<=^20).{2}|(?<=^3[1-6]..).{6}|(?<=^41.).{13}"
              + "|[^\\x1d]+)\\x1d?");

  private CodeText() {}

  static boolean mayBeMisread(String guess) {
    return MISREAD.matcher(guess).find();
  }

  /** {@code guess} is the scanner's own text, or null. Data that is no text comes as one character for each byte. */
  static String decode(byte[] data, String guess) {
    String raw = new String(data, StandardCharsets.ISO_8859_1);
    if (guess == null || mayBeMisread(guess)) {
      for (String encoding : GBK.matcher(raw).find() ? Arrays.asList("UTF-8", "GB18030") : Arrays.asList("UTF-8")) {
        try {
          return Charset.forName(encoding).newDecoder().decode(ByteBuffer.wrap(data)).toString();
        } catch (CharacterCodingException wrong) {
          // It is not in this one.
        }
      }
    }
    return guess == null ? raw : guess;
  }

  /** A GS1 code's elements, as they are printed under it: (01)09520000000011(10)AB12. */
  static String inBrackets(String elements) {
    String rest = elements.replaceFirst("^(?:\\]C1|\\x1d)", "");
    StringBuilder text = new StringBuilder();
    for (Matcher found = ELEMENT.matcher(rest); found.lookingAt(); found.reset(rest)) {
      text.append('(').append(found.group(1)).append(')').append(found.group(2));
      rest = rest.substring(found.end());
    }
    return text + rest;
  }
}
