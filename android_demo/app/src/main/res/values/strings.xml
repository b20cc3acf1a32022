<?xml version="1.0" encoding="utf-8"?>
<!-- The app's own words. Hedges and advice come from seesay/phrases.py. -->
<resources>
  <string name="app_name" translatable="false">seesay</string>
  <string name="describe">Describe</string>
  <string name="choose">Choose a photo</string>
  <string name="language">English</string>
  <string name="benchmark">Benchmark</string>
  <string name="welcome">Point the camera, then press Describe or a volume key. I can be wrong, so don\'t use me for medicines, money or crossing streets.</string>
  <string name="camera_refused">I can\'t use the camera without permission. Press Describe to be asked again, or allow it in Settings. You can still choose a photo.</string>
  <string name="camera_failed">I can\'t use the camera. Close other apps that use it, and press Describe again.</string>
  <string name="no_gallery">This phone has no app for choosing a photo.</string>
  <string name="no_voice">No English voice is installed. Install one in Settings, under Text-to-speech.</string>
  <string name="other_voice_missing">No Chinese voice is installed. Install one in Settings, under Text-to-speech.</string>
  <string name="paused">Paused. The camera is off.</string>
  <string name="landscape">Landscape.</string>
  <string name="portrait">Portrait.</string>
  <string name="bench_run">Measure</string>
  <string name="bench_share">Share the results</string>
  <string name="bench_running">Measuring. This may take a few minutes.</string>
  <string name="bench_stopped">The benchmark has stopped.</string>
  <string name="bench_row">Threads: %1$d. A caption takes %2$.0f milliseconds.</string>
</resources>
