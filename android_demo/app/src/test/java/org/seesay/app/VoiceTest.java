package org.seesay.app;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.accessibilityservice.AccessibilityServiceInfo;
import android.content.Context;
import android.media.AudioManager;
import android.os.Build;
import android.os.VibrationAttributes;
import android.speech.tts.TextToSpeech;
import android.view.KeyEvent;
import android.view.accessibility.AccessibilityEvent;
import android.view.accessibility.AccessibilityManager;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.junit.Test;
import org.robolectric.Robolectric;
import org.robolectric.annotation.Config;
import org.robolectric.shadows.ShadowAccessibilityManager;
import org.robolectric.shadows.ShadowTextToSpeech;
import org.robolectric.util.ReflectionHelpers;

public class VoiceTest extends PhoneTest {
  @Test
  public void talkBackSpeaksInPlaceOfTextToSpeechWhileItIsOn() throws Exception {
    install("en");
    launch();
    turnOnTalkBack();
    press(R.id.describe);
    assertEquals(Arrays.asList(shown(R.id.sentence)), announced());
    assertEquals(Arrays.asList("Ready."), spoken());
  }

  @Test
  public void theVoiceIsGivenSignsInWords() throws Exception {
    install("en");
    app.voice.say(new Words.Line("A QR code: <5 g, -$4.20.", "en"));
    settle();
    assertEquals("A QR code: less than 5 g, minus 4.20 dollars.", lastSpoken());
  }

  @Test
  public void leavingTheAppLeavesTalkBackToSpeak() throws Exception {
    turnOnTalkBack();
    launch();
    FakeScreenReader.interruptions = 0;
    screen.pause().stop();
    assertEquals(0, FakeScreenReader.interruptions);
    assertEquals(Arrays.asList("Ready."), announced());
    screen.restart().resume();
    press(R.id.describe);
    assertTrue(FakeScreenReader.interruptions > 0);
  }

  @Test
  public void volumeKeysAreNotOfferedWhereTalkBackTakesThem() throws Exception {
    turnOnTalkBack();
    launch();
    assertTrue(shown(R.id.sentence).contains("volume key"));
    assertEquals(R.id.sentence, screen.get().findViewById(R.id.describe).getAccessibilityTraversalBefore());
    int real = Build.VERSION.SDK_INT;
    try {
      ReflectionHelpers.setStaticField(Build.VERSION.class, "SDK_INT", Build.VERSION_CODES.TIRAMISU);
      screen.get().findViewById(R.id.language).performClick();
      assertTrue(shown(R.id.sentence), shown(R.id.sentence).startsWith("请对准相机，然后按“描述”。"));
    } finally {
      ReflectionHelpers.setStaticField(Build.VERSION.class, "SDK_INT", real);
    }
  }

  @Test
  public void theFirstPressDoesNotCutOffTheSafetyWarning() throws Exception {
    install("en");
    launchForTheFirstTime();
    press(R.id.describe);
    press(R.id.describe);
    assertEquals(Arrays.asList(warning(), described("en"), described("en")), spoken());
  }

  @Test
  public void aWarningThatWasNotHeardToItsEndComesAgain() throws Exception {
    install("en");
    launchForTheFirstTime();
    screen.pause().stop().restart().resume();
    settle();
    assertFalse(spoken().contains(warning()));
    press(R.id.describe);
    assertEquals(Arrays.asList(warning(), described("en")), spoken().subList(spoken().size() - 2, spoken().size()));
  }

  @Test
  public void talkBackGivesTheWarningWithTheFirstAnswer() throws Exception {
    turnOnTalkBack();
    launchForTheFirstTime();
    press(R.id.describe);
    press(R.id.describe);
    assertEquals(Arrays.asList("Ready.", warning(), described("en"), described("en")), announced().subList(1, 5));
  }

  @Test
  @Config(qualifiers = "zh-rCN")
  public void aMissingVoiceIsSpokenOfInTheOtherLanguage() throws Exception {
    install("en");
    launch();
    assertTrue(lastSpoken().startsWith("No offline Chinese voice"));
    assertTrue(shown(R.id.notice).startsWith("没有可用的离线中文语音"));
    install("zh");
    press(R.id.describe);
    assertEquals(shown(R.id.sentence), lastSpoken());
    assertEquals("", shown(R.id.notice));
  }

  @Test
  public void aVoiceThatFailsAfterTakingTheLineIsSpokenOf() throws Exception {
    install("en", "zh");
    FakeSpeech.fails = "Ready."::equals;
    launch();
    assertTrue(lastSpoken().startsWith("没有可用的离线英文语音"));
    FakeSpeech.fails = text -> true;
    press(R.id.describe);
    assertAlarm("No offline English voice");
  }

  @Test
  public void aVoiceOnThePhoneIsChosenOverOneThatNeedsTheNetwork() throws Exception {
    install("en");
    ShadowTextToSpeech.addVoice(voice("absent", Locale.UK, false, TextToSpeech.Engine.KEY_FEATURE_NOT_INSTALLED));
    ShadowTextToSpeech.addVoice(voice("French", Locale.FRANCE, false));
    FakeSpeech.usual = voice("remote", Locale.US, true);
    launch();
    assertAlarm("No offline English voice");
    assertTrue(spoken().isEmpty());
    ShadowTextToSpeech.addVoice(voice("local", Locale.US, false));
    press(R.id.describe);
    assertEquals("local", shadowOf(ShadowTextToSpeech.getLastTextToSpeechInstance()).getCurrentVoice().getName());
    assertEquals(described("en"), lastSpoken());
  }

  @Test
  public void anEngineThatHangsSoundsTheAlarm() throws Exception {
    install("en", "zh");
    screen = Robolectric.buildActivity(MainActivity.class).setup();
    pass(20_000);
    assertAlarm("No offline English voice");
  }

  @Test
  public void anEngineThatDiesInTheWarningDoesNotSilenceTheApp() throws Exception {
    install("en", "zh");
    launchForTheFirstTime();
    FakeSpeech.begin.run();
    pass(20_000);
    assertEquals("", shown(R.id.notice));
    pass(60_000);
    assertAlarm("No offline English voice");
    press(R.id.describe);
    assertEquals(Arrays.asList(warning(), described("en")), spoken());
  }

  @Test
  public void withTheSoundOffItBuzzesAndTheVolumeKeysAreTheSystems() throws Exception {
    install("en");
    app.getSystemService(AudioManager.class).setStreamVolume(AudioManager.STREAM_MUSIC, 0, 0);
    launch();
    assertAlarm("The sound is off.");
    KeyEvent up = new KeyEvent(KeyEvent.ACTION_DOWN, KeyEvent.KEYCODE_VOLUME_UP);
    assertFalse(screen.get().onKeyDown(up.getKeyCode(), up));
  }

  @Test
  public void withNoSpeechEngineItBuzzesAndStillShowsTheSentence() throws Exception {
    speechStatus = TextToSpeech.ERROR;
    launch();
    press(R.id.describe);
    assertEquals(described("en"), shown(R.id.sentence));
    assertAlarm("No offline English voice");
    assertTrue(spoken().isEmpty());
  }

  /** The speech engine has begun the first line, and not ended it. */
  private void launchForTheFirstTime() {
    app.getSharedPreferences("settings", Context.MODE_PRIVATE).edit().clear().commit();
    screen = Robolectric.buildActivity(MainActivity.class).setup();
    startSpeechEngine();
  }

  private String warning() {
    return app.getString(R.string.warning);
  }

  private void assertAlarm(String notice) {
    assertTrue(shown(R.id.notice), shown(R.id.notice).startsWith(notice));
    assertEquals(VibrationAttributes.USAGE_ALARM, lastVibrationsUsage());
  }

  private static android.speech.tts.Voice voice(String name, Locale locale, boolean remote, String... features) {
    return new android.speech.tts.Voice(name, locale, 300, 300, remote, new HashSet<>(Arrays.asList(features)));
  }

  private void turnOnTalkBack() {
    ShadowAccessibilityManager talkBack = shadowOf(app.getSystemService(AccessibilityManager.class));
    AccessibilityServiceInfo service = new AccessibilityServiceInfo();
    service.feedbackType = AccessibilityServiceInfo.FEEDBACK_SPOKEN;
    talkBack.setEnabled(true);
    talkBack.setTouchExplorationEnabled(true);
    talkBack.setEnabledAccessibilityServiceList(Collections.singletonList(service));
  }

  private List<String> announced() {
    return shadowOf(app.getSystemService(AccessibilityManager.class)).getSentAccessibilityEvents().stream()
        .filter(event -> event.getEventType() == AccessibilityEvent.TYPE_ANNOUNCEMENT)
        .map(event -> event.getText().get(0).toString())
        .collect(Collectors.toList());
  }
}
