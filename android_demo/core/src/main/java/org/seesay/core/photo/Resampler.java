package org.seesay.core.photo;

/** Resizing that gives the very pixels that Pillow does. Android's own scaling does not antialias. */
public final class Resampler {
  private static final int FRACTION_BITS = 22;
  private static final int REDUCING_GAP = 3;

  private Resampler() {}

  public static Picture scaled(Picture picture, double zoom) {
    return zoom == 1
        ? picture
        : bicubic(picture, (int) Math.ceil(zoom * picture.width), (int) Math.ceil(zoom * picture.height));
  }

  /** {@code resize((size, size), BICUBIC, reducing_gap=3)}: whole boxes are averaged first, for speed. */
  static Picture squash(Picture picture, int size) {
    int across = Math.max(1, picture.width / (size * REDUCING_GAP));
    int down = Math.max(1, picture.height / (size * REDUCING_GAP));
    Picture reduced = across * down == 1 ? picture : reduce(picture, across, down);
    Picture narrow = resizeRowsAndTranspose(reduced, picture.width / (float) across, size);
    return resizeRowsAndTranspose(narrow, picture.height / (float) down, size);
  }

  /** {@code resize((width, height), BICUBIC)}. */
  static Picture bicubic(Picture picture, int width, int height) {
    return resizeRowsAndTranspose(resizeRowsAndTranspose(picture, picture.width, width), picture.height, height);
  }

  /** {@code reduce((across, down))}. The boxes at the right and the bottom may be smaller. */
  static Picture reduce(Picture picture, int across, int down) {
    int width = (picture.width + across - 1) / across;
    int height = (picture.height + down - 1) / down;
    int[] means = new int[width * height];
    for (int y = 0; y < height; y++) {
      int bottom = Math.min(picture.height, (y + 1) * down);
      for (int x = 0; x < width; x++) {
        int right = Math.min(picture.width, (x + 1) * across);
        int count = (bottom - y * down) * (right - x * across);
        long red = count / 2;
        long green = red;
        long blue = red;
        for (int row = y * down; row < bottom; row++) {
          for (int column = x * across; column < right; column++) {
            int pixel = picture.pixels[row * picture.width + column];
            red += Picture.red(pixel);
            green += Picture.green(pixel);
            blue += Picture.blue(pixel);
          }
        }
        // Pillow divides by multiplying, which rounds differently.
        long inverse = (long) (0x1p32f / (256 * count));
        means[y * width + x] =
            Picture.pack((int) (red * inverse >> 24), (int) (green * inverse >> 24), (int) (blue * inverse >> 24));
      }
    }
    return new Picture(width, height, means);
  }

  /** Each row's first {@code span} pixels become a column of {@code size}. */
  private static Picture resizeRowsAndTranspose(Picture picture, float span, int size) {
    double scale = (double) span / size;
    double stretch = Math.max(scale, 1);
    int[] resized = new int[size * picture.height];
    for (int x = 0; x < size; x++) {
      double centre = (x + 0.5) * scale;
      int first = Math.max(0, (int) (centre - 2 * stretch + 0.5));
      int last = Math.min(picture.width, (int) (centre + 2 * stretch + 0.5));
      int[] weights = weights(first - centre + 0.5, last - first, stretch);
      for (int y = 0; y < picture.height; y++) {
        int red = 1 << FRACTION_BITS - 1;
        int green = red;
        int blue = red;
        int start = y * picture.width + first;
        for (int tap = 0; tap < weights.length; tap++) {
          int pixel = picture.pixels[start + tap];
          red += weights[tap] * Picture.red(pixel);
          green += weights[tap] * Picture.green(pixel);
          blue += weights[tap] * Picture.blue(pixel);
        }
        resized[x * picture.height + y] = Picture.pack(clip(red), clip(green), clip(blue));
      }
    }
    return new Picture(picture.height, size, resized);
  }

  private static int[] weights(double firstOffset, int count, double stretch) {
    double[] exact = new double[count];
    double total = 0;
    for (int tap = 0; tap < count; tap++) {
      exact[tap] = cubic(Math.abs((firstOffset + tap) / stretch));
      total += exact[tap];
    }
    int[] fixed = new int[count];
    for (int tap = 0; tap < count; tap++) {
      double weight = exact[tap] / total * (1 << FRACTION_BITS);
      fixed[tap] = (int) (weight + Math.copySign(0.5, weight));
    }
    return fixed;
  }

  private static double cubic(double x) {
    if (x < 1) {
      return (1.5 * x - 2.5) * x * x + 1;
    }
    return x < 2 ? -0.5 * (((x - 5) * x + 8) * x - 4) : 0;
  }

  private static int clip(int sum) {
    return Math.max(0, Math.min(255, sum >> FRACTION_BITS));
  }
}
