package org.seesay.core.readers;

import java.io.IOException;
import org.seesay.core.Request;

/** One object serves every photo, and gives plain data. A port of its namesake in readers/base.py. */
interface Reader<Found> {
  default boolean isWanted(Request request) {
    return true;
  }

  /** Null if it finds nothing. */
  Found read(Context context) throws IOException;
}
