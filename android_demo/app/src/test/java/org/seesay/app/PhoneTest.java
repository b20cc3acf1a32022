package org.seesay.app;

import static org.robolectric.Shadows.shadowOf;

import android.Manifest;
import android.os.Looper;
import android.speech.tts.TextToSpeech;
import android.widget.TextView;
import java.util.Collections;
import java.util.List;
import org.junit.Before;
import org.junit.runner.RunWith;
import org.robolectric.Robolectric;
import org.robolectric.RobolectricTestRunner;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.android.controller.ActivityController;
import org.robolectric.annotation.ConscryptMode;
import org.robolectric.annotation.GraphicsMode;
import org.robolectric.shadows.ShadowTextToSpeech;

/** A simulated phone, with Android's own image codecs, whose camera may be used and points at a cat. */
@RunWith(RobolectricTestRunner.class)
@ConscryptMode(ConscryptMode.Mode.OFF)
@GraphicsMode(GraphicsMode.Mode.NATIVE)
public abstract class PhoneTest {
  TestApp app;
  ActivityController<MainActivity> screen;
  int speechStatus = TextToSpeech.SUCCESS;
  private TextToSpeech started;

  @Before
  public void setUpPhone() throws Exception {
    TestApp.engineIsBroken = false;
    app = (TestApp) RuntimeEnvironment.getApplication();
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
    shadowOf(Looper.getMainLooper()).idle();
    TextToSpeech speech = ShadowTextToSpeech.getLastTextToSpeechInstance();
    if (speech != null && speech != started) {
      started = speech;
      shadowOf(speech).getOnInitListener().onInit(speechStatus);
      shadowOf(Looper.getMainLooper()).idle();
    }
  }

  String shown(int view) {
    return screen.get().<TextView>findViewById(view).getText().toString();
  }

  List<String> spoken() {
    return started == null ? Collections.emptyList() : shadowOf(started).getSpokenTextList();
  }

  String lastSpoken() {
    return spoken().get(spoken().size() - 1);
  }
}
