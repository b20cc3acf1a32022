package org.seesay.core.readers;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A bundle's things. Each is known by its index, its column in the encoder's outputs. A port of catalogue.py. */
public final class Catalogue {
  public static final class Thing {
    Map<String, String> name;
    Map<String, String> said;
    Map<String, List<String>> words;
    Integer kind;
    String role = "object";

    String key() {
      return name.getOrDefault("en", "");
    }
  }

  static final class GroundingLimits {
    double unsureBelow;
    double withholdBelow;
  }

  /** The manifest's {@code things}, which readers/things/thresholds.py explains. */
  public static final class Thresholds {
    public String file;

    Map<String, Double> sure;
    Map<String, Double> likely;
    double present;
    double closeUpAbove;
    double groundingWeight;
    Map<String, GroundingLimits> languages;
  }

  static final List<String> SUBJECT_ROLES = Arrays.asList("object", "contents", "medicine", "print");

  private static final int MOST_WORDS_IN_A_NAME = 4;

  final Thing[] things;
  final Thresholds thresholds;

  private final Map<String, Map<String, Integer>> byWords = new HashMap<>();

  /** Words that two things claim go to the later one. */
  public Catalogue(Thing[] things, Thresholds thresholds) {
    this.things = things;
    this.thresholds = thresholds;
    thresholds.languages.keySet().forEach(lang -> byWords.put(lang, new HashMap<>()));
    for (int index = 0; index < things.length; index++) {
      for (String lang : byWords.keySet()) {
        for (String words : things[index].words.getOrDefault(lang, new ArrayList<>())) {
          byWords.get(lang).put(words, index);
        }
      }
    }
  }

  /** The thing, then its ever broader kinds. */
  List<Integer> lineage(int thing) {
    List<Integer> lineage = new ArrayList<>();
    for (Integer kind = thing; kind != null && !lineage.contains(kind); kind = things[kind].kind) {
      lineage.add(kind);
    }
    return lineage;
  }

  /** Each thing's probability, plus that of everything that is a kind of it. */
  double[] totals(float[] probabilities) {
    double[] totals = new double[things.length];
    for (int thing = 0; thing < things.length; thing++) {
      for (int kind : lineage(thing)) {
        totals[kind] += probabilities[thing];
      }
    }
    return totals;
  }

  /** A thing for each name among the words. The longest name wins: "hot dog" names no dog. */
  List<Integer> namings(List<String> words, String lang, String space) {
    List<Integer> found = new ArrayList<>();
    for (int at = 0; at < words.size(); at++) {
      for (int count = Math.min(MOST_WORDS_IN_A_NAME, words.size() - at); count > 0; count--) {
        Integer thing = byWords.get(lang).get(String.join(space, words.subList(at, at + count)).replaceAll("'s$", ""));
        if (thing != null) {
          found.add(thing);
          at += count - 1;
          break;
        }
      }
    }
    return found;
  }
}
