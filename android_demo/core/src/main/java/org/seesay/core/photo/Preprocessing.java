package org.seesay.core.photo;

import java.io.IOException;
import org.seesay.core.Platform;

/** How a photo becomes the encoder's input. A port of photo/pixels.py. */
public final class Preprocessing {
  private static final class JpegPass {
    int size;
    int quality;
  }

  private static final int LEAST_SIDE = 224;

  private int size;
  private float[] mean;
  private float[] std;
  private String layout;
  private JpegPass jpegPass;

  /** The least side to decode at. */
  public int leastSide() {
    return Math.max(LEAST_SIDE, jpegPass == null ? 7 * size / 4 : jpegPass.size);
  }

  /** The photo at the encoder's size. */
  public Picture toSquare(DecodedPhoto photo, Platform platform) throws IOException {
    if (jpegPass == null) {
      return photo.square(size);
    }
    return Resampler.bicubic(platform.throughJpeg(photo.square(jpegPass.size), jpegPass.quality), size, size);
  }

  public float[] toPixels(Picture square) {
    boolean channelsLast = layout.equals("NHWC");
    int count = size * size;
    float[] pixels = new float[3 * count];
    for (int at = 0; at < count; at++) {
      for (int channel = 0; channel < 3; channel++) {
        int level = square.pixels[at] >> 16 - 8 * channel & 255;
        pixels[channelsLast ? 3 * at + channel : channel * count + at] = (level / 255f - mean[channel]) / std[channel];
      }
    }
    return pixels;
  }
}
