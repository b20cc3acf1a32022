package org.seesay.core;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import org.junit.Test;
import org.seesay.core.photo.Photo;

/** The app's own bundle in the real engine, against what {@code make vectors} had Python make of it. */
public class CaptionerTest {
  private static final Path BUILD = Paths.get(System.getProperty("seesay.build"));

  private final Platform platform = new Desktop(BUILD.resolve("assets/bundle"));

  /** Two builds of the engine round differently, so a near tie may fall either way. With under 20 photos, none may. */
  @Test
  public void nineteenPhotosInTwentyGetPythonsStatusAndSentence() throws Exception {
    JsonObject expected = vectors().getAsJsonObject("captions");
    try (Captioner captioner = new Captioner(platform, 1)) {
      assertEquals(expected.keySet(), captioner.languages());
      for (String lang : captioner.languages()) {
        int photos = expected.getAsJsonArray(lang).size();
        int alike = 0;
        for (JsonElement python : expected.getAsJsonArray(lang)) {
          alike += isAlike(python.getAsJsonObject(), captioner) ? 1 : 0;
        }
        System.out.println("As Python's, in " + lang + ": " + alike + " of " + photos);
        assertTrue(lang, photos > 0 && 20 * alike >= 19 * photos);
      }
    }
  }

  @Test
  public void theBenchmarkHasPythonsFields() throws Exception {
    JsonObject python = vectors().getAsJsonObject("bench");
    Bench bench = new Bench(platform, photo("before-jpeg.png"), Cases.lang(python), 1);
    JsonObject ours = bench.run("1.0", "a desktop", 1, "a system", Collections.emptyMap());
    assertEquals(fields(python), fields(ours));
    for (String same : Arrays.asList("format", "precision", "size_bytes", "beam", "runs")) {
      assertEquals(same, python.get(same), ours.get(same));
    }
    assertEquals(3.85, Bench.quantile(Arrays.asList(4.0, 1.0, 3.0, 2.0), 0.95), 0);
  }

  private static boolean isAlike(JsonObject python, Captioner captioner) throws Exception {
    Result ours = captioner.answer(photo(python.get("file").getAsString()), new Request(Cases.lang(python), "never"));
    boolean alike =
        ours.status.equals(python.get("status").getAsString())
            && ours.caption.equals(python.get("caption").getAsString())
            && ours.text.equals(python.get("text").getAsString())
            && ours.turned == python.get("turned").getAsInt()
            && Math.abs(ours.confidence - python.get("confidence").getAsDouble()) <= 0.02;
    if (!alike) {
      System.out.println(python + " became " + ours.caption + " " + ours.text + " " + ours.confidence);
    }
    return alike;
  }

  private static JsonObject vectors() throws Exception {
    return Cases.parse(BUILD.resolve("vectors/vectors.json")).getAsJsonObject();
  }

  private static Photo photo(String file) {
    return leastSide -> Desktop.picture(BUILD.resolve("vectors").resolve(file));
  }

  /** Every path to a value. The keys under "versions" are the names of packages, not fields. */
  private static Set<String> fields(JsonElement json) {
    if (json.isJsonArray()) {
      return fields(json.getAsJsonArray().get(0));
    }
    Set<String> paths = new TreeSet<>();
    for (String key : json.isJsonObject() ? json.getAsJsonObject().keySet() : Collections.<String>emptySet()) {
      paths.add(key);
      if (!key.equals("versions")) {
        fields(json.getAsJsonObject().get(key)).forEach(path -> paths.add(key + "." + path));
      }
    }
    return paths;
  }
}
