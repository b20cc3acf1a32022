package org.seesay.app;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.Manifest;
import android.app.Activity;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.net.Uri;
import android.os.VibrationAttributes;
import android.os.Vibrator;
import android.view.KeyEvent;
import android.view.View;
import android.widget.TextView;
import java.util.Arrays;
import org.json.JSONObject;
import org.junit.Before;
import org.junit.Test;
import org.robolectric.Robolectric;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.annotation.Config;

public class MainActivityTest extends PhoneTest {
  @Before
  public void installVoices() {
    install("en", "zh");
  }

  @Test
  public void theWelcomeSaysWherePrintIsRead() throws Exception {
    launch();
    assertTrue(shown(R.id.sentence).contains("To have print read, use seesay's web page."));
  }

  @Test
  public void theButtonVibratesAtOnceThenShowsAndSpeaks() throws Exception {
    launch();
    screen.get().findViewById(R.id.describe).performClick();
    assertTrue(shadowOf(app.getSystemService(Vibrator.class)).isVibrating());
    assertEquals(VibrationAttributes.USAGE_ACCESSIBILITY, lastVibrationsUsage());
    assertEquals("", shown(R.id.sentence));
    settle();
    assertSaid(described("en"));
    assertEquals(Arrays.asList("Ready.", shown(R.id.sentence)), spoken());
  }

  @Test
  public void aVolumeKeyDoesTheSameAndOnlyTheNewestPressIsAnswered() throws Exception {
    launch();
    screen.get().dispatchKeyEvent(new KeyEvent(KeyEvent.ACTION_DOWN, KeyEvent.KEYCODE_VOLUME_UP));
    app.scene = TestApp.bytes("black.jpg");
    screen.get().dispatchKeyEvent(new KeyEvent(KeyEvent.ACTION_DOWN, KeyEvent.KEYCODE_VOLUME_DOWN));
    settle();
    assertEquals(Arrays.asList("Ready.", app.words.phrase("dark").text), spoken());
  }

  @Test
  @Config(qualifiers = "zh-rCN")
  public void theLanguageIsTheSystemsUntilItIsSwitched() throws Exception {
    launch();
    press(R.id.describe);
    assertSaid(described("zh"));
    assertEquals("描述", shown(R.id.describe));
    assertEquals("English", shown(R.id.language));
    press(R.id.language);
    screen.recreate();
    press(R.id.describe);
    assertSaid(described("en"));
    assertEquals("Describe", shown(R.id.describe));
  }

  @Test
  public void aSharedPhotoNeedsNoCamera() throws Exception {
    shadowOf(app).denyPermissions(Manifest.permission.CAMERA);
    screen = Robolectric.buildActivity(MainActivity.class, share("sideways.jpg")).setup();
    settle();
    assertSaid(described("en"));
    assertEquals(null, shadowOf(screen.get()).getLastRequestedPermission());
    for (Intent bad : Arrays.asList(share("vectors.json"), share("gone.jpg"), new Intent(Intent.ACTION_SEND))) {
      screen.pause().newIntent(bad).resume();
      settle();
      assertSaid("I can't open this photo.");
    }
  }

  @Test
  public void aCodeInThePhotoIsRead() throws Exception {
    app.scene = TestApp.bytes("code.jpg");
    launch();
    press(R.id.describe);
    assertSaid("A QR code: a link to example.org.");
  }

  @Test
  public void aPhotoFromTheGalleryIsDescribed() throws Exception {
    launch();
    press(R.id.choose);
    Intent picker = shadowOf(screen.get()).getNextStartedActivityForResult().intent;
    screen.pause().stop();
    shadowOf(screen.get()).receiveResult(picker, Activity.RESULT_OK, new Intent().setData(uri("sideways.jpg")));
    screen.restart().resume();
    settle();
    assertSaid(described("en"));
    assertEquals(2, spoken().size());
  }

  @Test
  public void aRefusedPermissionIsExplained() throws Exception {
    shadowOf(app).denyPermissions(Manifest.permission.CAMERA);
    launch();
    String[] asked = shadowOf(screen.get()).getLastRequestedPermission().requestedPermissions;
    assertEquals(Manifest.permission.CAMERA, asked[0]);
    screen.get().onRequestPermissionsResult(1, asked, new int[] {PackageManager.PERMISSION_DENIED});
    settle();
    assertSaid("without permission");
    assertFalse(app.cameraIsOpen);
  }

  @Test
  public void aMissingCameraIsSpoken() throws Exception {
    app.realCamera = true;
    launch();
    assertSaid("I can't use the camera.");
    press(R.id.describe);
    assertEquals(2, spoken().size());
  }

  @Test
  public void aModelThatDoesNotLoadIsSpoken() throws Exception {
    TestApp.engineIsBroken = true;
    launch();
    assertSaid("I can't load my model.");
  }

  @Test
  public void rotationIsSpokenAndKeepsTheSentence() throws Exception {
    launch();
    press(R.id.describe);
    RuntimeEnvironment.setQualifiers("+land");
    screen.configurationChange();
    settle();
    assertEquals("Landscape.", lastSpoken());
    assertTrue(shown(R.id.sentence).contains(described("en")));
    assertTrue(app.cameraIsOpen);
  }

  @Test
  public void theBackgroundClosesTheCameraAndDropsALateSentence() throws Exception {
    launch();
    screen.get().findViewById(R.id.describe).performClick();
    screen.get().onStop();
    settle();
    assertFalse(app.cameraIsOpen);
    screen.pause().stop().restart().resume();
    settle();
    assertTrue(app.cameraIsOpen);
    assertEquals("Ready.", lastSpoken());
    assertTrue(spoken().contains("Paused. The camera is off."));
    assertFalse(spoken().toString().contains(described("en")));
  }

  @Test
  @Config(qualifiers = "w320dp-h480dp-mdpi")
  public void everyControlIsLabelledAndLargeOnASmallScreen() throws Exception {
    launch();
    assertControls();
    RuntimeEnvironment.setQualifiers("w480dp-h320dp-land-mdpi");
    launch();
    assertControls();
  }

  @Test
  public void theBenchmarkSharesItsJson() throws Exception {
    Intent intent = new Intent(app, BenchActivity.class).putExtra(BenchActivity.RUNS, 1);
    Activity bench = Robolectric.buildActivity(BenchActivity.class, intent).setup().get();
    bench.findViewById(R.id.run).performClick();
    settle();
    assertTrue(lastSpoken(), lastSpoken().startsWith("Threads: 1. A caption takes "));
    bench.findViewById(R.id.share).performClick();
    Intent shared = shadowOf(bench).getNextStartedActivity().getParcelableExtra(Intent.EXTRA_INTENT, Intent.class);
    JSONObject first =
        new JSONObject(shared.getStringExtra(Intent.EXTRA_TEXT)).getJSONArray("results").getJSONObject(0);
    assertTrue(first.getJSONObject("timings_ms").getJSONObject("encode").getDouble("median") > 0);
  }

  private void assertControls() {
    int count = 0;
    for (View control : screen.get().getWindow().getDecorView().getTouchables()) {
      String label = ((TextView) control).getText().toString();
      assertFalse(label.isEmpty());
      assertTrue(label, Math.min(control.getWidth(), control.getHeight()) >= 48);
      count++;
    }
    assertEquals(4, count);
  }

  private void assertSaid(String part) {
    assertTrue(shown(R.id.sentence), shown(R.id.sentence).contains(part));
    assertEquals(shown(R.id.sentence), lastSpoken());
  }

  private static Intent share(String file) {
    return new Intent(Intent.ACTION_SEND).putExtra(Intent.EXTRA_STREAM, uri(file));
  }

  private static Uri uri(String file) {
    return Uri.fromFile(TestApp.vector(file).toFile());
  }
}
