package io.jobfit.cli.profiling;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jobfit.core.BadInputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;

/** Runs users' commands, and writes words so that they can be pasted into a shell. */
public final class Shell {
  private Shell() {}

  /** The name of the program that a command starts, without its folder. */
  public static String program(List<String> command) {
    return command.get(0).substring(command.get(0).lastIndexOf('/') + 1);
  }

  /**
   * Runs a command that submits jobs, with all that it prints going to the log. Returns its code.
   */
  public static int run(ProcessBuilder command, PrintWriter log)
      throws IOException, InterruptedException {
    Process process;
    try {
      process =
          command.redirectInput(ProcessBuilder.Redirect.INHERIT).redirectErrorStream(true).start();
    } catch (IOException e) {
      throw new BadInputException(
          "Cannot run %s. Do this on a machine that can submit the job."
              .formatted(command.command().get(0)),
          e);
    }
    try (BufferedReader lines = process.inputReader(UTF_8)) {
      lines.lines().filter(line -> !line.startsWith("Picked up JAVA_TOOL_")).forEach(log::println);
    }
    return process.waitFor();
  }
}
