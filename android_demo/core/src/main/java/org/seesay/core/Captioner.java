package org.seesay.core;

import java.io.IOException;
import java.util.Collections;
import java.util.Set;
import org.seesay.core.bundle.Bundle;
import org.seesay.core.photo.Photo;
import org.seesay.core.readers.Context;
import org.seesay.core.readers.Registry;
import org.seesay.core.readers.Search;
import org.seesay.core.wording.Compose;

/**
 * The one flow: a photo and a request go to the readers, and wording makes their findings a text. Use one from one
 * thread at a time. A port of captioner.py.
 */
public final class Captioner implements AutoCloseable {
  private final Model model;
  private final Registry readers = new Registry();

  /** Checks the platform's bundle. A graph is loaded at its first use. */
  public Captioner(Platform platform, int threads) throws IOException {
    model = new Model(platform, new Bundle(platform), threads);
  }

  /** Loads the encoder now, and not at the first photo. */
  public void warm() throws IOException {
    model.encoder();
  }

  public Set<String> languages() {
    return Collections.unmodifiableSet(model.bundle.vocabularies.keySet());
  }

  public Result answer(Photo photo, Request request) throws IOException {
    long began = System.nanoTime();
    Context context = new Context(model.decode(photo), request, model);
    long loaded = System.nanoTime();
    readers.run(context);
    Result result = new Result(Compose.compose(context.findings, request), context.findings, request.lang);
    long ended = System.nanoTime();
    result.timingsMs.put("load_image", (loaded - began) / 1e6);
    result.timingsMs.put("encode", context.encodeNanos / 1e6);
    result.timingsMs.put("decode", (ended - loaded - context.encodeNanos) / 1e6);
    result.timingsMs.put("total", (ended - began) / 1e6);
    return result;
  }

  /** A greedy search that has seen the photo, for a caller that takes the steps itself. */
  Search greedy(Photo photo, String lang) throws IOException {
    return model.start(model.encodePhoto(model.decode(photo)), lang, model.bundle.decoder(lang).search.greedy());
  }

  @Override
  public void close() {
    model.close();
  }
}
