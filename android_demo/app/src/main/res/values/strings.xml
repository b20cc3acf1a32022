<?xml version="1.0" encoding="utf-8"?>
<!-- The app's own words. Hedges and advice come from the release's rules/messages.LANG.json. -->
<resources>
  <string name="app_name" translatable="false">seesay</string>
  <string name="describe">Describe</string>
  <string name="choose">Choose a photo</string>
  <string name="language">English</string>
  <string name="benchmark">Benchmark</string>
  <string name="welcome">Point the camera, then press Describe or a volume key. To have print read, use seesay\'s web page.</string>
  <string name="welcome_no_keys">Point the camera, then press Describe. To have print read, use seesay\'s web page.</string>
  <string name="print_elsewhere">This looks like text, which this app can\'t read. seesay\'s web page can, and works offline too.</string>
  <string name="warning">I can be wrong, so don\'t use me for medicines, money or crossing streets.</string>
  <string name="camera_refused">I can\'t use the camera without permission. Press Describe to be asked again, or allow it in Settings. You can still choose a photo.</string>
  <string name="camera_failed">I can\'t use the camera. Close other apps that use it, and press Describe again.</string>
  <string name="no_gallery">This phone has no app for choosing a photo.</string>
  <string name="no_voice">No offline English voice is working. Install one in Settings, under Text-to-speech.</string>
  <string name="other_voice_missing">No offline Chinese voice is working. Install one in Settings, under Text-to-speech.</string>
  <string name="muted">The sound is off. Press the volume up key.</string>
  <string name="paused">Paused. The camera is off.</string>
  <string name="landscape">Landscape.</string>
  <string name="portrait">Portrait.</string>
  <string name="bench_run">Measure</string>
  <string name="bench_share">Share the results</string>
  <string name="bench_running">Measuring. This may take a few minutes.</string>
  <string name="bench_stopped">The benchmark has stopped.</string>
  <string name="bench_row">Threads: %1$d. A caption takes %2$.0f milliseconds.</string>
</resources>
