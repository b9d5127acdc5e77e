package io.jobfit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jobfit.cli.matching.AdviseCommand;
import io.jobfit.cli.matching.FeaturesCommand;
import io.jobfit.cli.matching.SimilarCommand;
import io.jobfit.cli.nightly.BackupCommand;
import io.jobfit.cli.nightly.BatchCommand;
import io.jobfit.cli.nightly.StatusCommand;
import io.jobfit.cli.output.ErrorMessages;
import io.jobfit.cli.profiling.ProfileCommand;
import io.jobfit.cli.profiling.ProfilerSettingsCommand;
import io.jobfit.cli.profiling.SampleCommand;
import io.jobfit.cli.question.BacktestCommand;
import io.jobfit.cli.question.ExplainCommand;
import io.jobfit.cli.question.InspectCommand;
import io.jobfit.cli.question.TimelineCommand;
import io.jobfit.cli.question.TuneCommand;
import io.jobfit.cli.question.WhatIfCommand;
import io.jobfit.cli.sizing.BenchmarkCommand;
import io.jobfit.cli.sizing.ClusterCommand;
import io.jobfit.cli.sizing.SizeCommand;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.Properties;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The program. Results go to standard output and all else to standard error. */
@Command(
    name = "jobfit",
    versionProvider = Jobfit.Version.class,
    description = "Tunes Hadoop MapReduce jobs from their history.",
    subcommands = {
      BatchCommand.Nightly.class,
      BatchCommand.Ingest.class,
      BatchCommand.Extract.class,
      BatchCommand.Train.class,
      BatchCommand.Matching.class,
      BatchCommand.Sweep.class,
      BatchCommand.Publish.class,
      BackupCommand.Save.class,
      BackupCommand.Restore.class,
      InspectCommand.class,
      ProfileCommand.class,
      CompareProfilesCommand.class,
      WhatIfCommand.class,
      TuneCommand.class,
      ExplainCommand.class,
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
      CompareMatchersCommand.class,
      CompareBenchmarksCommand.class,
    },
    footerHeading = "%nExample:%n",
    footer = {
      "  jobfit nightly --history /mr-history/done --store my-store",
      "",
      "Exit codes: 0 done, 1 failed, 2 wrong usage. Each command has its own --help."
    })
public final class Jobfit {
  private static final int HELP_WIDTH = 100;

  /** Read by {@code log4j2.properties}, when a library first logs. */
  private static final String LOG_LEVEL = "jobfit.log.stderr";

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", versionHelp = true, description = "Show the release.")
  boolean version;

  @Option(
      names = "--verbose",
      scope = ScopeType.INHERIT,
      description = "Show logs and stack traces on standard error.")
  boolean verbose;

  private Jobfit() {}

  public static void main(String[] args) {
    PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), false, UTF_8);
    PrintWriter err = new PrintWriter(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    // HBase prints its threads as it stops, and no library's output may get into the results.
    System.setOut(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
    System.exit(run(out, err, args));
  }

  /** Runs one command, and returns its exit code. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    Jobfit jobfit = new Jobfit();
    CommandLine line =
        new CommandLine(jobfit)
            .setOut(out)
            .setErr(err)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExpandAtFiles(false)
            .setUsageHelpWidth(HELP_WIDTH)
            .setExecutionStrategy(jobfit::execute)
            .setParameterExceptionHandler((e, given) -> wrongUsage(e, err))
            .setExecutionExceptionHandler((e, command, parsed) -> jobfit.failed(e, err));
    int code;
    try {
      code = line.execute(args);
    } catch (VirtualMachineError | LinkageError e) {
      code = jobfit.failed(e, err);
    } finally {
      System.clearProperty(LOG_LEVEL);
    }
    if (out.checkError() && code == ExitCode.OK) {
      err.println("jobfit: The results could not be written to standard output.");
      code = ExitCode.SOFTWARE;
    }
    err.flush();
    return code;
  }

  private int execute(CommandLine.ParseResult parsed) {
    if (verbose) {
      System.setProperty(LOG_LEVEL, "info");
    }
    if (!parsed.hasSubcommand() && !help && !version) {
      CommandLine line = parsed.commandSpec().commandLine();
      line.usage(line.getErr());
      return ExitCode.USAGE;
    }
    return new CommandLine.RunLast().execute(parsed);
  }

  private static int wrongUsage(ParameterException e, PrintWriter err) {
    String guess =
        e instanceof UnmatchedArgumentException unknown && !unknown.getSuggestions().isEmpty()
            ? " Did you mean " + unknown.getSuggestions().get(0) + "?"
            : "";
    err.println(
        "jobfit: %s.%s See %s --help."
            .formatted(
                ErrorMessages.oneLine(e).replaceAll("\\.$", ""),
                guess,
                e.getCommandLine().getCommandSpec().qualifiedName()));
    return ExitCode.USAGE;
  }

  private int failed(Throwable e, PrintWriter err) {
    err.println("jobfit: " + ErrorMessages.describe(e));
    if (verbose) {
      e.printStackTrace(err);
    }
    return ExitCode.SOFTWARE;
  }

  /** Maven writes it into the jar. */
  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() throws IOException {
      Properties built = new Properties();
      try (InputStream in =
          Jobfit.class.getResourceAsStream("/META-INF/maven/io.jobfit/jobfit-cli/pom.properties")) {
        if (in != null) {
          built.load(in);
        }
      }
      return new String[] {"jobfit " + built.getProperty("version", "(not packaged)")};
    }
  }
}
