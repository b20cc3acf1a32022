package org.seesay.core.rules;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;

/** The release's rules: Python's own files, which the build packs beside this class. A port of rules/__init__.py. */
public final class Rules {
  private static final Gson GSON =
      new GsonBuilder().setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES).create();

  private Rules() {}

  /** NAME.json, in a class whose fields are its keys in camel case. */
  public static <T> T load(String name, Class<T> kind) {
    try (InputStream file = Rules.class.getResourceAsStream(name + ".json")) {
      if (file == null) {
        throw new IOException("the build lacks the rules " + name + ".json");
      }
      return GSON.fromJson(new InputStreamReader(file, StandardCharsets.UTF_8), kind);
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  /** One section of a file. */
  public static <T> T load(String name, String section, Class<T> kind) {
    return GSON.fromJson(load(name, JsonObject.class).get(section), kind);
  }

  /** A file that has a section for each language. */
  public static <T> Map<String, T> byLanguage(String name, Class<T> kind) {
    Map<String, T> sections = new LinkedHashMap<>();
    load(name, JsonObject.class).asMap().forEach((lang, section) -> sections.put(lang, GSON.fromJson(section, kind)));
    return sections;
  }
}
