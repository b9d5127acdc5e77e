package io.jobfit.testbed.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;

/** Runs a program of the operating system. */
final class SystemCommand {
  private SystemCommand() {}

  /** Returns what it printed, or fails with that. */
  static String run(String... command) throws IOException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException("%s failed: %s".formatted(String.join(" ", command), output));
    }
    return output;
  }
}
