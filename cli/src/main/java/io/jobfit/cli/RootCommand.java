package io.jobfit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jobfit.cli.options.ClusterArgument;
import io.jobfit.cli.options.LoginOptions;
import io.jobfit.cli.output.ErrorMessages;
import io.jobfit.core.BadInputException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * Runs the subcommands that a subclass declares. Results go to standard output and all else to
 * standard error, where a failure takes one line.
 */
public abstract class RootCommand {
  private static final int HELP_WIDTH = 100;

  /** Read by {@code log4j2.properties}, when a library first logs. */
  private static final String LOG_LEVEL = "jobfit.log.stderr";

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = "--verbose",
      scope = ScopeType.INHERIT,
      description = "Show logs and stack traces on standard error.")
  boolean verbose;

  @Mixin(name = LoginOptions.NAME)
  LoginOptions login = new LoginOptions();

  protected final void executeAndExit(String[] args) {
    PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), false, UTF_8);
    PrintWriter err = new PrintWriter(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    // HBase prints its threads as it stops, and no library's output may get into the results.
    System.setOut(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
    System.exit(execute(out, err, args));
  }

  /** Runs one command, and returns its exit code. */
  public final int execute(PrintWriter out, PrintWriter err, String... args) {
    CommandLine line =
        new CommandLine(this)
            .setOut(out)
            .setErr(err)
            .registerConverter(ClusterArgument.class, ClusterArgument::new)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExpandAtFiles(false)
            .setUsageHelpWidth(HELP_WIDTH)
            .setExecutionStrategy(this::dispatch)
            .setParameterExceptionHandler((e, given) -> wrongUsage(e, err))
            .setExecutionExceptionHandler((e, command, parsed) -> failed(e, err));
    int code;
    try {
      code = line.execute(args);
    } catch (VirtualMachineError | LinkageError e) {
      code = failed(e, err);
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

  private int dispatch(CommandLine.ParseResult parsed) {
    if (verbose) {
      System.setProperty(LOG_LEVEL, "info");
    }
    if (!parsed.hasSubcommand() && !help && !parsed.isVersionHelpRequested()) {
      CommandLine line = parsed.commandSpec().commandLine();
      line.usage(line.getErr());
      return ExitCode.USAGE;
    }
    List<CommandLine> commands = parsed.asCommandLineList();
    CommandLine command = commands.get(commands.size() - 1);
    if (!help && !(command.getCommand() instanceof LoginOptions.LogsInItself)) {
      try {
        LoginOptions.logIn(command.getCommandSpec());
      } catch (BadInputException e) {
        return failed(e, command.getErr());
      }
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
}
