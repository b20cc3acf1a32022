package org.seesay.core;

import com.google.gson.JsonObject;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.seesay.core.bundle.Bundle;
import org.seesay.core.bundle.Json;
import org.seesay.core.photo.Photo;
import org.seesay.core.readers.Search;

/** Measures what {@code seesay bench} does, into the same JSON. An interrupt stops it. */
public final class Bench {
  public static final String PHOTO = "photo.jpg";
  private static final String[] STAGES = {
    "cold_start", "load_image", "encode", "first_word", "per_word", "decode", "total"
  };
  private static final int COLD_STARTS = 5;
  private static final int WARM_UP_RUNS = 2;

  private final Platform platform;
  private final Photo photo;
  private final String lang;
  private final int runs;

  public Bench(Platform platform, Photo photo, String lang, int runs) {
    this.platform = platform;
    this.photo = photo;
    this.lang = lang;
    this.runs = runs;
  }

  /** Tries 1, 2, 4 threads and so on, up to {@code cores}. {@code version} is seesay's. */
  public JsonObject run(String version, String cpu, int cores, String system, Map<String, String> versions)
      throws IOException, InterruptedException {
    Bundle bundle = new Bundle(platform);
    List<JsonObject> results = new ArrayList<>();
    for (int threads = 1; threads < 2 * cores; threads *= 2) {
      results.add(measure(Math.min(threads, cores)));
    }
    return object(
        "seesay", version,
        "system", object("cpu", cpu, "cores", cores, "platform", system, "versions", versions),
        "model", "bundle",
        "format", bundle.manifest.format,
        "precision", bundle.manifest.precision,
        "size_bytes", bundle.sizeBytes,
        "photo", PHOTO,
        "lang", lang,
        "beam", bundle.decoder(lang).search.beam,
        "runs", runs,
        "heat", null,
        "results", results);
  }

  private JsonObject measure(int threads) throws IOException, InterruptedException {
    Map<String, List<Double>> times = new LinkedHashMap<>();
    for (String stage : STAGES) {
      times.put(stage, new ArrayList<>());
    }
    for (int run = 0; run < Math.min(COLD_STARTS, runs); run++) {
      stopIfAsked();
      long began = System.nanoTime();
      try (Captioner fresh = new Captioner(platform, threads)) {
        fresh.answer(photo, new Request(lang, "never"));
        times.get("cold_start").add(millisecondsSince(began));
      }
    }
    int words = 0;
    try (Captioner captioner = new Captioner(platform, threads)) {
      for (int run = -WARM_UP_RUNS; run < runs; run++) {
        stopIfAsked();
        Map<String, Double> stages = captioner.answer(photo, new Request(lang, "never")).timingsMs;
        words = stream(captioner, stages);
        if (run >= 0) {
          stages.forEach((stage, time) -> times.get(stage).add(time));
        }
      }
    }
    Map<String, JsonObject> timings = new LinkedHashMap<>();
    times.forEach((stage, ms) -> timings.put(stage, object("median", quantile(ms, 0.5), "p95", quantile(ms, 0.95))));
    return object(
        "threads", threads, "words", words, "timings_ms", timings, "peak_memory_mb", peakMemoryMb(), "heat", null);
  }

  private static JsonObject object(Object... keysAndValues) {
    JsonObject object = new JsonObject();
    for (int at = 0; at < keysAndValues.length; at += 2) {
      object.add((String) keysAndValues[at], Json.GSON.toJsonTree(keysAndValues[at + 1]));
    }
    return object;
  }

  /** Adds the greedy sentence's times to {@code stages}, and returns its number of words. */
  private int stream(Captioner captioner, Map<String, Double> stages) throws IOException {
    long began = System.nanoTime();
    Search search = captioner.greedy(photo, lang);
    long seen = System.nanoTime();
    while (search.certainWords() == 0 && search.step()) {}
    stages.put("first_word", millisecondsSince(began));
    int words = search.finish().get(0).tokens.size();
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

  private static Double peakMemoryMb() throws IOException {
    File status = new File("/proc/self/status");
    if (status.canRead()) {
      for (String line : Files.readAllLines(status.toPath())) {
        if (line.startsWith("VmHWM:")) {
          return Math.round(Long.parseLong(line.replaceAll("\\D", "")) * 1024 / 1e5) / 10.0;
        }
      }
    }
    return null;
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
