package org.seesay.app;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.accessibilityservice.AccessibilityServiceInfo;
import android.os.Vibrator;
import android.speech.tts.TextToSpeech;
import android.view.accessibility.AccessibilityEvent;
import android.view.accessibility.AccessibilityManager;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.Test;
import org.robolectric.annotation.Config;
import org.robolectric.shadows.ShadowAccessibilityManager;

public class VoiceTest extends PhoneTest {
  @Test
  public void talkBackSpeaksInPlaceOfTextToSpeechWhileItIsOn() throws Exception {
    install("en");
    launch();
    ShadowAccessibilityManager talkBack = shadowOf(app.getSystemService(AccessibilityManager.class));
    AccessibilityServiceInfo service = new AccessibilityServiceInfo();
    service.feedbackType = AccessibilityServiceInfo.FEEDBACK_SPOKEN;
    talkBack.setEnabled(true);
    talkBack.setTouchExplorationEnabled(true);
    talkBack.setEnabledAccessibilityServiceList(Collections.singletonList(service));
    press(R.id.describe);
    List<String> announced =
        talkBack.getSentAccessibilityEvents().stream()
            .filter(event -> event.getEventType() == AccessibilityEvent.TYPE_ANNOUNCEMENT)
            .map(event -> event.getText().get(0).toString())
            .collect(Collectors.toList());
    assertEquals(Arrays.asList(shown(R.id.sentence)), announced);
    assertEquals(Arrays.asList("Ready."), spoken());
  }

  @Test
  @Config(qualifiers = "zh-rCN")
  public void aMissingVoiceIsSpokenOfInTheOtherLanguage() throws Exception {
    install("en");
    launch();
    assertTrue(lastSpoken().startsWith("No Chinese voice is installed."));
    assertTrue(shown(R.id.notice).startsWith("没有安装中文语音"));
    install("zh");
    press(R.id.describe);
    assertEquals(shown(R.id.sentence), lastSpoken());
    assertEquals("", shown(R.id.notice));
  }

  @Test
  public void withNoSpeechEngineItBuzzesAndStillShowsTheSentence() throws Exception {
    speechStatus = TextToSpeech.ERROR;
    launch();
    press(R.id.describe);
    assertTrue(shown(R.id.sentence).contains("cat"));
    assertTrue(shown(R.id.notice).startsWith("No English voice is installed."));
    assertEquals(6, shadowOf(app.getSystemService(Vibrator.class)).getPattern().length);
    assertTrue(spoken().isEmpty());
  }
}
