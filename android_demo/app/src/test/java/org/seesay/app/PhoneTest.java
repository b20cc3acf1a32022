package org.seesay.app;

import static org.robolectric.Shadows.shadowOf;

import android.Manifest;
import android.media.AudioManager;
import android.os.Looper;
import android.os.VibrationAttributes;
import android.os.Vibrator;
import android.speech.tts.TextToSpeech;
import android.widget.TextView;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.Before;
import org.junit.runner.RunWith;
import org.robolectric.Robolectric;
import org.robolectric.RobolectricTestRunner;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.android.controller.ActivityController;
import org.robolectric.annotation.ConscryptMode;
import org.robolectric.annotation.GraphicsMode;
import org.robolectric.shadows.ShadowTextToSpeech;
import org.seesay.core.Captioner;
import org.seesay.core.Request;
import org.seesay.core.photo.Photo;

/** A simulated phone, with Android's own image codecs, whose owner has heard the warning and aims at a cat. */
@RunWith(RobolectricTestRunner.class)
@ConscryptMode(ConscryptMode.Mode.OFF)
@GraphicsMode(GraphicsMode.Mode.NATIVE)
public abstract class PhoneTest {
  private static final Map<String, String> DESCRIBED = new HashMap<>();

  TestApp app;
  ActivityController<MainActivity> screen;
  int speechStatus = TextToSpeech.SUCCESS;
  private TextToSpeech started;

  @Before
  public void setUpPhone() throws Exception {
    TestApp.engineIsBroken = false;
    app = (TestApp) RuntimeEnvironment.getApplication();
    app.words.noteWarningHeard();
    app.getSystemService(AudioManager.class).setStreamVolume(AudioManager.STREAM_MUSIC, 5, 0);
    FakeSpeech.install();
    app.scene = TestApp.bytes("sideways.jpg");
    shadowOf(app).grantPermissions(Manifest.permission.CAMERA);
  }

  void install(String... voices) {
    for (String lang : voices) {
      ShadowTextToSpeech.addLanguageAvailability(Words.locale(lang));
    }
  }

  void launch() throws Exception {
    screen = Robolectric.buildActivity(MainActivity.class).setup();
    settle();
  }

  void press(int button) throws Exception {
    screen.get().findViewById(button).performClick();
    settle();
  }

  /** Lets the model, the main thread and the speech engine finish. */
  void settle() throws Exception {
    app.describer.worker.submit(() -> {}).get();
    while (startSpeechEngine() || FakeSpeech.finish != null) {
      if (FakeSpeech.finish != null) {
        FakeSpeech.finish.run();
      }
    }
  }

  /** Returns whether one was waiting to start. */
  boolean startSpeechEngine() {
    pass(0);
    TextToSpeech speech = ShadowTextToSpeech.getLastTextToSpeechInstance();
    if (speech == started) {
      return false;
    }
    started = speech;
    shadowOf(speech).getOnInitListener().onInit(speechStatus);
    pass(0);
    return true;
  }

  static void pass(long milliseconds) {
    shadowOf(Looper.getMainLooper()).idleFor(Duration.ofMillis(milliseconds));
  }

  /** What the core says of the cat, whichever model the app was built with. */
  String described(String lang) throws Exception {
    if (!DESCRIBED.containsKey(lang)) {
      Photo cat = Photos.of(TestApp.bytes("sideways.jpg"));
      Callable<String> core = () -> new Captioner(app.platform, 1).answer(cat, new Request(lang, "never")).text;
      DESCRIBED.put(lang, app.describer.worker.submit(core).get());
    }
    return DESCRIBED.get(lang);
  }

  int lastVibrationsUsage() {
    Object attributes = shadowOf(app.getSystemService(Vibrator.class)).getVibrationAttributesFromLastVibration();
    return ((VibrationAttributes) attributes).getUsage();
  }

  String shown(int view) {
    return screen.get().<TextView>findViewById(view).getText().toString();
  }

  List<String> spoken() {
    return FakeSpeech.heard;
  }

  String lastSpoken() {
    return spoken().get(spoken().size() - 1);
  }
}
