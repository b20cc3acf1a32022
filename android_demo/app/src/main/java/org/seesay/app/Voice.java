package org.seesay.app;

import android.accessibilityservice.AccessibilityServiceInfo;
import android.content.Context;
import android.media.AudioManager;
import android.os.Handler;
import android.os.Looper;
import android.speech.tts.TextToSpeech;
import android.view.accessibility.AccessibilityEvent;
import android.view.accessibility.AccessibilityManager;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Speaks through TalkBack when that is on, and TextToSpeech when it is not. Use it on the main thread. */
final class Voice {
  private enum State {
    STARTING,
    READY,
    FAILED
  }

  /** Told that a voice is missing, or given null once speech works. */
  Consumer<Words.Line> onNotice = notice -> {};

  private final Context context;
  private final Words words;
  private final AccessibilityManager accessibility;
  private final List<Words.Line> waiting = new ArrayList<>();
  private TextToSpeech speech;
  private State state = State.FAILED;

  Voice(Context context, Words words) {
    this.context = context;
    this.words = words;
    accessibility = context.getSystemService(AccessibilityManager.class);
  }

  /** Speaks after whatever is being said. */
  void say(Words.Line line) {
    if (screenReaderIsOn()) {
      stopOwnSpeech();
      onNotice.accept(null);
      AccessibilityEvent event = AccessibilityEvent.obtain(AccessibilityEvent.TYPE_ANNOUNCEMENT);
      event.setPackageName(context.getPackageName());
      event.getText().add(line.marked());
      accessibility.sendAccessibilityEvent(event);
    } else if (state == State.READY) {
      speak(line);
    } else {
      waiting.add(line);
      if (state == State.FAILED) {
        start();
      }
    }
  }

  void hush() {
    stopOwnSpeech();
    if (screenReaderIsOn()) {
      accessibility.interrupt();
    }
  }

  /** Other services that speak, such as Select to Speak, do not read announcements. */
  private boolean screenReaderIsOn() {
    return accessibility.isEnabled()
        && accessibility.isTouchExplorationEnabled()
        && !accessibility.getEnabledAccessibilityServiceList(AccessibilityServiceInfo.FEEDBACK_SPOKEN).isEmpty();
  }

  private void stopOwnSpeech() {
    waiting.clear();
    if (state == State.READY) {
      speech.stop();
    }
  }

  /** Tried again after a failure, since the person may have installed an engine since. */
  private void start() {
    if (speech != null) {
      speech.shutdown();
    }
    state = State.STARTING;
    // Posted, because a failure is reported before the constructor returns.
    speech = new TextToSpeech(context, status -> new Handler(Looper.getMainLooper()).post(() -> started(status)));
  }

  private void started(int status) {
    state = status == TextToSpeech.SUCCESS ? State.READY : State.FAILED;
    List<Words.Line> lines = new ArrayList<>(waiting);
    waiting.clear();
    lines.forEach(state == State.READY ? this::say : this::soundAlarm);
  }

  private void speak(Words.Line line) {
    String other = Words.other(line.lang);
    if (trySpeaking(line, TextToSpeech.QUEUE_ADD)) {
      onNotice.accept(null);
    } else if (trySpeaking(words.stringIn(other, R.string.other_voice_missing), TextToSpeech.QUEUE_FLUSH)) {
      onNotice.accept(words.stringIn(line.lang, R.string.no_voice));
    } else {
      state = State.FAILED;
      soundAlarm(line);
    }
  }

  private boolean trySpeaking(Words.Line line, int queueing) {
    return speech.setLanguage(Words.locale(line.lang)) >= TextToSpeech.LANG_AVAILABLE
        && speech.speak(line.text, queueing, null, "seesay") == TextToSpeech.SUCCESS;
  }

  /** With no voice at all, a sound is all that can tell someone to look at the screen or ask for help. */
  private void soundAlarm(Words.Line unsaid) {
    context.getSystemService(AudioManager.class).playSoundEffect(AudioManager.FX_KEYPRESS_INVALID, 1f);
    Buzz.fault(context);
    onNotice.accept(words.stringIn(unsaid.lang, R.string.no_voice));
  }
}
