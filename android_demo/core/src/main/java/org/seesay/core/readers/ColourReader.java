package org.seesay.core.readers;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.seesay.core.photo.DecodedPhoto;
import org.seesay.core.photo.Picture;
import org.seesay.core.rules.Rules;

/** The photo's main colour. A port of readers/colour.py. */
final class ColourReader implements Reader<Findings.Colour> {
  private static final class Range {
    String name;
    int[] hue;
    int[] saturation;
    int[] value;

    boolean holds(int[] hsv) {
      return within(hsv[0], hue) && within(hsv[1], saturation) && within(hsv[2], value);
    }

    double share(int[] pixels) {
      return (double) Arrays.stream(pixels).filter(pixel -> holds(toHsv(pixel))).count() / pixels.length;
    }

    private static boolean within(int number, int[] ends) {
      return ends[0] <= number && number <= ends[1];
    }
  }

  private static final class ColourRules {
    Range[] ranges;
    Range lamplit;
    List<String> lamplitNames;
    Range neutral;
    double neutralShare;
    int litValue;
    double litShare;
  }

  private static final ColourRules RULES = Rules.load("colour", ColourRules.class);

  @Override
  public Findings.Colour read(Context context) {
    return mainColour(context.photo);
  }

  /** Null in light too poor to judge by. */
  static Findings.Colour mainColour(DecodedPhoto photo) {
    Picture view = photo.thumbnail();
    Map<String, Integer> votes = new LinkedHashMap<>();
    Arrays.stream(RULES.ranges).forEach(range -> votes.put(range.name, 0));
    // Every third pixel of the middle.
    int[] points = pixelsAt(view, 21, 3, 24);
    int count = points.length;
    int lit = 0;
    for (int point : points) {
      int[] hsv = toHsv(point);
      lit += hsv[2] >= RULES.litValue ? 1 : 0;
      Range first = Arrays.stream(RULES.ranges).filter(range -> range.holds(hsv)).findFirst().get();
      votes.merge(first.name, 1, Integer::sum);
    }
    if (lit < RULES.litShare * count) {
      return null;
    }
    Findings.Colour colour = new Findings.Colour();
    colour.name = Collections.max(votes.entrySet(), Map.Entry.comparingByValue()).getKey();
    colour.share = (double) votes.get(colour.name) / count;
    if (RULES.lamplitNames.contains(colour.name) && RULES.lamplit.share(points) > 0.5 && mayBeLamplit(view)) {
      colour.name = "lamplit_" + colour.name;
    }
    return colour;
  }

  /** A picture of exactly one colour was drawn, and has no light. */
  private static boolean mayBeLamplit(Picture view) {
    int[] all = pixelsAt(view, 2, 4, 28);
    return Arrays.stream(all).anyMatch(pixel -> pixel != all[0]) && RULES.neutral.share(all) < RULES.neutralShare;
  }

  private static int[] pixelsAt(Picture view, int first, int stride, int side) {
    int[] pixels = new int[side * side];
    Arrays.setAll(pixels, at -> view.pixels[(first + at / side * stride) * view.width + first + at % side * stride]);
    return pixels;
  }

  /** Degrees and hundredths, rounded down. */
  private static int[] toHsv(int pixel) {
    int red = Picture.red(pixel);
    int green = Picture.green(pixel);
    int blue = Picture.blue(pixel);
    int top = Math.max(red, Math.max(green, blue));
    int spread = top - Math.min(red, Math.min(green, blue));
    int sector = top == red ? 0 : top == green ? 120 : 240;
    int lean = top == red ? green - blue : top == green ? blue - red : red - green;
    int hue = Math.floorMod(sector + Math.floorDiv(60 * lean, Math.max(spread, 1)), 360);
    return new int[] {hue, 100 * spread / Math.max(top, 1), 100 * top / 255};
  }
}
