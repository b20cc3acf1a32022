package org.seesay.core.readers;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import com.google.gson.JsonObject;
import com.google.zxing.BarcodeFormat;
import com.google.zxing.EncodeHintType;
import com.google.zxing.MultiFormatWriter;
import com.google.zxing.common.BitMatrix;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.Test;
import org.seesay.core.Cases;
import org.seesay.core.photo.DecodedPhoto;
import org.seesay.core.photo.Picture;

public class CodeReaderTest {
  private final Picture sheet = new Picture(600, 400, new Random(0).ints(600 * 400, 0xF0F0F0, 0xF0F0F4).toArray());

  @Test
  public void aBarcodeAndAQrCodeAreBothReadHoweverTheyAreTurned() throws Exception {
    draw(BarcodeFormat.EAN_13, "4006381333931", 10, 240);
    draw(BarcodeFormat.QR_CODE, "你好", 350, 200);
    for (int quarters = 0; quarters < 4; quarters++) {
      assertEquals("EAN-13 4006381333931, QR Code 你好", names(read(sheet.turned(quarters))));
    }
  }

  @Test
  public void aUpcHasTheDigitsThatArePrintedUnderIt() throws Exception {
    draw(BarcodeFormat.UPC_A, "036000291452", 100, 400);
    Findings.Codes codes = read(sheet);
    assertEquals("UPC-A 036000291452", names(codes));
    // The middles of its end marks are 92 bars of 3 pixels apart.
    assertEquals(276 * 138.0 / sheet.pixels.length, codes.cover, 0.002);
    assertTrue(FlatnessReader.flatness(sheet) > 0.99);
  }

  @Test
  public void aUpcEIsReadAsItIsPrintedHoweverItIsTurned() throws Exception {
    draw(BarcodeFormat.UPC_E, "01234565", 150, 300);
    for (int quarters = 0; quarters < 4; quarters++) {
      assertEquals("UPC-E 01234565", names(read(sheet.turned(quarters))));
    }
  }

  @Test
  public void lightCodesOnADarkGroundAreRead() throws Exception {
    draw(BarcodeFormat.EAN_13, "4006381333931", 10, 240);
    draw(BarcodeFormat.QR_CODE, "Hello", 350, 200);
    Arrays.setAll(sheet.pixels, at -> sheet.pixels[at] ^ 0xFFFFFF);
    assertEquals("EAN-13 4006381333931, QR Code Hello", names(read(sheet)));
  }

  @Test
  public void gbkIsReadThoughTheCodeDoesNotNameIt() throws Exception {
    String bytes = new String("你好，每日2片".getBytes("GBK"), "ISO-8859-1");
    paste(new MultiFormatWriter().encode(bytes, BarcodeFormat.QR_CODE, 200, 200), 200);
    assertEquals("QR Code 你好，每日2片", names(read(sheet)));
    for (JsonObject one : Cases.of("codes", "decoded")) {
      byte[] data = Cases.field(one, "bytes", byte[].class);
      Cases.check(one, "text", CodeText.decode(data, Cases.field(one, "guess", String.class)));
    }
  }

  @Test
  public void aGs1CodeHasItsIdentifiersInBrackets() throws Exception {
    String elements = "\u00f1010952000000001110AB12\u00f1173007133103000750";
    paste(new MultiFormatWriter().encode(elements, BarcodeFormat.CODE_128, 598, 200), 0);
    assertEquals("Code 128 (01)09520000000011(10)AB12(17)300713(3103)000750", names(read(sheet)));
  }

  @Test
  public void aPictureWithNoCodeOrAlmostNoPixelsGivesNone() throws Exception {
    assertEquals("", names(read(sheet)));
    assertEquals("", names(read(new Picture(1, 1, new int[1]))));
    assertEquals("", names(read(new Picture(3000, 1, Arrays.copyOf(sheet.pixels, 3000)))));
  }

  private void draw(BarcodeFormat format, String text, int left, int side) throws Exception {
    Map<EncodeHintType, String> hints = Collections.singletonMap(EncodeHintType.CHARACTER_SET, "UTF-8");
    paste(new MultiFormatWriter().encode(text, format, side, side, hints), left);
  }

  private void paste(BitMatrix code, int left) {
    int width = code.getWidth();
    for (int at = 0; at < width * code.getHeight(); at++) {
      if (code.get(at % width, at / width)) {
        sheet.pixels[((sheet.height - code.getHeight()) / 2 + at / width) * sheet.width + left + at % width] = 0;
      }
    }
  }

  private static Findings.Codes read(Picture picture) throws Exception {
    return CodeReader.readCodes(new DecodedPhoto(leastSide -> picture, 1));
  }

  private static String names(Findings.Codes codes) {
    return codes.found.stream().map(code -> code.format + " " + code.text).sorted().collect(Collectors.joining(", "));
  }
}
