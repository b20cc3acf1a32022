package org.seesay.core.readers;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import org.seesay.core.photo.Picture;

/** All that the app has of Python's reader of print: whether a picture with a code in it is a screen or a graphic. */
final class FlatnessReader implements Reader<Findings.Print> {
  private static final int POINTS = 64;
  private static final int COLOURS = 4;

  @Override
  public Findings.Print read(Context context) {
    if (context.findings.foundCodes().isEmpty()) {
      return null;
    }
    Findings.Print print = new Findings.Print();
    print.flat = flatness(context.photo.picture);
    return print;
  }

  /** The share of a picture that is in its commonest colours: nearly all of a screen, and little of a photo. */
  static double flatness(Picture picture) {
    Map<Integer, Integer> counts = new HashMap<>();
    int points = POINTS * POINTS;
    for (int point = 0; point < points; point++) {
      int x = (int) ((point % POINTS + 0.5) * picture.width / POINTS);
      int y = (int) ((point / POINTS + 0.5) * picture.height / POINTS);
      counts.merge(picture.pixels[y * picture.width + x] & 0xFCFCFC, 1, Integer::sum);
    }
    return counts.values().stream().sorted(Comparator.reverseOrder()).limit(COLOURS).mapToDouble(n -> n).sum()
        / points;
  }
}
