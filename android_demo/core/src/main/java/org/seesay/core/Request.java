package org.seesay.core;

/** What a caller wants to know of a photo. A port of request.py, for the one task that the app has: to describe. */
public final class Request {
  public final String lang;
  /** "auto" looks for codes, and "never" does not. */
  public final String read;

  public Request(String lang, String read) {
    this.lang = lang;
    this.read = read;
  }

  public boolean wantsCodes() {
    return !read.equals("never");
  }
}
