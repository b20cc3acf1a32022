package org.seesay.core.bundle;

import java.util.Map;
import org.seesay.core.photo.Preprocessing;
import org.seesay.core.readers.Calibration;
import org.seesay.core.readers.Catalogue;
import org.seesay.core.readers.Search;

/** The fields of manifest.json that a caption needs. A port of bundle/manifest.py. */
public final class Manifest {
  /** All that decodes one language. */
  public static final class Decoder {
    public String vocabulary;
    public Map<String, Integer> specialTokens;
    public Search.Options search;
    public GraphSpec start;
    public GraphSpec step;
  }

  public int formatVersion;
  public String format;
  public String precision;
  public Preprocessing preprocessing;
  public GraphSpec encode;
  public Map<String, Decoder> languages;
  public Map<String, String> sha256;

  // Each of these is null in a bundle that lacks the part.
  public Calibration calibration;
  public Catalogue.Thresholds things;
  public Double turnAbove;
}
