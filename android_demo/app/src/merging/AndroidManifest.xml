<?xml version="1.0" encoding="utf-8"?>
<!-- Gradle merges in LiteRT's manifest, which asks for these in order to download models. The app downloads none. -->
<manifest xmlns:android="http://schemas.android.com/apk/res/android" xmlns:tools="http://schemas.android.com/tools">
  <uses-permission android:name="android.permission.FOREGROUND_SERVICE" tools:node="remove" />
  <uses-permission android:name="android.permission.FOREGROUND_SERVICE_DATA_SYNC" tools:node="remove" />
</manifest>
