package io.jobfit.evaluation;

import io.jobfit.cli.RootCommand;
import io.jobfit.evaluation.benchmarks.CompareBenchmarksCommand;
import io.jobfit.evaluation.matchers.CompareMatchersCommand;
import io.jobfit.evaluation.profiles.CompareProfilesCommand;
import picocli.CommandLine.Command;

/** The program that {@code evaluation/run} starts. */
@Command(
    name = "evaluation/run",
    description = "Makes the comparisons of docs/accuracy.md.",
    subcommands = {
      CompareBenchmarksCommand.class,
      CompareMatchersCommand.class,
      CompareProfilesCommand.class,
    })
public final class Evaluation extends RootCommand {
  public static void main(String[] args) {
    new Evaluation().executeAndExit(args);
  }
}
