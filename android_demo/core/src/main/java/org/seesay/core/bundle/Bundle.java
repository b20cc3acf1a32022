package org.seesay.core.bundle;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.seesay.core.Platform;
import org.seesay.core.readers.Catalogue;
import org.seesay.core.readers.Centroids;
import org.seesay.core.readers.Vocabulary;
import org.seesay.core.rules.Language;

/** A bundle, as docs/bundle.md describes it. Nothing in it is used until all of it has been checked. */
public final class Bundle {
  private static final String MANIFEST_FILE = "manifest.json";
  private static final int FORMAT_VERSION = 3;

  public final Manifest manifest;
  public final long sizeBytes;
  public final Map<String, Vocabulary> vocabularies = new TreeMap<>();
  /** Null in a bundle with no calibration. */
  public final Centroids centroids;
  /** Null in a bundle with no things. */
  public final Catalogue catalogue;

  public Bundle(Platform platform) throws IOException {
    manifest = readManifest(platform);
    sizeBytes = platform.read(MANIFEST_FILE).remaining() + checkFiles(platform, manifest.sha256);
    for (String lang : manifest.languages.keySet()) {
      Manifest.Decoder decoder = manifest.languages.get(lang);
      String[] words = Json.read(platform, decoder.vocabulary, String[].class);
      vocabularies.put(lang, new Vocabulary(Language.ALL.get(lang), words, decoder.specialTokens));
    }
    centroids =
        manifest.calibration == null
            ? null
            : new Centroids(manifest.calibration, platform.read(manifest.calibration.file));
    catalogue =
        manifest.things == null
            ? null
            : new Catalogue(Json.read(platform, manifest.things.file, Catalogue.Thing[].class), manifest.things);
  }

  public Manifest.Decoder decoder(String lang) {
    if (!manifest.languages.containsKey(lang)) {
      throw new IllegalArgumentException("the model does not speak " + lang);
    }
    return manifest.languages.get(lang);
  }

  private static Manifest readManifest(Platform platform) throws IOException {
    Manifest manifest = Json.read(platform, MANIFEST_FILE, Manifest.class);
    if (manifest.formatVersion > FORMAT_VERSION) {
      throw new IOException("the bundle has a newer format than this app reads");
    }
    if (manifest.formatVersion < FORMAT_VERSION) {
      throw new IOException("the bundle has an older format; `make apk BUNDLE=...` upgrades it");
    }
    if (!platform.format().equals(manifest.format)) {
      throw new IOException("the bundle is in " + manifest.format + "; export with --format " + platform.format());
    }
    if (Stream.of(manifest.preprocessing, manifest.encode, manifest.languages, manifest.sha256)
        .anyMatch(part -> part == null)) {
      throw new IOException("the bundle is damaged: " + MANIFEST_FILE + " lacks a field");
    }
    return manifest;
  }

  /** Returns their size together. */
  private static long checkFiles(Platform platform, Map<String, String> digests) throws IOException {
    long size = 0;
    for (String name : digests.keySet()) {
      ByteBuffer file = platform.read(name);
      size += file.remaining();
      if (!sha256(file).equals(digests.get(name))) {
        throw new IOException("the bundle is damaged: " + name + " does not match its SHA-256 checksum");
      }
    }
    return size;
  }

  public static String sha256(ByteBuffer file) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      digest.update(file);
      return String.format("%064x", new BigInteger(1, digest.digest()));
    } catch (NoSuchAlgorithmException error) {
      throw new AssertionError("every Java has SHA-256", error);
    }
  }
}
