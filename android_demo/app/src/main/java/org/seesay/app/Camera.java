package org.seesay.app;

import java.nio.ByteBuffer;

/** One use of the camera, from opening to closing. All calls, both ways, are on the main thread. */
interface Camera {
  interface Listener {
    void onReady();

    void onPhoto(ByteBuffer jpeg);

    /** The camera has closed itself. */
    void onFailure();
  }

  void open();

  /** Takes a photo now, or as soon as the camera is ready. */
  void take();

  /** Nothing is heard from it afterwards. */
  void close();
}
