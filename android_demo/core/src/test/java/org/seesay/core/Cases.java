package org.seesay.core;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.seesay.core.bundle.Bundle;
import org.seesay.core.bundle.Json;
import org.seesay.core.photo.DecodedPhoto;
import org.seesay.core.photo.Picture;

/** The cases of conformance/, whose README has their format. */
public final class Cases {
  static final Path FOLDER = Paths.get(System.getProperty("seesay.conformance"));
  private static final double TOLERANCE = 1e-4;
  /** Fields about print and questions, which the app has no part in. */
  private static final List<String> NOT_PORTED = Arrays.asList("lines", "blocks", "passages", "topic", "value", "second");

  private Cases() {}

  public static List<JsonObject> of(String file, String name) throws IOException {
    List<JsonElement> cases = parse(FOLDER.resolve(file + ".json")).getAsJsonObject().getAsJsonArray(name).asList();
    assertFalse(cases.isEmpty());
    return cases.stream().map(JsonElement::getAsJsonObject).collect(Collectors.toList());
  }

  public static <T> T field(JsonObject one, String key, Class<T> kind) {
    return Json.GSON.fromJson(one.get(key), kind);
  }

  public static String lang(JsonObject one) {
    return one.get("lang").getAsString();
  }

  public static Picture picture(JsonObject one, String key) throws IOException {
    return Desktop.picture(FOLDER.resolve("pictures").resolve(one.get(key).getAsString()));
  }

  public static DecodedPhoto photo(JsonObject one) throws IOException {
    return new DecodedPhoto(leastSide -> picture(one, "picture"), 1);
  }

  public static Bundle bundle(String name) throws IOException {
    return new Bundle(new Scripted(name));
  }

  /** {@code ours}, as JSON, must have all that the case's {@code key} has. */
  public static void check(JsonObject one, String key, Object ours) {
    assertSame(one + " " + key, one.get(key), Json.GSON.toJsonTree(ours));
  }

  static JsonElement parse(Path file) throws IOException {
    return JsonParser.parseReader(Files.newBufferedReader(file));
  }

  private static void assertSame(String where, JsonElement expected, JsonElement ours) {
    assertTrue(where + " is " + ours, ours != null && expected.getClass() == ours.getClass());
    if (expected.isJsonObject()) {
      JsonObject fields = expected.getAsJsonObject();
      fields.keySet().stream()
          .filter(key -> !NOT_PORTED.contains(key))
          .forEach(key -> assertSame(where + "." + key, fields.get(key), ours.getAsJsonObject().get(key)));
    } else if (expected.isJsonArray()) {
      assertEquals(where + " is " + ours, expected.getAsJsonArray().size(), ours.getAsJsonArray().size());
      for (int at = 0; at < expected.getAsJsonArray().size(); at++) {
        assertSame(where + "." + at, expected.getAsJsonArray().get(at), ours.getAsJsonArray().get(at));
      }
    } else if (expected.isJsonPrimitive() && expected.getAsJsonPrimitive().isNumber()) {
      assertEquals(where, expected.getAsDouble(), ours.getAsDouble(), TOLERANCE);
    } else {
      assertEquals(where, expected, ours);
    }
  }
}
