package org.seesay.core.wording;

import java.net.IDN;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.seesay.core.rules.Rules;

/** Where a link leads. Java's parser is older than the browsers' standard, so it is helped. As wording/links.py. */
final class Links {
  private static final List<String> WEB_SCHEMES = Arrays.asList(Rules.load("codes", "web_schemes", String[].class));
  private static final Pattern ODD_HOST = Pattern.compile(Rules.load("codes", "odd_host", String.class));
  private static final Pattern SCHEME = Pattern.compile("([a-zA-Z0-9+.-]+)\\\\?:[/\\\\]{2,}");
  private static final Pattern ESCAPES = Pattern.compile("(?:%[0-9a-fA-F]{2})+");
  private static final int MOST_PORT = 65535;

  private Links() {}

  static Meaning follow(String link) {
    Matcher written = SCHEME.matcher(link);
    boolean hasScheme = written.lookingAt();
    String scheme = hasScheme ? written.group(1).toLowerCase(Locale.ROOT) : "http";
    if (!WEB_SCHEMES.contains(scheme)) {
      return new Meaning("app_link", "app", scheme);
    }
    try {
      String host = host(hasScheme ? link.substring(written.end()) : link);
      String ending = ODD_HOST.matcher(host).replaceFirst("");
      return ending.equals(host) ? new Meaning("link", "host", host) : new Meaning("suspect_link", "ending", ending);
    } catch (MalformedURLException | IllegalArgumentException broken) {
      return new Meaning("broken_link");
    }
  }

  /** URLDecoder alone would refuse a whole value for one bare %, and take + for a space. */
  static String unquote(String value) {
    StringBuffer text = new StringBuffer();
    Matcher run = ESCAPES.matcher(value);
    while (run.find()) {
      byte[] bytes = new byte[run.group().length() / 3];
      for (int at = 0; at < bytes.length; at++) {
        bytes[at] = (byte) Integer.parseInt(run.group().substring(3 * at + 1, 3 * at + 3), 16);
      }
      run.appendReplacement(text, Matcher.quoteReplacement(new String(bytes, StandardCharsets.UTF_8)));
    }
    return run.appendTail(text).toString();
  }

  /** To a browser a backslash is a slash, and the host follows the last @. */
  private static String host(String afterScheme) throws MalformedURLException {
    URL url = new URL("http://" + afterScheme.replace('\\', '/').replaceFirst("^[^/?#]*@", ""));
    if (url.getPort() > MOST_PORT) {
      throw new MalformedURLException("there is no such port");
    }
    return IDN.toASCII(unquote(url.getHost()), IDN.ALLOW_UNASSIGNED).toLowerCase(Locale.ROOT);
  }
}
