package org.seesay.core.wording;

import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.seesay.core.readers.Findings;
import org.seesay.core.rules.Rewriting;
import org.seesay.core.rules.Rules;

/** What the text of a barcode or a QR code means, as plain data. A port of wording/code_meaning.py. */
final class CodeMeaning {
  private static final class Format {
    String kind;
    String match;
    String field = "{}";
    String[][] keys = {};
    String[][] rewrites = {};
    boolean percent;
    boolean inline;
  }

  private static final class MeaningRules {
    String control;
    String rare;
    double rareShare;
    String unseen;
    List<String> gs1Dates;
    Map<String, String> parts;
    List<Format> formats;
  }

  private static final MeaningRules RULES = Rules.load("codes", MeaningRules.class);
  private static final Pattern GS1_DATE = Pattern.compile("([0-9]{2})(0[1-9]|1[0-2])([0-9]{2})");

  private CodeMeaning() {}

  /** Its parts, in order. Most codes have one. */
  static List<Meaning> of(Findings.Code code) {
    String text = code.text.replaceFirst("\\x00+$", "");
    int rare = text.length() - text.replaceAll(RULES.rare, "").length();
    if (Pattern.compile(RULES.control).matcher(text).find() && rare > RULES.rareShare * text.length()) {
      return Collections.singletonList(new Meaning("binary"));
    }
    return split(text.replace("\r\n", "\n").replaceAll(RULES.unseen, " ").trim(), RULES.formats);
  }

  /** The parts of a field's value, which may hold a link or a secret. */
  static List<Meaning> within(String value) {
    return split(value, RULES.formats.stream().filter(format -> format.inline).collect(Collectors.toList()));
  }

  static boolean isDate(String name) {
    return RULES.gs1Dates.contains(name);
  }

  /** The first format takes what it matches, and leaves the rest to the others. */
  private static List<Meaning> split(String text, List<Format> formats) {
    if (text.isEmpty()) {
      return Collections.emptyList();
    }
    if (formats.isEmpty()) {
      return Collections.singletonList(new Meaning("text", "text", oneLine(text)));
    }
    List<Format> others = formats.subList(1, formats.size());
    List<Meaning> meanings = new ArrayList<>();
    int done = 0;
    for (Matcher found = matcher(formats.get(0).match, text); found.find(); done = found.end()) {
      meanings.addAll(split(text.substring(done, found.start()), others));
      meanings.add(parse(found.group(), formats.get(0)));
    }
    meanings.addAll(split(text.substring(done), others));
    return meanings;
  }

  private static Meaning parse(String text, Format format) {
    Meaning meaning = format.kind.equals("link") ? Links.follow(text) : new Meaning(format.kind);
    for (String[] key : format.keys) {
      String value = String.join(", ", values(text, format, key[0], key[1]));
      if (!value.isEmpty()) {
        String checked = isDate(key[0]) ? gs1Date(value) : value;
        meaning.fields.putIfAbsent(checked == null ? "bad_date" : key[0], checked == null ? value : checked);
      }
    }
    return meaning;
  }

  private static Set<String> values(String text, Format format, String name, String key) {
    Set<String> values = new LinkedHashSet<>();
    for (Matcher found = matcher(format.field.replace("{}", key), text); found.find(); ) {
      String value = Rewriting.rewrite(found.group(1), format.rewrites, RULES.parts);
      // To undo the escapes in an address could change its host.
      values.add(oneLine(format.percent && !name.equals("address") ? Links.unquote(value) : value).trim());
    }
    values.remove("");
    return values;
  }

  /** From YYMMDD, in which a day of 00 means none. Null if there is no such date. */
  private static String gs1Date(String digits) {
    Matcher date = GS1_DATE.matcher(digits);
    if (!date.matches()) {
      return null;
    }
    YearMonth month = YearMonth.parse("20" + date.group(1) + "-" + date.group(2));
    int day = Integer.parseInt(date.group(3));
    return day == 0 ? month.toString() : month.isValidDay(day) ? month.atDay(day).toString() : null;
  }

  private static Matcher matcher(String pattern, String text) {
    return Pattern.compile(Rewriting.whole(pattern, RULES.parts), Pattern.CASE_INSENSITIVE).matcher(text);
  }

  private static String oneLine(String text) {
    return text.replace('\n', ' ').replaceAll(RULES.unseen, " ");
  }
}
