package io.jobfit.mapreduce.history;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The two ways in which text history writes counters. */
final class TextCounters {
  private static final Pattern DISPLAYED_VALUE = Pattern.compile("[:=](-?\\d+)(?:,|\\z)");

  private TextCounters() {}

  static Counters parse(String text) throws DamageException {
    try {
      return text.startsWith("{") ? bracketed(text) : displayed(text);
    } catch (NumberFormatException e) {
      throw malformed();
    }
  }

  /** Since 0.19: <code>{(group)(display)[(name)(display)(value)]...}...</code>. */
  private static Counters bracketed(String text) throws DamageException {
    Counters counters = new Counters();
    List<String> words = new ArrayList<>();
    int at = 0;
    while (at < text.length()) {
      char c = text.charAt(at++);
      if (c == '(') {
        int end = Escapes.indexOf(text, ')', at);
        if (end < 0) {
          throw malformed();
        }
        words.add(Escapes.remove(text, at, end));
        at = end + 1;
        continue;
      }
      if (c == '[' && words.size() == 2) {
        counters.group(words.get(0));
      } else if (c == ']' && words.size() == 3) {
        counters.add(words.get(0), Long.parseLong(words.get(2)));
      } else if ("{[}".indexOf(c) < 0) {
        throw malformed();
      }
      words.clear();
    }
    return counters;
  }

  /** Before: {@code Group.Display name:value,...}, where a group may be a class's dotted name. */
  private static Counters displayed(String text) throws DamageException {
    Counters counters = new Counters();
    Matcher value = DISPLAYED_VALUE.matcher(text);
    int at = 0;
    while (value.find()) {
      String label = text.substring(at, value.start());
      int dot = label.lastIndexOf('.');
      counters.group(label.substring(0, Math.max(dot, 0)));
      counters.add(label.substring(dot + 1), Long.parseLong(value.group(1)));
      at = value.end();
    }
    if (!text.substring(at).isBlank()) {
      throw malformed();
    }
    return counters;
  }

  private static DamageException malformed() {
    return new DamageException("counters are malformed");
  }
}
