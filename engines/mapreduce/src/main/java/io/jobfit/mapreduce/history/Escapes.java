package io.jobfit.mapreduce.history;

/** Hadoop's escaping: a backslash makes the next character stand for itself. */
final class Escapes {
  private Escapes() {}

  /** Where the character next appears unescaped, or -1. */
  static int indexOf(String text, char wanted, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) != wanted) {
      at += text.charAt(at) == '\\' ? 2 : 1;
    }
    return at < text.length() ? at : -1;
  }

  static String remove(String text, int from, int to) {
    StringBuilder plain = new StringBuilder(to - from);
    int at = from;
    while (at < to) {
      if (text.charAt(at) == '\\' && at + 1 < to) {
        at++;
      }
      plain.append(text.charAt(at++));
    }
    return plain.toString();
  }
}
