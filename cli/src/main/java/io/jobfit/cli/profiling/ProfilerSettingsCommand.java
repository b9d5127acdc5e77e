package io.jobfit.cli.profiling;

import io.jobfit.cli.InstallDir;
import io.jobfit.cli.output.ErrorMessages;
import io.jobfit.cli.output.Json;
import io.jobfit.contract.ProfilerSettings;
import io.jobfit.mapreduce.tuning.HadoopSnippetFormat;
import java.io.PrintWriter;
import java.net.URI;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "profiler-settings",
    description =
        "Print the settings that have a job's tasks profiled, with no change to its code.",
    footerHeading = "%nExample:%n",
    footer = {
      "  jobfit profiler-settings --fraction 0.1 --format xml > profiler.xml",
      "  hadoop jar my.jar org.example.Sessionize -conf profiler.xml in out"
    })
public final class ProfilerSettingsCommand implements Runnable {
  enum Format {
    FLAGS,
    XML,
    HIVE,
    PIG,
    JSON
  }

  @Spec CommandSpec command;
  @Mixin ArchiveOption archive;

  @Option(
      names = "--fraction",
      paramLabel = "F",
      description = "The share of tasks to profile, evenly spaced. Default: 1.")
  double fraction = 1;

  @Option(
      names = "--hadoop",
      paramLabel = "1|2",
      description = "Hadoop's major version; 2 stands for 3 as well. Default: 2.")
  int hadoop = 2;

  @Option(
      names = "--format",
      paramLabel = "flags|xml|hive|pig|json",
      description = "Options for a shell, a configuration file, or SET lines. Default: flags.")
  Format format = Format.FLAGS;

  @Override
  public void run() {
    URI zip = archive.uri();
    print(settings(zip), command.commandLine().getOut());
    command
        .commandLine()
        .getErr()
        .println(
            "file".equals(zip.getScheme())
                ? "The profiler's archive is %s. Hadoop uploads it from there with each job."
                    .formatted(zip.getPath())
                : "Put the profiler's archive in place once: hadoop fs -put %s %s"
                    .formatted(
                        HadoopSnippetFormat.shellWord(InstallDir.profilerArchive().toString()),
                        HadoopSnippetFormat.shellWord(zip.toString())));
  }

  private Map<String, String> settings(URI zip) {
    try {
      return switch (hadoop) {
        case 1 -> ProfilerSettings.forHadoop1(zip, fraction);
        case 2, 3 -> ProfilerSettings.forYarn(zip, fraction);
        default -> throw new IllegalArgumentException("--hadoop is 1 or 2, and not " + hadoop);
      };
    } catch (IllegalArgumentException e) {
      throw new ParameterException(command.commandLine(), ErrorMessages.oneLine(e), e);
    }
  }

  private void print(Map<String, String> settings, PrintWriter out) {
    switch (format) {
      case FLAGS -> out.print(HadoopSnippetFormat.FLAGS.of(settings));
      case XML -> out.print(HadoopSnippetFormat.XML.of(settings));
      case HIVE -> out.print(HadoopSnippetFormat.HIVE.of(settings));
      case PIG -> out.print(HadoopSnippetFormat.PIG.of(settings));
      case JSON -> Json.print(new Json().with("settings", settings), out);
    }
    out.flush();
  }
}
