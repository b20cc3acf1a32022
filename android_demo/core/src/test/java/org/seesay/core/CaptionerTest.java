package org.seesay.core;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.json.JSONArray;
import org.json.JSONObject;
import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.Test;

public class CaptionerTest {
  private static JSONObject vectors;
  private static Captioner captioner;

  @BeforeClass
  public static void load() throws Exception {
    vectors = Desktop.vectors();
    captioner = new Captioner(new Desktop(), Desktop.wording(), 1);
  }

  @AfterClass
  public static void close() {
    captioner.close();
  }

  /** Two builds of the engine round differently, so a near tie may fall either way. */
  @Test
  public void nineteenPhotosInTwentyGetPythonsStatusAndSentence() throws Exception {
    JSONArray expected = vectors.getJSONArray("captions");
    Map<String, Integer> alike = new TreeMap<>();
    for (int index = 0; index < expected.length(); index++) {
      JSONObject python = expected.getJSONObject(index);
      Picture picture = Desktop.picture(python.getString("file"));
      Result ours = captioner.caption(leastSide -> picture, python.getString("lang"));
      boolean same =
          ours.status.equals(python.getString("status"))
              && ours.caption.equals(python.getString("caption"))
              && ours.text.equals(python.getString("text"));
      alike.merge(ours.lang, same ? 1 : 0, Integer::sum);
      if (same) {
        assertEquals(python.getDouble("confidence"), ours.confidence, 0.02);
      } else {
        System.out.println(python + " became " + ours.text);
      }
    }
    int photos = expected.length() / captioner.languages().size();
    System.out.println("As Python's, of " + photos + " photos: " + alike);
    assertEquals(captioner.languages(), alike.keySet());
    assertTrue(alike.toString(), Collections.min(alike.values()) >= photos * 19 / 20);
  }

  @Test
  public void rewordingIsPythons() throws Exception {
    for (String lang : captioner.languages()) {
      JSONArray pairs = vectors.getJSONObject("sentences").getJSONObject(lang).getJSONArray("neutral");
      Language language = captioner.bundle.speech(lang).vocabulary.language;
      for (int index = 0; index < pairs.length(); index++) {
        JSONArray pair = pairs.getJSONArray(index);
        assertEquals(pair.getString(1), language.neutral(pair.getString(0)));
      }
    }
  }

  @Test
  public void theWordsThatMayNotComeNextArePythons() throws Exception {
    for (String lang : captioner.languages()) {
      JSONArray pairs = vectors.getJSONObject("sentences").getJSONObject(lang).getJSONArray("forbidden");
      Vocabulary vocabulary = captioner.bundle.speech(lang).vocabulary;
      for (int index = 0; index < pairs.length(); index++) {
        List<Integer> said = tokens(pairs.getJSONArray(index).getJSONArray(0));
        List<Integer> forbidden = vocabulary.forbiddenNext(said).stream().boxed().collect(Collectors.toList());
        assertEquals(said.toString(), tokens(pairs.getJSONArray(index).getJSONArray(1)), forbidden);
      }
    }
  }

  @Test
  public void theBenchmarkHasPythonsFields() throws Exception {
    JSONObject python = vectors.getJSONObject("bench");
    Picture picture = Desktop.picture("before-jpeg.png");
    Bench bench = new Bench(new Desktop(), Desktop.wording(), leastSide -> picture, python.getString("lang"), 1);
    JSONObject ours = bench.run("a desktop", 1, "a system", Collections.emptyMap());
    assertEquals(fields(python), fields(ours));
    for (String same : Arrays.asList("seesay", "format", "precision", "size_bytes", "beam", "runs")) {
      assertEquals(same, python.get(same).toString(), ours.get(same).toString());
    }
    assertEquals(3.85, Bench.quantile(Arrays.asList(4.0, 1.0, 3.0, 2.0), 0.95), 0);
  }

  @Test
  public void aBundleThatTheAppCannotUseIsRefusedWithItsCause() {
    assertRefused("manifest.json", "\"format_version\": 1", "\"format_version\": 99", "newer format");
    assertRefused("manifest.json", "\"tflite\"", "\"onnx\"", "--format tflite");
    assertRefused("manifest.json", "\"encode\"", "\"other\"", "damaged");
    String vocabulary = "vocabulary." + captioner.languages().iterator().next() + ".json";
    assertRefused(vocabulary, "[", "[ ", vocabulary + " does not match");
  }

  private static void assertRefused(String file, String before, String after, String cause) {
    Platform edited =
        new Desktop() {
          @Override
          public ByteBuffer read(String name) throws IOException {
            ByteBuffer real = super.read(name);
            return name.equals(file) ? StandardCharsets.UTF_8.encode(Json.text(real).replace(before, after)) : real;
          }
        };
    String message = assertThrows(IOException.class, () -> new Captioner(edited, Desktop.wording(), 1)).getMessage();
    assertTrue(message, message.contains(cause));
  }

  private static List<Integer> tokens(JSONArray array) throws Exception {
    List<Integer> tokens = new ArrayList<>();
    for (int index = 0; index < array.length(); index++) {
      tokens.add(array.getInt(index));
    }
    return tokens;
  }

  /** Every path to a value. The keys under "versions" are the names of packages, not fields. */
  private static Set<String> fields(Object json) throws Exception {
    if (json instanceof JSONArray) {
      return fields(((JSONArray) json).get(0));
    }
    Set<String> paths = new TreeSet<>();
    for (String key : json instanceof JSONObject ? Json.keys((JSONObject) json) : Collections.<String>emptyList()) {
      paths.add(key);
      if (!key.equals("versions")) {
        fields(((JSONObject) json).get(key)).forEach(path -> paths.add(key + "." + path));
      }
    }
    return paths;
  }
}
