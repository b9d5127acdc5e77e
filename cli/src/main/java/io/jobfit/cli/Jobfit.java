package io.jobfit.cli;

import io.jobfit.cli.connector.ConnectorCommand;
import io.jobfit.cli.cost.CostCommand;
import io.jobfit.cli.cost.JobsCommand;
import io.jobfit.cli.matching.AdviseCommand;
import io.jobfit.cli.matching.FeaturesCommand;
import io.jobfit.cli.matching.SimilarCommand;
import io.jobfit.cli.nightly.BackupCommand;
import io.jobfit.cli.nightly.BatchCommand;
import io.jobfit.cli.nightly.ClusterEditCommand;
import io.jobfit.cli.nightly.DoctorCommand;
import io.jobfit.cli.nightly.StatusCommand;
import io.jobfit.cli.profiling.ProfileCommand;
import io.jobfit.cli.profiling.ProfilerSettingsCommand;
import io.jobfit.cli.profiling.SampleCommand;
import io.jobfit.cli.question.BacktestCommand;
import io.jobfit.cli.question.DiffCommand;
import io.jobfit.cli.question.ExplainCommand;
import io.jobfit.cli.question.InspectCommand;
import io.jobfit.cli.question.TimelineCommand;
import io.jobfit.cli.question.TuneCommand;
import io.jobfit.cli.question.WhatIfCommand;
import io.jobfit.cli.sizing.BenchmarkCommand;
import io.jobfit.cli.sizing.ClusterCommand;
import io.jobfit.cli.sizing.SizeCommand;
import java.io.IOException;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The program. */
@Command(
    name = "jobfit",
    versionProvider = Jobfit.Version.class,
    description = "Tunes Hadoop MapReduce jobs from their history.",
    subcommands = {
      DoctorCommand.class,
      BatchCommand.Nightly.class,
      BatchCommand.Ingest.class,
      BatchCommand.Extract.class,
      BatchCommand.Train.class,
      BatchCommand.Matching.class,
      BatchCommand.Sweep.class,
      BatchCommand.Publish.class,
      BackupCommand.Save.class,
      BackupCommand.Restore.class,
      ClusterEditCommand.Rename.class,
      ClusterEditCommand.Remove.class,
      ConnectorCommand.class,
      InspectCommand.class,
      JobsCommand.class,
      CostCommand.class,
      ProfileCommand.class,
      WhatIfCommand.class,
      TuneCommand.class,
      ExplainCommand.class,
      DiffCommand.class,
      TimelineCommand.class,
      SizeCommand.class,
      ClusterCommand.class,
      BenchmarkCommand.class,
      BacktestCommand.class,
      StatusCommand.class,
      ProfilerSettingsCommand.class,
      SampleCommand.class,
      AdviseCommand.class,
      SimilarCommand.class,
      FeaturesCommand.class,
    },
    footerHeading = "%nExample:%n",
    footer = {
      "  jobfit nightly --history /mr-history/done --store my-store",
      "",
      "Exit codes: 0 done, 1 failed, 2 wrong usage. Each command has its own --help."
    })
public final class Jobfit extends RootCommand {
  @Option(names = "--version", versionHelp = true, description = "Show the release.")
  boolean version;

  private Jobfit() {}

  public static void main(String[] args) {
    new Jobfit().executeAndExit(args);
  }

  /** Runs one command, and returns its exit code. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    return new Jobfit().execute(out, err, args);
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() throws IOException {
      return new String[] {"jobfit " + InstallDir.version()};
    }
  }
}
