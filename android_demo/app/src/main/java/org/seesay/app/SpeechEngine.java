package org.seesay.app;

import android.content.Context;
import android.os.Handler;
import android.os.Looper;
import android.speech.tts.TextToSpeech;
import android.speech.tts.UtteranceProgressListener;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.seesay.core.speech.Spelling;

/** TextToSpeech, one line at a time, in a voice that is on the phone. Use it on the main thread. */
final class SpeechEngine {
  /** An engine may take seconds to wake. One that has not begun by then has hung, and will report nothing. */
  private static final long PATIENCE_MS = 8000;
  /** Slower than the slowest speech. An engine that dies in the middle of a line reports nothing either. */
  private static final long MOST_MS_A_CHARACTER = 500;

  private final Context context;
  private final Handler main = new Handler(Looper.getMainLooper());
  private final Runnable giveUp = this::restart;
  /** Null until it is needed, and after a failure, since the person may install an engine meanwhile. */
  private TextToSpeech speech;

  private boolean ready;
  /** The language that the engine is set to. Asking it for its voices is slow. */
  private String lang;
  /** Null while it is silent. */
  private Words.Line line;

  private Consumer<Boolean> onEnd;
  /** Counts lines, so that late news of one that was stopped is known for that. */
  private int utterance;

  SpeechEngine(Context context) {
    this.context = context;
  }

  /** {@code onEnd} is told whether the line was said to its end, unless {@link #stop} comes first. */
  void speak(Words.Line line, Consumer<Boolean> onEnd) {
    this.line = line;
    this.onEnd = onEnd;
    utterance++;
    main.postDelayed(giveUp, PATIENCE_MS);
    if (ready) {
      begin();
    } else if (speech == null) {
      // Posted, because a failure is reported before the constructor returns.
      speech = new TextToSpeech(context, status -> main.post(() -> started(status)));
    }
  }

  void stop() {
    line = null;
    main.removeCallbacks(giveUp);
    if (ready) {
      speech.stop();
    }
  }

  private void started(int status) {
    if (status != TextToSpeech.SUCCESS || speech == null) {
      restart();
    } else if (!ready) {
      ready = true;
      speech.setOnUtteranceProgressListener(new Progress());
      if (line != null) {
        begin();
      }
    }
  }

  private void begin() {
    String spelled = Spelling.spellOut(line.text, line.lang);
    // A QR code can hold more than an engine takes.
    String text = spelled.substring(0, Math.min(spelled.length(), TextToSpeech.getMaxSpeechInputLength() - 1));
    if (!line.lang.equals(lang) && !chooseVoice(line.lang)) {
      restart();
    } else if (speech.speak(text, TextToSpeech.QUEUE_FLUSH, null, "" + utterance) != TextToSpeech.SUCCESS) {
      restart();
    }
  }

  /** An engine also calls a language available if it must be downloaded, or is spoken by a server. */
  private boolean chooseVoice(String wanted) {
    lang = wanted;
    if (speech.setLanguage(Words.locale(wanted)) < TextToSpeech.LANG_AVAILABLE) {
      return false;
    }
    android.speech.tts.Voice usual = speech.getVoice();
    if (usual == null || isOnPhone(usual)) {
      return true;
    }
    List<String> codes = wanted.equals("zh") ? Arrays.asList("zh", "zho", "cmn") : Arrays.asList("en", "eng");
    Set<android.speech.tts.Voice> voices = speech.getVoices();
    return voices != null
        && voices.stream()
            .filter(voice -> isOnPhone(voice) && codes.contains(voice.getLocale().getLanguage()))
            .anyMatch(voice -> speech.setVoice(voice) == TextToSpeech.SUCCESS);
  }

  private static boolean isOnPhone(android.speech.tts.Voice voice) {
    Set<String> features = voice.getFeatures();
    return !voice.isNetworkConnectionRequired()
        && (features == null || !features.contains(TextToSpeech.Engine.KEY_FEATURE_NOT_INSTALLED));
  }

  /** The line has failed, and the next gets a new connection. */
  private void restart() {
    if (speech != null) {
      speech.shutdown();
    }
    speech = null;
    lang = null;
    ready = false;
    end(false);
  }

  private void end(boolean said) {
    main.removeCallbacks(giveUp);
    if (line != null) {
      line = null;
      onEnd.accept(said);
    }
  }

  /** The engine calls these on any thread. */
  private final class Progress extends UtteranceProgressListener {
    @Override
    public void onStart(String id) {
      ifCurrent(
          id,
          () -> {
            main.removeCallbacks(giveUp);
            main.postDelayed(giveUp, PATIENCE_MS + MOST_MS_A_CHARACTER * Spelling.spellOut(line.text, line.lang).length());
          });
    }

    @Override
    public void onDone(String id) {
      ifCurrent(id, () -> end(true));
    }

    /** Another app's speech has taken over, which is no fault. */
    @Override
    public void onStop(String id, boolean interrupted) {
      onDone(id);
    }

    /** The form with an error code calls this one. */
    @Override
    @SuppressWarnings("deprecation")
    public void onError(String id) {
      ifCurrent(id, SpeechEngine.this::restart);
    }

    private void ifCurrent(String id, Runnable action) {
      main.post(
          () -> {
            if (line != null && id.equals("" + utterance)) {
              action.run();
            }
          });
    }
  }
}
