package org.seesay.app;

import android.content.Context;
import android.content.SharedPreferences;
import android.content.res.Configuration;
import android.text.SpannableString;
import android.text.style.LocaleSpan;
import java.util.Locale;
import org.seesay.core.wording.Phrases;

/** The language in use, which is the system's until the person switches, and the app's words in it. */
final class Words {
  /** Something to show or say. */
  static final class Line {
    final String text;
    final String lang;

    Line(String text, String lang) {
      this.text = text;
      this.lang = lang;
    }

    /** Marked with its language, so that TalkBack picks the right voice. */
    CharSequence marked() {
      SpannableString marked = new SpannableString(text);
      marked.setSpan(new LocaleSpan(locale(lang)), 0, text.length(), 0);
      return marked;
    }
  }

  private static final String LANG = "lang";
  private static final String WARNED = "warned";

  private final Context context;
  private final SharedPreferences settings;

  Words(Context context) {
    this.context = context;
    settings = context.getSharedPreferences("settings", Context.MODE_PRIVATE);
  }

  static Locale locale(String lang) {
    return lang.equals("zh") ? Locale.SIMPLIFIED_CHINESE : Locale.ENGLISH;
  }

  static String other(String lang) {
    return lang.equals("zh") ? "en" : "zh";
  }

  String lang() {
    return settings.getString(LANG, systemLang());
  }

  /** Switching back to the system's language follows the system again. */
  void switchLanguage() {
    String next = other(lang());
    settings.edit().putString(LANG, next.equals(systemLang()) ? null : next).apply();
  }

  boolean warningWasHeard() {
    return settings.getBoolean(WARNED, false);
  }

  void noteWarningHeard() {
    settings.edit().putBoolean(WARNED, true).apply();
  }

  Line phrase(String key) {
    return new Line(Phrases.of(lang()).get(key), lang());
  }

  Line string(int id) {
    return stringIn(lang(), id);
  }

  Line stringIn(String lang, int id) {
    Configuration configuration = new Configuration();
    configuration.setLocale(locale(lang));
    return new Line(context.createConfigurationContext(configuration).getString(id), lang);
  }

  private String systemLang() {
    return context.getResources().getConfiguration().getLocales().get(0).getLanguage().equals("zh") ? "zh" : "en";
  }
}
