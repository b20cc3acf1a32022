<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android"
    android:layout_width="match_parent"
    android:layout_height="match_parent"
    android:fitsSystemWindows="true"
    android:keepScreenOn="true"
    android:orientation="vertical">

  <ScrollView android:layout_width="match_parent" android:layout_height="0dp" android:layout_weight="1">
    <TextView
        android:id="@+id/report"
        android:layout_width="match_parent"
        android:layout_height="wrap_content"
        android:padding="16dp"
        android:textSize="20sp" />
  </ScrollView>

  <LinearLayout android:layout_width="match_parent" android:layout_height="wrap_content">
    <Button android:id="@+id/run" style="@style/Control" />
    <Button android:id="@+id/share" style="@style/Control" android:visibility="gone" />
  </LinearLayout>
</LinearLayout>
