package org.seesay.app;

import android.content.Context;
import android.os.VibrationEffect;
import android.os.Vibrator;

/** One short vibration for a press, and three long ones when nothing can be spoken. */
final class Buzz {
  private Buzz() {}

  static void press(Context context) {
    vibrate(context, 0, 50);
  }

  static void fault(Context context) {
    vibrate(context, 0, 250, 100, 250, 100, 250);
  }

  private static void vibrate(Context context, long... offAndOnMs) {
    context.getSystemService(Vibrator.class).vibrate(VibrationEffect.createWaveform(offAndOnMs, -1));
  }
}
