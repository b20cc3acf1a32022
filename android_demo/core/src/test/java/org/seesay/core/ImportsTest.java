package org.seesay.core;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.InputStream;
import java.util.Collections;
import java.util.Map;
import java.util.Scanner;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.Test;

public class ImportsTest {
  private static final Pattern OUR_CLASS = Pattern.compile("org/seesay/core/(?:[a-z]+/)*[A-Z][A-Za-z]*");

  private final Map<String, Set<String>> uses = new TreeMap<>();

  @Test
  public void noClassesUseEachOtherInACircle() {
    follow("org/seesay/core/Bench");
    assertTrue(uses.containsKey("org/seesay/core/rules/Rules"));
    // Take away classes that use none of those left. What can never be taken is in a circle, or uses one.
    while (uses.values().removeIf(used -> Collections.disjoint(used, uses.keySet()))) {}
    assertEquals(Collections.emptySet(), uses.keySet());
  }

  /** A compiled class holds the name of each class that it uses. */
  private void follow(String name) {
    if (uses.containsKey(name)) {
      return;
    }
    Set<String> used = new TreeSet<>();
    uses.put(name, used);
    InputStream file = Bench.class.getResourceAsStream("/" + name + ".class");
    try (Scanner bytes = new Scanner(file, "ISO-8859-1").useDelimiter("\\A")) {
      for (Matcher found = OUR_CLASS.matcher(bytes.next()); found.find(); ) {
        used.add(found.group());
      }
    }
    used.remove(name);
    used.forEach(this::follow);
  }
}
