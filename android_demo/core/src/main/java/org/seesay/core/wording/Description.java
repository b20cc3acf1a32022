package org.seesay.core.wording;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.seesay.core.readers.Findings;
import org.seesay.core.readers.Findings.Mention;
import org.seesay.core.readers.Findings.Name;
import org.seesay.core.readers.Findings.Scene;
import org.seesay.core.readers.Findings.Things;
import org.seesay.core.rules.Language;
import org.seesay.core.rules.Rules;

/** The sentence, or else the name, or else the kind, or else advice. A port of wording/description.py. */
final class Description {
  /** Those of wording/subjects.py that need no print. */
  private static final class DescriptionRules {
    List<String> worn;
    List<String> packets;
    List<String> pictures;
    List<String> repeated;
    double loneGuessFrom;
    Map<String, Double> noSubjectFrom;
    double aloneFrom;
    Map<String, Map<String, String>> mends;
  }

  private static final DescriptionRules RULES = Rules.load("description", DescriptionRules.class);
  private static final List<String> KNOWN_BY_LABEL = Arrays.asList("contents", "medicine");

  final String status;
  final String text;
  final double confidence;
  String reason;
  /** What kind of picture it is, if {@link #reason} is "text" and that is known. */
  String picture;
  /** Its colour is worth adding, as for a wall or clothes. */
  boolean plain;
  /** Any code is on the label of the thing that it tells of. */
  boolean labelled;

  private Description(String status, String text, double confidence) {
    this.status = status;
    this.text = text;
    this.confidence = confidence;
  }

  static Description of(Findings findings, String lang) {
    Scene scene = findings.scene;
    Things things = findings.things == null ? new Things() : findings.things;
    Map<String, String> phrases = Phrases.of(lang);
    Name sure = things.sure();
    boolean isPrint = things.closeUp && things.lineage.stream().anyMatch(name -> name.role.equals("print"));
    // Small print is as even as noise.
    if ((isPrint || scene.isPage) && (findings.quality == null || findings.quality.equals("noise"))) {
      Description page = unusable("text", phrases);
      page.picture = isPrint && sure != null ? phrases.get("name").replace("{name}", sure.said) : null;
      return page;
    }
    if (findings.quality != null) {
      return unusable(findings.quality, phrases);
    }
    boolean isBaseless =
        findings.things != null && things.lineage.isEmpty() && scene.confidence < RULES.noSubjectFrom.get(lang);
    if (things.closeUp || isBaseless || !maySayScene(scene, things)) {
      Things named = seconded(things, scene, lang);
      Description thing =
          maySayCloseUp(scene, named)
              ? new Description("ok", sentence(scene, lang), things.lineage.get(0).confidence)
              : name(named, phrases);
      thing.labelled = things.closeUp && (named.sure() != null || isAmong(things, RULES.packets));
      return thing;
    }
    return scene.doubtful
        ? new Description("unsure", phrases.get("unsure") + sentence(scene, lang), scene.confidence)
        : new Description("ok", sentence(scene, lang), scene.confidence);
  }

  /** Near misses are common among names that are only just sure, unless the decoder says their last word too. */
  private static Things seconded(Things things, Scene scene, String lang) {
    String space = Language.ALL.get(lang).space;
    String caption = space + scene.caption.toLowerCase(Locale.ROOT);
    Things named = new Things();
    named.closeUp = things.closeUp;
    for (Name name : things.lineage) {
      String last = name.name.substring(name.name.lastIndexOf(' ') + 1).toLowerCase(Locale.ROOT);
      named.lineage.add(caption.contains(space + last) || name.confidence >= RULES.aloneFrom ? name : name.hedged());
    }
    return named;
  }

  private static String sentence(Scene scene, String lang) {
    String sentence = Gender.remove(scene.caption, lang);
    for (Map.Entry<String, String> mend : RULES.mends.get(lang).entrySet()) {
      sentence = sentence.replaceAll(mend.getKey(), mend.getValue());
    }
    return sentence;
  }

  private static boolean maySayScene(Scene scene, Things things) {
    if (scene.withheld || repeats(scene) || unvouched(scene, things).anyMatch(one -> one.role.equals("medicine"))) {
      return false;
    }
    if (scene.doubtful && hasOnlyItsSubject(scene, things)) {
      return false;
    }
    boolean isPicture = !things.lineage.isEmpty() && RULES.pictures.contains(things.lineage.get(0).key);
    return !isPicture || scene.mentions.stream().anyMatch(mention -> RULES.pictures.contains(mention.key));
  }

  private static boolean hasOnlyItsSubject(Scene scene, Things things) {
    return unvouched(scene, things).count() < scene.mentions.size()
        && unvouched(scene, things).noneMatch(other -> other.present);
  }

  private static boolean maySayCloseUp(Scene scene, Things things) {
    if (!things.closeUp || things.lineage.isEmpty() || scene.doubtful || scene.withheld || repeats(scene)) {
      return false;
    }
    Name subject = things.lineage.get(0);
    return subject.sure
        && !subject.role.equals("surface")
        && !isAmong(things, RULES.worn)
        && scene.mentions.stream().anyMatch(mention -> mention.thing == subject.thing)
        && unvouched(scene, things).allMatch(mention -> mention.present && !KNOWN_BY_LABEL.contains(mention.role));
  }

  private static Stream<Mention> unvouched(Scene scene, Things things) {
    return scene.mentions.stream()
        .filter(mention -> things.lineage.stream().noneMatch(name -> name.sure && name.thing == mention.thing));
  }

  private static boolean repeats(Scene scene) {
    Set<Integer> named = new HashSet<>();
    return scene.mentions.stream()
        .filter(mention -> mention.isSubject() && !RULES.repeated.contains(mention.key))
        .anyMatch(mention -> !named.add(mention.thing));
  }

  private static boolean isAmong(Things things, List<String> keys) {
    return things.lineage.stream().anyMatch(name -> keys.contains(name.key));
  }

  private static Description name(Things things, Map<String, String> phrases) {
    Name kind = things.sure();
    double least = kind != null || isAmong(things, RULES.packets) ? 0 : RULES.loneGuessFrom;
    Name name = things.lineage.stream().filter(one -> one.confidence >= least).findFirst().orElse(null);
    if (name == null) {
      return unusable("unknown", phrases);
    }
    String hedged = kind == null ? phrases.get("maybe") : phrases.get("perhaps").replace("{kind}", kind.said);
    String text = (name.sure ? phrases.get("name") : hedged).replace("{name}", name.said);
    Description named = new Description(name.sure ? "ok" : "unsure", text, name.confidence);
    named.plain = name.role.equals("surface") || isAmong(things, RULES.worn);
    return named;
  }

  private static Description unusable(String reason, Map<String, String> phrases) {
    Description advice = new Description("unusable", phrases.get(reason), 0);
    advice.reason = reason;
    advice.plain = reason.equals("plain") || reason.equals("unknown");
    return advice;
  }
}
