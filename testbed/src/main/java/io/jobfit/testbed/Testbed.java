package io.jobfit.testbed;

import io.jobfit.testbed.profiling.OverheadCommand;
import io.jobfit.testbed.scale.GenerateCommand;
import io.jobfit.testbed.scale.ScaleCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point behind {@code bin/testbed}. */
@Command(
    name = "testbed",
    description = "Runs jobs on a real YARN cluster on this machine.",
    subcommands = {
      GenerateCommand.class,
      ScaleCommand.class,
      RecordBottleneckCommand.class,
      RecordCorpusCommand.class,
      RecordNodeCommand.class,
      RecordSampleCommand.class,
      RecordTezCommand.class,
      TryTezAdviceCommand.class,
      RunCommand.class,
      OverheadCommand.class,
      TryAdviceCommand.class,
      TryMoveCommand.class,
      TrySparkAdviceCommand.class
    })
public final class Testbed {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private Testbed() {}

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Testbed())
            .setStopAtPositional(true)
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExecutionExceptionHandler(
                (e, command, parsed) -> {
                  command.getErr().println("testbed: " + e);
                  return CommandLine.ExitCode.SOFTWARE;
                })
            .execute(args));
  }
}
