package org.seesay.core.readers;

import java.io.IOException;
import org.seesay.core.Model;
import org.seesay.core.Request;
import org.seesay.core.photo.DecodedPhoto;

/** One photo, what is asked of it, and the findings so far. A port of its namesake in readers/base.py. */
public final class Context {
  public final Findings findings = new Findings();
  public long encodeNanos;

  final DecodedPhoto photo;
  final Request request;
  final Model model;

  private Encoding encoding;

  public Context(DecodedPhoto photo, Request request, Model model) {
    this.photo = photo;
    this.request = request;
    this.model = model;
  }

  /** One pass of the encoder serves every reader, and is made only if one asks. */
  Encoding encoding() throws IOException {
    if (encoding == null) {
      long began = System.nanoTime();
      encoding = model.encodePhoto(photo);
      encodeNanos = System.nanoTime() - began;
    }
    return encoding;
  }
}
