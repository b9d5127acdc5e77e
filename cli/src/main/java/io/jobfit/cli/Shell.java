package io.jobfit.cli;

/** Writes words so that they can be pasted into a shell. */
final class Shell {
  private Shell() {}

  static String quote(String word) {
    return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
