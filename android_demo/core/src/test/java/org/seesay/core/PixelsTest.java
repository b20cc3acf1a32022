package org.seesay.core;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;

import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.json.JSONArray;
import org.junit.Test;

public class PixelsTest {
  @Test
  public void resizingGivesPillowsPixels() throws Exception {
    JSONArray pairs = Desktop.vectors().getJSONArray("resizes");
    for (int index = 0; index < pairs.length(); index++) {
      String file = pairs.getJSONArray(index).getString(0);
      Picture expected = Desktop.picture(pairs.getJSONArray(index).getString(1));
      assertArrayEquals(file, expected.pixels, Resampler.squash(Desktop.picture(file), expected.width).pixels);
    }
  }

  @Test
  public void theChecksFindWhatPythonsFind() throws Exception {
    JSONArray pairs = Desktop.vectors().getJSONArray("faults");
    Set<String> found = new TreeSet<>();
    for (int index = 0; index < pairs.length(); index++) {
      String file = pairs.getJSONArray(index).getString(0);
      String fault = Objects.toString(Quality.findFault(Desktop.picture(file)), "");
      assertEquals(file, pairs.getJSONArray(index).getString(1), fault);
      found.add(fault);
    }
    assertEquals("[, blank, blurred, bright, dark, noise]", found.toString());
  }

  @Test
  public void transparentArtIsLaidOnABackdropThatShowsIt() {
    int black = 0xFF000000;
    int white = 0xFFFFFFFF;
    assertArrayEquals(new int[] {black, white}, Picture.flatten(2, 1, new int[] {black, 0}).pixels);
    assertArrayEquals(new int[] {white, black}, Picture.flatten(2, 1, new int[] {white, 0}).pixels);
  }
}
