package io.jobfit.cli;

import java.util.List;

/** Writes words so that they can be pasted into a shell. */
final class Shell {
  private Shell() {}

  /** The name of the program that a command starts, without its folder. */
  static String program(List<String> command) {
    return command.get(0).substring(command.get(0).lastIndexOf('/') + 1);
  }

  static String quote(String word) {
    return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
