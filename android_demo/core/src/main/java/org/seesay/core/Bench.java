package org.seesay.core;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** Measures what {@code seesay bench} does, into the same JSON. An interrupt stops it. */
public final class Bench {
  public static final String PHOTO = "photo.jpg";
  private static final String[] STAGES = {
    "cold_start", "load_image", "encode", "first_word", "per_word", "decode", "total"
  };
  private static final int COLD_STARTS = 5;
  private static final int WARM_UP_RUNS = 2;

  private final Platform platform;
  private final Wording wording;
  private final Captioner.Photo photo;
  private final String lang;
  private final int runs;

  public Bench(Platform platform, Wording wording, Captioner.Photo photo, String lang, int runs) {
    this.platform = platform;
    this.wording = wording;
    this.photo = photo;
    this.lang = lang;
    this.runs = runs;
  }

  /** Tries 1, 2, 4 threads and so on, up to {@code cores}. */
  public JSONObject run(String cpu, int cores, String system, Map<String, String> versions)
      throws IOException, InterruptedException, JSONException {
    ModelBundle bundle = new ModelBundle(platform, wording);
    JSONArray results = new JSONArray();
    for (int threads = 1; threads < 2 * cores; threads *= 2) {
      results.put(measure(Math.min(threads, cores)));
    }
    JSONObject device = new JSONObject().put("cpu", cpu).put("cores", cores).put("platform", system);
    return new JSONObject()
        .put("seesay", wording.version)
        .put("system", device.put("versions", new JSONObject(versions)))
        .put("model", "bundle")
        .put("format", "tflite")
        .put("precision", bundle.precision)
        .put("size_bytes", bundle.sizeBytes)
        .put("photo", PHOTO)
        .put("lang", lang)
        .put("beam", bundle.speech(lang).search.beam)
        .put("runs", runs)
        .put("heat", JSONObject.NULL)
        .put("results", results);
  }

  private JSONObject measure(int threads) throws IOException, InterruptedException, JSONException {
    Map<String, List<Double>> times = new LinkedHashMap<>();
    for (String stage : STAGES) {
      times.put(stage, new ArrayList<>());
    }
    for (int run = 0; run < Math.min(COLD_STARTS, runs); run++) {
      stopIfAsked();
      long began = System.nanoTime();
      try (Captioner fresh = new Captioner(platform, wording, threads)) {
        fresh.caption(photo, lang);
        times.get("cold_start").add(millisecondsSince(began));
      }
    }
    int words = 0;
    try (Captioner captioner = new Captioner(platform, wording, threads)) {
      for (int run = -WARM_UP_RUNS; run < runs; run++) {
        stopIfAsked();
        Map<String, Double> stages = captioner.caption(photo, lang).timingsMs;
        words = stream(captioner, stages);
        if (run >= 0) {
          stages.forEach((stage, time) -> times.get(stage).add(time));
        }
      }
    }
    JSONObject timings = new JSONObject();
    for (String stage : STAGES) {
      List<Double> values = times.get(stage);
      timings.put(stage, new JSONObject().put("median", quantile(values, 0.5)).put("p95", quantile(values, 0.95)));
    }
    return new JSONObject()
        .put("threads", threads)
        .put("words", words)
        .put("timings_ms", timings)
        .put("peak_memory_mb", peakMemoryMb())
        .put("heat", JSONObject.NULL);
  }

  /** Adds the greedy sentence's times to {@code stages}, and returns its number of words. */
  private int stream(Captioner captioner, Map<String, Double> stages) throws IOException {
    long began = System.nanoTime();
    Search search = captioner.greedy(photo, lang);
    long seen = System.nanoTime();
    while (search.certainWords() == 0 && search.step()) {}
    stages.put("first_word", millisecondsSince(began));
    int words = search.finish().tokens.size();
    stages.put("per_word", millisecondsSince(seen) / words);
    return words;
  }

  /** As numpy's, to two places. */
  static double quantile(List<Double> values, double share) {
    double[] sorted = values.stream().mapToDouble(Double::doubleValue).sorted().toArray();
    double at = share * (sorted.length - 1);
    double below = sorted[(int) at];
    return Math.round(100 * (below + at % 1 * (sorted[(int) Math.ceil(at)] - below))) / 100.0;
  }

  private static Object peakMemoryMb() throws IOException {
    File status = new File("/proc/self/status");
    if (status.canRead()) {
      for (String line : Files.readAllLines(status.toPath())) {
        if (line.startsWith("VmHWM:")) {
          return Math.round(Long.parseLong(line.replaceAll("\\D", "")) * 1024 / 1e5) / 10.0;
        }
      }
    }
    return JSONObject.NULL;
  }

  private static double millisecondsSince(long began) {
    return (System.nanoTime() - began) / 1e6;
  }

  private static void stopIfAsked() throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
  }
}
