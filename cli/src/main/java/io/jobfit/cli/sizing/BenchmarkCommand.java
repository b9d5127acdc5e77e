package io.jobfit.cli.sizing;

import io.jobfit.cli.InstallDir;
import io.jobfit.cli.output.Text;
import io.jobfit.cli.profiling.SampleOptions;
import io.jobfit.cli.profiling.Shell;
import io.jobfit.contract.ProfilerSettings;
import io.jobfit.contract.Stamps;
import io.jobfit.core.BadInputException;
import io.jobfit.core.text.Quantity;
import io.jobfit.mapreduce.tuning.HadoopSnippetFormat;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
    name = "benchmark",
    description = {
      "Run a training benchmark on the cluster that the hadoop command reaches.",
      "Run it once on each type of node, with the same options, and give nightly their history."
    },
    footerHeading = "%nExample:%n",
    footer = "  jobfit benchmark --node-type m5.xlarge")
public final class BenchmarkCommand implements Callable<Integer> {
  private enum Kind {
    CUSTOM,
    FIXED,
    APRIORI
  }

  @Mixin SampleOptions sampling;

  @Option(
      names = "--node-type",
      required = true,
      paramLabel = "TYPE",
      description = "What the catalogue calls this cluster's nodes.")
  String nodeType = "";

  @Option(
      names = "--kind",
      paramLabel = "custom|fixed|apriori",
      description = "Default: custom, or apriori with a COMMAND.")
  @Nullable Kind kind;

  @Option(
      names = "--maps",
      paramLabel = "N",
      description = "The maps of each job. Default: ${DEFAULT-VALUE}.")
  int maps = 16;

  @Option(
      names = "--scale",
      paramLabel = "X",
      description = "Each map's data, where 1 is about 10 MB. Default: ${DEFAULT-VALUE}.")
  double scale = 6;

  @Option(names = "--hadoop", paramLabel = "PROGRAM", description = "Default: ${DEFAULT-VALUE}.")
  String hadoop = "hadoop";

  @Option(names = "--dry-run", description = "Print the command, to run it elsewhere.")
  boolean dryRun;

  @Parameters(
      paramLabel = "COMMAND",
      description = "After --, a job of your own for Apriori. It is sampled as by jobfit sample.")
  List<String> driver = new ArrayList<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    CommandLine line = sampling.command.commandLine();
    if (maps < 1 || !(scale > 0) || nodeType.isBlank()) {
      throw new ParameterException(
          line, "--maps and --scale must be above 0, and --node-type a name");
    }
    if (!driver.isEmpty() && (dryRun || (kind != null && kind != Kind.APRIORI))) {
      throw new ParameterException(
          line, "A job of your own goes with --kind apriori, and has no dry run");
    }
    if (!driver.isEmpty()) {
      // Every type must read the same split.
      sampling.seed = Objects.requireNonNullElse(sampling.seed, 1L);
      sampling.take(
          driver,
          line.getErr(),
          Map.of(Stamps.BENCHMARK_NAME, Text.lower(Kind.APRIORI), Stamps.NODE_TYPE, nodeType));
    } else if (dryRun) {
      line.getOut()
          .println(
              command().stream()
                  .map(HadoopSnippetFormat::shellWord)
                  .collect(Collectors.joining(" ")));
      line.getOut().flush();
      return ExitCode.OK;
    } else {
      run(command(), line.getErr());
    }
    line.getErr()
        .println(
            "Done. Give nightly this cluster's history, and that of the same benchmark on another"
                + " type.");
    return ExitCode.OK;
  }

  private List<String> command() {
    Map<String, String> settings =
        new LinkedHashMap<>(ProfilerSettings.forYarn(sampling.archive.uri(), 1));
    settings.put(Stamps.NODE_TYPE, nodeType);
    settings.put("workload.data.files", Integer.toString(maps));
    settings.put("workload.data.scale", Quantity.plain(scale));
    List<String> command =
        new ArrayList<>(List.of(hadoop, "jar", InstallDir.workloadsJar().toString()));
    settings.forEach((key, value) -> command.add("-D" + key + "=" + value));
    command.addAll(
        List.of(
            "benchmark",
            Text.lower(kind == null ? Kind.CUSTOM : kind),
            sampling.scratch + "/benchmark-" + UUID.randomUUID()));
    return command;
  }

  private void run(List<String> command, PrintWriter log) throws IOException, InterruptedException {
    int exit = Shell.run(new ProcessBuilder(command), log);
    if (exit != 0) {
      throw new BadInputException(
          "The benchmark ended with code %d. Its messages are above.".formatted(exit));
    }
  }
}
