package org.seesay.core.wording;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.seesay.core.readers.Findings;
import org.seesay.core.readers.Findings.Mention;
import org.seesay.core.readers.Findings.Name;
import org.seesay.core.readers.Findings.Scene;
import org.seesay.core.readers.Findings.Things;

/** The sentence, or else the name, or else the kind, or else advice. A port of wording/description.py. */
final class Description {
  private static final List<String> KNOWN_BY_LABEL = Arrays.asList("contents", "medicine");

  final String status;
  final String text;
  final double confidence;
  String reason;
  /** What kind of picture it is, if {@link #reason} is "text" and that is known. */
  String picture;
  /** It says little, as of a wall or a cloth. */
  boolean plain;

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
    boolean isPrint = sure != null && sure.role.equals("print") && things.closeUp;
    // Small print is as even as noise.
    if ((isPrint || scene.isPage) && (findings.quality == null || findings.quality.equals("noise"))) {
      Description page = unusable("text", phrases);
      page.picture = isPrint ? phrases.get("name").replace("{name}", sure.said) : null;
      return page;
    }
    if (findings.quality != null) {
      return unusable(findings.quality, phrases);
    }
    if (!maySay(scene, things)) {
      return name(things, phrases);
    }
    String sentence = Gender.remove(scene.caption, lang);
    if (things.closeUp && sure != null) {
      return new Description("ok", sentence, sure.confidence);
    }
    return scene.doubtful
        ? new Description("unsure", phrases.get("unsure") + sentence, scene.confidence)
        : new Description("ok", sentence, scene.confidence);
  }

  /** A scene's sentence is said unless it is far from grounded. A close-up's must name its subject and invent none. */
  private static boolean maySay(Scene scene, Things things) {
    Stream<Mention> others =
        scene.mentions.stream()
            .filter(mention -> things.lineage.stream().noneMatch(name -> name.sure && name.thing == mention.thing));
    if (!things.closeUp) {
      return !scene.withheld && others.noneMatch(mention -> mention.role.equals("medicine"));
    }
    Name subject = things.lineage.isEmpty() ? null : things.lineage.get(0);
    return subject != null
        && subject.sure
        && !subject.role.equals("surface")
        && scene.mentions.stream().anyMatch(mention -> mention.thing == subject.thing)
        && scene.mentions.stream().map(mention -> mention.thing).distinct().count() == scene.mentions.size()
        && others.allMatch(mention -> mention.present && !KNOWN_BY_LABEL.contains(mention.role));
  }

  private static Description name(Things things, Map<String, String> phrases) {
    if (things.lineage.isEmpty()) {
      return unusable("unknown", phrases);
    }
    Name name = things.lineage.get(0);
    Name kind = things.sure();
    String hedged = kind == null ? phrases.get("maybe") : phrases.get("perhaps").replace("{kind}", kind.said);
    String text = (name.sure ? phrases.get("name") : hedged).replace("{name}", name.said);
    Description named = new Description(name.sure ? "ok" : "unsure", text, name.confidence);
    named.plain = name.role.equals("surface");
    return named;
  }

  private static Description unusable(String reason, Map<String, String> phrases) {
    Description advice = new Description("unusable", phrases.get(reason), 0);
    advice.reason = reason;
    advice.plain = reason.equals("plain") || reason.equals("unknown");
    return advice;
  }
}
