package org.seesay.core;

import java.io.IOException;
import java.nio.FloatBuffer;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Photo in, sentence out. Use one from one thread at a time. A port of seesay/captioner.py and verdict.py. */
public final class Captioner implements AutoCloseable {
  /** Decodes a photo. It may scale the photo down, but no side below {@code leastSide}. */
  public interface Photo {
    Picture decode(int leastSide) throws IOException;
  }

  final ModelBundle bundle;

  private final Platform platform;
  private final Platform.Graph encoder;
  private final Map<String, Platform.Graph> graphs = new HashMap<>();

  /** Checks and loads the platform's bundle. */
  public Captioner(Platform platform, Wording wording, int threads) throws IOException {
    this.platform = platform;
    bundle = new ModelBundle(platform, wording);
    encoder = graph(bundle.encode, threads);
  }

  public Set<String> languages() {
    return Collections.unmodifiableSet(bundle.languages.keySet());
  }

  public Result caption(Photo photo, String lang) throws IOException {
    ModelBundle.Speech speech = bundle.speech(lang);
    long began = System.nanoTime();
    Picture picture = photo.decode(bundle.preprocessing.leastSide());
    Picture square = Resampler.squash(picture, bundle.preprocessing.firstSize);
    float[] pixels = bundle.preprocessing.toPixels(square, platform);
    int view = Preprocessing.VIEW_SIZE;
    String fault = Quality.findFault(square.width == view ? square : Resampler.squash(picture, view));
    long loaded = System.nanoTime();
    float[] features = encoder.run(FloatBuffer.wrap(pixels))[0];
    long encoded = System.nanoTime();
    Search.Hypothesis best = start(features, speech, speech.search).finish();

    Map<String, Double> timings = new LinkedHashMap<>();
    Result result = judge(fault, features, best, lang, timings);
    long ended = System.nanoTime();
    timings.put("load_image", (loaded - began) / 1e6);
    timings.put("encode", (encoded - loaded) / 1e6);
    timings.put("decode", (ended - encoded) / 1e6);
    timings.put("total", (ended - began) / 1e6);
    return result;
  }

  /** A greedy search that has seen the photo, for a caller that takes the steps itself. */
  Search greedy(Photo photo, String lang) throws IOException {
    ModelBundle.Speech speech = bundle.speech(lang);
    Preprocessing preprocessing = bundle.preprocessing;
    Picture square = Resampler.squash(photo.decode(preprocessing.leastSide()), preprocessing.firstSize);
    float[] features = encoder.run(FloatBuffer.wrap(preprocessing.toPixels(square, platform)))[0];
    return start(features, speech, new Search.Options(1, speech.search.maxWords, 1));
  }

  @Override
  public void close() {
    graphs.values().forEach(Platform.Graph::close);
    graphs.clear();
  }

  private Result judge(
      String pixelFault, float[] features, Search.Hypothesis best, String lang, Map<String, Double> timings) {
    Vocabulary vocabulary = bundle.speech(lang).vocabulary;
    String fault = pixelFault;
    double confidence = Math.exp(best.fluency());
    boolean unsure = false;
    if (bundle.calibration != null) {
      double familiarity = bundle.calibration.familiarity(features);
      // Small print is as even as noise.
      if ((fault == null || fault.equals("noise")) && bundle.calibration.isText(features, familiarity)) {
        fault = "text";
      }
      Calibration.Fit fit = bundle.calibration.languages.get(lang);
      confidence = fit.confidence(best, vocabulary, familiarity);
      unsure = confidence < fit.unsureBelow;
    }
    Language language = vocabulary.language;
    String caption = vocabulary.sentence(best.tokens);
    if (fault != null) {
      return new Result("unusable", caption, language.phrases.get(fault), lang, 0, timings);
    }
    String text = (unsure ? language.phrases.get("unsure") : "") + language.neutral(caption);
    return new Result(unsure ? "unsure" : "ok", caption, text, lang, confidence, timings);
  }

  private Search start(float[] features, ModelBundle.Speech speech, Search.Options options) throws IOException {
    // These graphs are too small to gain from a second thread.
    float[][] started = graph(speech.start, 1).run(FloatBuffer.wrap(features));
    return new Search(graph(speech.step, 1), started, speech.vocabulary, options);
  }

  private Platform.Graph graph(GraphSpec spec, int threads) throws IOException {
    if (!graphs.containsKey(spec.file)) {
      graphs.put(spec.file, platform.load(platform.read(spec.file), spec, threads));
    }
    return graphs.get(spec.file);
  }
}
