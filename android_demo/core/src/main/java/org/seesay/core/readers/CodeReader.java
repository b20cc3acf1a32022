package org.seesay.core.readers;

import com.google.zxing.BarcodeFormat;
import com.google.zxing.BinaryBitmap;
import com.google.zxing.DecodeHintType;
import com.google.zxing.LuminanceSource;
import com.google.zxing.MultiFormatReader;
import com.google.zxing.NotFoundException;
import com.google.zxing.RGBLuminanceSource;
import com.google.zxing.Result;
import com.google.zxing.ResultMetadataType;
import com.google.zxing.ResultPoint;
import com.google.zxing.common.BitArray;
import com.google.zxing.common.HybridBinarizer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.seesay.core.Request;
import org.seesay.core.photo.DecodedPhoto;
import org.seesay.core.photo.Picture;
import org.seesay.core.photo.Resampler;

/** Barcodes and QR codes, by ZXing. The counterpart of readers/codes.py. */
final class CodeReader implements Reader<Findings.Codes> {
  private static final int DETAIL = 1000;
  /** A picture of more pixels than this is scanned at that many. */
  private static final double MOST_PIXELS = 3e6;
  /** One of up to this many is also tried larger, and another smaller. */
  private static final int SMALL = 400_000;

  private static final double[] LARGER = {1, 2, 1.5};
  private static final double[] SMALLER = {1, 0.7, 0.5};
  /** Between the middles of its end marks. */
  private static final int MOST_UPC_E_BARS = 15;

  private static final List<Object> GS1_SYMBOLOGIES = Arrays.asList("]C1", "]d2", "]d5", "]Q3", "]Q4", "]z1");

  /** With zxing-cpp's names. These correct their own errors. */
  private static final Map<BarcodeFormat, String> MATRIX = new EnumMap<>(BarcodeFormat.class);
  /** One scan line across a fence can pass for one of these. */
  private static final Map<BarcodeFormat, String> LINEAR = new EnumMap<>(BarcodeFormat.class);

  static {
    MATRIX.put(BarcodeFormat.QR_CODE, "QR Code");
    MATRIX.put(BarcodeFormat.DATA_MATRIX, "Data Matrix");
    MATRIX.put(BarcodeFormat.AZTEC, "Aztec");
    LINEAR.put(BarcodeFormat.EAN_13, "EAN-13");
    LINEAR.put(BarcodeFormat.EAN_8, "EAN-8");
    LINEAR.put(BarcodeFormat.UPC_A, "UPC-A");
    LINEAR.put(BarcodeFormat.UPC_E, "UPC-E");
    LINEAR.put(BarcodeFormat.CODE_128, "Code 128");
    LINEAR.put(BarcodeFormat.CODE_39, "Code 39");
  }

  @Override
  public boolean isWanted(Request request) {
    return request.wantsCodes();
  }

  @Override
  public Findings.Codes read(Context context) throws IOException {
    return readCodes(context.photo);
  }

  /** A barcode counts only if it is read the same at two sizes. A large picture that shows no code is scanned once. */
  static Findings.Codes readCodes(DecodedPhoto photo) throws IOException {
    Picture detail = photo.detail(DETAIL);
    double fit = Math.min(1, Math.sqrt(MOST_PIXELS / detail.pixels.length));
    boolean isSmall = detail.pixels.length <= SMALL;
    Findings.Codes codes = new Findings.Codes();
    Map<String, Integer> sightings = new HashMap<>();
    for (double zoom : isSmall ? LARGER : SMALLER) {
      Picture picture = Resampler.scaled(detail, fit * zoom);
      for (Result result : scan(picture)) {
        if (sightings.merge(result.getText(), 1, Integer::sum) == (isLinear(result) ? 2 : 1)) {
          codes.found.add(toCode(result));
          codes.cover += area(result) / picture.pixels.length;
        }
      }
      if (sightings.size() == codes.found.size() && !(isSmall && sightings.isEmpty())) {
        break;
      }
    }
    codes.coarseCover = codes.cover;
    return codes;
  }

  /** One code of each family at most. ZXing's search for more takes seconds once it has found a barcode. */
  private static List<Result> scan(Picture picture) {
    LuminanceSource grey = new RGBLuminanceSource(picture.width, picture.height, picture.pixels);
    List<Result> found = new ArrayList<>();
    for (Map<BarcodeFormat, String> family : Arrays.asList(LINEAR, MATRIX)) {
      // Medicine packs often have a light code on a dark ground.
      for (LuminanceSource source : Arrays.asList(grey, grey.invert())) {
        try {
          found.add(decode(new BinaryBitmap(new HybridBinarizer(source)), family.keySet()));
          break;
        } catch (NotFoundException none) {
          // Most photos have none.
        }
      }
    }
    return found;
  }

  /** With the text that zxing-cpp would give. */
  private static Result decode(BinaryBitmap bitmap, Set<BarcodeFormat> formats) throws NotFoundException {
    Map<DecodeHintType, Object> hints = new EnumMap<>(DecodeHintType.class);
    hints.put(DecodeHintType.POSSIBLE_FORMATS, formats);
    // Without this it tries only a few rows of a barcode, and none that lies on its side.
    hints.put(DecodeHintType.TRY_HARDER, true);
    hints.put(DecodeHintType.ASSUME_GS1, true);
    Result result = new MultiFormatReader().decode(bitmap, hints);
    if (result.getBarcodeFormat() == BarcodeFormat.UPC_E && bars(bitmap, result.getResultPoints()) > MOST_UPC_E_BARS) {
      // ZXing skips any bars on its way to a UPC-E's end mark, so half of an EAN-13 can pass for one.
      Set<BarcodeFormat> others = EnumSet.copyOf(formats);
      others.remove(BarcodeFormat.UPC_E);
      return decode(bitmap, others);
    }
    String text = result.getText();
    if (GS1_SYMBOLOGIES.contains(result.getResultMetadata().get(ResultMetadataType.SYMBOLOGY_IDENTIFIER))) {
      text = CodeText.inBrackets(text);
    } else if (CodeText.mayBeMisread(text)) {
      // ZXing gives a code's bytes only in this way. One that names its encoding is read as before.
      hints.put(DecodeHintType.CHARACTER_SET, "ISO-8859-1");
      String raw = new MultiFormatReader().decode(bitmap, hints).getText();
      if (StandardCharsets.ISO_8859_1.newEncoder().canEncode(raw)) {
        text = CodeText.decode(raw.getBytes(StandardCharsets.ISO_8859_1), text);
      }
    }
    return new Result(text, null, result.getResultPoints(), result.getBarcodeFormat());
  }

  private static int bars(BinaryBitmap bitmap, ResultPoint[] ends) throws NotFoundException {
    boolean isLevel = ends[0].getY() == ends[1].getY();
    // The row that ZXing read. It turns a picture anticlockwise to read a barcode that lies on its side.
    int y = (int) (isLevel ? ends[0].getY() : bitmap.getWidth() - 1 - ends[0].getX());
    BitArray row = (isLevel ? bitmap : bitmap.rotateCounterClockwise()).getBlackRow(y, null);
    int one = (int) (isLevel ? ends[0].getX() : ends[0].getY());
    int other = (int) (isLevel ? ends[1].getX() : ends[1].getY());
    int bars = 0;
    for (int x = Math.min(one, other); x < Math.max(one, other); x++) {
      bars += !row.get(x) && row.get(x + 1) ? 1 : 0;
    }
    return bars;
  }

  private static Findings.Code toCode(Result result) {
    Findings.Code code = new Findings.Code();
    code.format = (isLinear(result) ? LINEAR : MATRIX).get(result.getBarcodeFormat());
    code.text = result.getText();
    return code;
  }

  private static boolean isLinear(Result result) {
    return LINEAR.containsKey(result.getBarcodeFormat());
  }

  /** ZXing gives a square code's corners, or a barcode's ends. That is taken to be half as tall as it is wide. */
  private static double area(Result result) {
    double longest = 0;
    for (ResultPoint one : result.getResultPoints()) {
      for (ResultPoint other : result.getResultPoints()) {
        longest = Math.max(longest, ResultPoint.distance(one, other));
      }
    }
    return longest * longest / 2;
  }
}
