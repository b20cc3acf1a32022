package org.seesay.core;

import java.io.IOException;
import java.nio.FloatBuffer;
import java.util.HashMap;
import java.util.Map;
import org.seesay.core.bundle.Bundle;
import org.seesay.core.bundle.GraphSpec;
import org.seesay.core.bundle.Manifest;
import org.seesay.core.photo.DecodedPhoto;
import org.seesay.core.photo.Photo;
import org.seesay.core.photo.Picture;
import org.seesay.core.readers.Encoding;
import org.seesay.core.readers.Search;

/** A bundle's graphs, each loaded into its engine when it is first used. A port of model.py. */
public final class Model implements AutoCloseable {
  public final Bundle bundle;

  private final Platform platform;
  private final int threads;
  private final Map<String, Platform.Graph> graphs = new HashMap<>();

  Model(Platform platform, Bundle bundle, int threads) {
    this.platform = platform;
    this.bundle = bundle;
    this.threads = threads;
  }

  /** At the least scale that the encoder allows. */
  DecodedPhoto decode(Photo photo) throws IOException {
    return new DecodedPhoto(photo, bundle.manifest.preprocessing.leastSide());
  }

  Platform.Graph encoder() throws IOException {
    return graph(bundle.manifest.encode, threads);
  }

  /** A photo that seems to lie turned is encoded again, stood upright. */
  public Encoding encodePhoto(DecodedPhoto photo) throws IOException {
    Picture square = bundle.manifest.preprocessing.toSquare(photo, platform);
    Encoding first = encode(square, 0);
    Double least = bundle.manifest.turnAbove;
    if (least == null) {
      return first;
    }
    float[] turns = first.output("turns");
    int quarters = 0;
    for (int turn = 1; turn < turns.length; turn++) {
      quarters = turns[turn] > turns[quarters] ? turn : quarters;
    }
    if (quarters == 0 || turns[quarters] < least) {
      return first;
    }
    Encoding second = encode(square, quarters);
    // What has no up looks turned from every side.
    return second.output("turns")[0] >= least ? second : first;
  }

  public Search start(Encoding encoding, String lang, Search.Options options) throws IOException {
    Manifest.Decoder decoder = bundle.decoder(lang);
    // These graphs are too small to gain from a second thread.
    float[][] started = graph(decoder.start, 1).run(FloatBuffer.wrap(encoding.features()));
    return new Search(graph(decoder.step, 1), started, bundle.vocabularies.get(lang), options);
  }

  @Override
  public void close() {
    graphs.values().forEach(Platform.Graph::close);
    graphs.clear();
  }

  private Encoding encode(Picture square, int quarters) throws IOException {
    float[] pixels = bundle.manifest.preprocessing.toPixels(square.turned(quarters));
    return new Encoding(bundle.manifest.encode, encoder().run(FloatBuffer.wrap(pixels)), 90 * quarters);
  }

  private Platform.Graph graph(GraphSpec spec, int threads) throws IOException {
    if (!graphs.containsKey(spec.file)) {
      graphs.put(spec.file, platform.load(platform.read(spec.file), spec, threads));
    }
    return graphs.get(spec.file);
  }
}
