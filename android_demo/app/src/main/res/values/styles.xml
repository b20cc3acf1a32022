<?xml version="1.0" encoding="utf-8"?>
<resources>
  <color name="paper">#000000</color>
  <color name="ink">#FFFFFF</color>
  <color name="signal">#FFE600</color>

  <style name="Seesay" parent="android:Theme.Material.NoActionBar">
    <item name="android:windowBackground">@color/paper</item>
    <item name="android:textColor">@color/ink</item>
  </style>

  <style name="Control" parent="android:Widget.Material.Button">
    <item name="android:layout_width">0dp</item>
    <item name="android:layout_height">match_parent</item>
    <item name="android:layout_weight">1</item>
    <item name="android:minHeight">64dp</item>
    <item name="android:backgroundTint">@color/ink</item>
    <item name="android:textAllCaps">false</item>
    <item name="android:textColor">@color/paper</item>
    <item name="android:textSize">18sp</item>
  </style>
</resources>
