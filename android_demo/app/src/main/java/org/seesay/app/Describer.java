package org.seesay.app;

import android.os.Handler;
import android.os.Looper;
import android.util.Log;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.seesay.core.Captioner;
import org.seesay.core.Platform;
import org.seesay.core.Request;
import org.seesay.core.photo.Photo;
import org.seesay.core.wording.Phrases;

/** Runs the model on its own thread. Only the newest request is answered, on the main thread. */
final class Describer {
  static final String TAG = "seesay";
  /** More would spill onto a phone's slow cores, which the others then wait for. */
  private static final int MOST_THREADS = 2;

  final ExecutorService worker = Executors.newSingleThreadExecutor();
  /** Where answers go. The screen that is showing sets it. */
  Consumer<Words.Line> listener = line -> {};

  private final Platform platform;
  private final Words words;
  private final Handler main = new Handler(Looper.getMainLooper());
  private final AtomicInteger newest = new AtomicInteger();
  private Captioner captioner;

  Describer(Platform platform, Words words) {
    this.platform = platform;
    this.words = words;
  }

  /** Loads the model ahead of the first photo, and answers only if that fails. */
  void prepare(String lang) {
    int request = newest.get();
    worker.execute(
        () -> {
          if (!load()) {
            answer(request, phrase(lang, "no_model"));
          }
        });
  }

  void describe(Photo photo, String lang) {
    int request = newest.incrementAndGet();
    worker.execute(
        () -> {
          if (request == newest.get()) {
            answer(request, load() ? caption(photo, lang) : phrase(lang, "no_model"));
          }
        });
  }

  void cancel() {
    newest.incrementAndGet();
  }

  /** A bundle may speak only one language. Call this on the worker. */
  String spoken(String lang) throws IOException {
    if (!load()) {
      throw new IOException("there is no model");
    }
    Set<String> languages = captioner.languages();
    return languages.contains(lang) ? lang : languages.iterator().next();
  }

  private boolean load() {
    try {
      if (captioner == null) {
        int threads = Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors());
        Captioner loaded = new Captioner(platform, threads);
        loaded.warm();
        captioner = loaded;
      }
    } catch (IOException | RuntimeException | LinkageError | OutOfMemoryError error) {
      Log.e(TAG, "cannot load the model", error);
    }
    return captioner != null;
  }

  private Words.Line caption(Photo photo, String wanted) {
    try {
      String lang = spoken(wanted);
      String text = captioner.answer(photo, new Request(lang, "auto")).text;
      // The core's phrase for print does not know where it can be read.
      String elsewhere = words.stringIn(lang, R.string.print_elsewhere).text;
      return new Words.Line(text.replace(phrase(lang, "text").text, elsewhere), lang);
    } catch (IOException | RuntimeException | OutOfMemoryError error) {
      Log.e(TAG, "cannot describe the photo", error);
      return phrase(wanted, error instanceof Photos.Unreadable ? "unreadable" : "failed");
    }
  }

  private Words.Line phrase(String lang, String key) {
    return new Words.Line(Phrases.of(lang).get(key), lang);
  }

  private void answer(int request, Words.Line line) {
    main.post(
        () -> {
          if (request == newest.get()) {
            listener.accept(line);
          }
        });
  }
}
