package org.seesay.core.wording;

import java.util.LinkedHashMap;
import java.util.Map;

/** A code, or a part of one. A port of its namesake in wording/code_meaning.py. */
final class Meaning {
  final String kind;
  /** In the order that they are said. */
  final Map<String, String> fields = new LinkedHashMap<>();

  Meaning(String kind) {
    this.kind = kind;
  }

  Meaning(String kind, String name, String value) {
    this(kind);
    fields.put(name, value);
  }
}
