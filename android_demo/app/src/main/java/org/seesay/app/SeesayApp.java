package org.seesay.app;

import android.app.Application;

/** Holds what outlives a screen, so that the model loads once. Tests replace the engine and the camera. */
public class SeesayApp extends Application {
  AndroidPlatform platform;
  Words words;
  Voice voice;
  Describer describer;

  @Override
  public void onCreate() {
    super.onCreate();
    platform = newPlatform();
    words = new Words(this);
    voice = new Voice(this, words);
    describer = new Describer(platform, words);
  }

  AndroidPlatform newPlatform() {
    return new AndroidPlatform(getAssets());
  }

  Camera newCamera(Camera.Listener listener) {
    return new PhoneCamera(this, listener);
  }
}
