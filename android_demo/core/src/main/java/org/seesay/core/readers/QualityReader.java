package org.seesay.core.readers;

import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.seesay.core.photo.DecodedPhoto;
import org.seesay.core.photo.Grey;
import org.seesay.core.photo.Picture;
import org.seesay.core.rules.Rules;

/** Frames with nothing in them to describe. A port of readers/quality.py. */
final class QualityReader implements Reader<String> {
  private static final int FEW = 12;
  private static final int CELL = 8;
  private static final int FAR = 4;
  private static final int CLOSE_UP_SIDE = 720;
  private static final int PATCH = 64;
  private static final int LAGS = 16;

  private static final class Thresholds {
    int dark;
    int bright;
    int faintestEdge;
    int sensorNoise;
    int drawnEdge;
    int faintestWeave;
    double grainToShapes;
    double edgeToGrain;
    double blurred;
    double shaken;
    double oneSided;
    double drawnBackground;
    double repeats;
    double whiteNoise;
    double colourSpeckle;
  }

  private static final Thresholds LIMITS = Rules.load("quality", Thresholds.class);

  @Override
  public String read(Context context) throws IOException {
    return findFault(context.photo);
  }

  /** Returns the fault's name, or null. A thumbnail that fails is looked at again, closely. */
  static String findFault(DecodedPhoto photo) throws IOException {
    String fault = thumbnailFault(new Grey(photo.thumbnail()));
    // An icon is smaller than its thumbnail, so the blur is our own.
    if (fault == null || (fault.equals("blurred") && photo.picture.shorterSide() < photo.thumbnail().width)) {
      return null;
    }
    Grey detail = new Grey(photo.detail(CLOSE_UP_SIDE));
    Grey closeUp = detail.reduce(Math.max(1, detail.shorterSide() / CLOSE_UP_SIDE));
    if (isDrawn(closeUp)) {
      return null;
    }
    if (closeUp.shorterSide() < PATCH + LAGS) {
      return fault;
    }
    long[] down = variogram(closeUp, closeUp.width);
    long[] across = variogram(closeUp, 1);
    boolean noise = fault.equals("noise");
    if (repeats(down) || repeats(across)) {
      return noise || fault.equals("blurred") ? null : "plain";
    }
    if ((noise || fault.equals("blank")) && isWhiteNoise(down) && isWhiteNoise(across)) {
      return "noise";
    }
    return noise && !isSpeckled(photo.thumbnail()) ? null : fault;
  }

  private static String thumbnailFault(Grey grey) {
    if (Arrays.stream(grey.levels).filter(level -> level >= LIMITS.dark).count() < FEW) {
      return "dark";
    }
    if (Arrays.stream(grey.levels).filter(level -> level <= LIMITS.bright).count() < FEW) {
      return "bright";
    }
    int[] edges = bends(grey, FAR);
    if (max(edges) < LIMITS.faintestEdge) {
      return "blank";
    }
    if (isEvenGrain(grey, max(edges))) {
      return "noise";
    }
    return isBlurred(bends(grey, 1), edges) ? "blurred" : null;
  }

  /** Right, down and along both diagonals, the second difference that {@link #FEW} pixels reach. */
  private static int[] bends(Grey grey, int reach) {
    return IntStream.of(1, grey.width, grey.width + 1, grey.width - 1).map(step -> peak(grey, reach * step)).toArray();
  }

  private static int peak(Grey grey, int step) {
    int[] counts = new int[2 * 255 + 1];
    for (int y = FAR; y < grey.height - FAR; y++) {
      for (int at = y * grey.width + FAR; at < (y + 1) * grey.width - FAR; at++) {
        counts[Math.abs(grey.levels[at + step] + grey.levels[at - step] - 2 * grey.levels[at])]++;
      }
    }
    int bend = counts.length;
    for (int reached = 0; reached < FEW; ) {
      reached += counts[--bend];
    }
    return bend;
  }

  private static boolean isEvenGrain(Grey grey, int edge) {
    int count = grey.width / CELL;
    double[] means = new double[count * count];
    double[] spreads = new double[count * count];
    double[] cell = new double[CELL * CELL];
    for (int index = 0; index < means.length; index++) {
      int corner = (index / count * grey.width + index % count) * CELL;
      Arrays.setAll(cell, at -> grey.levels[corner + at / CELL * grey.width + at % CELL]);
      means[index] = mean(cell);
      spreads[index] = spread(cell);
    }
    Arrays.sort(spreads);
    double grain = spreads[spreads.length / 4];
    return grain > LIMITS.grainToShapes * spread(means) && edge < LIMITS.edgeToGrain * grain;
  }

  private static boolean isBlurred(int[] fine, int[] edges) {
    if (Arrays.stream(fine).sum() - fine.length * LIMITS.sensorNoise < LIMITS.blurred * Arrays.stream(edges).sum()) {
      return true;
    }
    double[] sharpness =
        IntStream.range(0, fine.length)
            .filter(direction -> edges[direction] >= LIMITS.faintestEdge)
            .mapToDouble(direction -> (double) fine[direction] / edges[direction])
            .sorted()
            .toArray();
    return sharpness[0] < Math.min(LIMITS.shaken, LIMITS.oneSided * sharpness[sharpness.length - 1]);
  }

  private static boolean isDrawn(Grey closeUp) {
    int[] counts = new int[256];
    for (int level : closeUp.levels) {
      counts[level]++;
    }
    return closeUp.shorterSide() >= 3 * FAR
        && max(counts) >= LIMITS.drawnBackground * closeUp.levels.length
        && max(bends(closeUp, 1)) >= LIMITS.drawnEdge;
  }

  /** In the middle patch, the summed squares of the differences between pixels 1 to {@link #LAGS} steps apart. */
  private static long[] variogram(Grey grey, int step) {
    int corner = (grey.height - PATCH - LAGS) / 2 * grey.width + (grey.width - PATCH - LAGS) / 2;
    long[] sums = new long[LAGS];
    for (int index = 0; index < PATCH * PATCH; index++) {
      int at = corner + index / PATCH * grey.width + index % PATCH;
      for (int lag = 1; lag <= LAGS; lag++) {
        int difference = grey.levels[at + lag * step] - grey.levels[at];
        sums[lag - 1] += difference * difference;
      }
    }
    return sums;
  }

  private static boolean repeats(long[] variogram) {
    long nearer = 0;
    for (long here : variogram) {
      nearer = Math.max(nearer, here);
      if (nearer >= Math.pow(LIMITS.faintestWeave * PATCH, 2) && here < LIMITS.repeats * nearer) {
        return true;
      }
    }
    return false;
  }

  private static boolean isWhiteNoise(long[] variogram) {
    double far = LIMITS.whiteNoise * Arrays.stream(variogram).max().getAsLong();
    return variogram[0] > Math.max(Math.pow(LIMITS.sensorNoise * PATCH, 2), far);
  }

  private static boolean isSpeckled(Picture thumbnail) {
    int[] hues = Arrays.stream(thumbnail.pixels).map(pixel -> Picture.red(pixel) - Picture.green(pixel)).toArray();
    return variation(hues, thumbnail.width) > LIMITS.colourSpeckle * variation(new Grey(thumbnail).levels, thumbnail.width);
  }

  /** The summed differences between neighbours in a row. */
  private static int variation(int[] values, int width) {
    return IntStream.range(0, values.length)
        .map(at -> at % width == 0 ? 0 : Math.abs(values[at] - values[at - 1]))
        .sum();
  }

  private static int max(int[] values) {
    return Arrays.stream(values).max().getAsInt();
  }

  private static double mean(double[] values) {
    return Arrays.stream(values).sum() / values.length;
  }

  private static double spread(double[] values) {
    double mean = mean(values);
    return Math.sqrt(mean(Arrays.stream(values).map(value -> (value - mean) * (value - mean)).toArray()));
  }
}
