<?xml version="1.0" encoding="utf-8"?>
<vector xmlns:android="http://schemas.android.com/apk/res/android"
    android:width="108dp" android:height="108dp" android:viewportWidth="108" android:viewportHeight="108">
  <path android:fillColor="#FFE600" android:pathData="M24,54Q54,18 84,54Q54,90 24,54Z" />
  <path android:fillColor="#000000" android:pathData="M43,54a11,11 0 1,0 22,0a11,11 0 1,0 -22,0Z" />
</vector>
