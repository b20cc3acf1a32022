package org.seesay.core.photo;

/** An upright photo. Each pixel is 0xRRGGBB, row by row; the top byte is ignored. */
public final class Picture {
  public final int width;
  public final int height;
  public final int[] pixels;

  public Picture(int width, int height, int[] pixels) {
    if (width < 1 || height < 1 || pixels.length != (long) width * height) {
      throw new IllegalArgumentException("the pixels do not fill " + width + " by " + height);
    }
    this.width = width;
    this.height = height;
    this.pixels = pixels;
  }

  public static int red(int pixel) {
    return pixel >> 16 & 255;
  }

  public static int green(int pixel) {
    return pixel >> 8 & 255;
  }

  public static int blue(int pixel) {
    return pixel & 255;
  }

  static int pack(int red, int green, int blue) {
    return 0xFF000000 | red << 16 | green << 8 | blue;
  }

  /** Turned clockwise by this many right angles. */
  public Picture turned(int quarters) {
    if (quarters == 0) {
      return this;
    }
    int[] turned = new int[pixels.length];
    for (int at = 0; at < pixels.length; at++) {
      turned[at % width * height + height - 1 - at / width] = pixels[at];
    }
    return new Picture(height, width, turned).turned(quarters - 1);
  }

  public int shorterSide() {
    return Math.min(width, height);
  }

  /** Lays pixels with alpha on white, or on black if all that shows is nearly white. */
  public static Picture flatten(int width, int height, int[] argb) {
    long light = 0;
    long shown = 0;
    for (int pixel : argb) {
      if (pixel >>> 24 != 0) {
        light += luma(pixel);
        shown++;
      }
    }
    int backdrop = light > 235 * shown ? 0 : 255;
    int[] flat = new int[argb.length];
    for (int at = 0; at < flat.length; at++) {
      int pixel = argb[at];
      int alpha = pixel >>> 24;
      int behind = backdrop * (255 - alpha) + 127;
      flat[at] =
          pack(
              (red(pixel) * alpha + behind) / 255,
              (green(pixel) * alpha + behind) / 255,
              (blue(pixel) * alpha + behind) / 255);
    }
    return new Picture(width, height, flat);
  }

  static int luma(int pixel) {
    return (red(pixel) * 19595 + green(pixel) * 38470 + blue(pixel) * 7471 + 0x8000) >> 16;
  }
}
