package io.jobfit.cli.question;

import io.jobfit.cli.InstalledEngines;
import io.jobfit.cli.output.Json;
import io.jobfit.cli.output.Output;
import io.jobfit.cli.output.Rows;
import io.jobfit.cli.output.Text;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.files.Problem;
import io.jobfit.core.run.JobRun;
import io.jobfit.ingest.files.HistoryFiles;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.run.Run;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "inspect",
    description = "Show the runs in history files, and the files that cannot be used.",
    footerHeading = "%nExample:%n",
    footer = "  jobfit inspect test-resources/history --format json")
public final class InspectCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "PATH",
      arity = "1..*",
      description = "A history file, or a folder to search recursively; local or a Hadoop URI.")
  List<String> paths = List.of();

  @Option(names = "--strict", description = "Fail if any file is a problem.")
  boolean strict;

  @Mixin Output output;

  @Override
  public Integer call() {
    HistoryFiles.Result result =
        HistoryFiles.inspect(paths, ClusterSpec.DEFAULT_NAME, InstalledEngines.ALL);
    List<Run> runs = MapReduceEngine.runsAmong(result.runs());
    Json json =
        new Json()
            .with("runs", runs.stream().map(InspectCommand::json).toList())
            .with("problems", result.problems().stream().map(InspectCommand::json).toList())
            .with("skipped", result.skipped().stream().map(InspectCommand::json).toList());
    output.print(json, csv(runs), out -> describe(result, out));
    for (Problem problem : result.problems()) {
      output.err().println(Text.plain(problem.path() + ": " + problem.reason()));
    }
    if (runs.isEmpty()) {
      return fail("No job history could be read in " + String.join(", ", paths) + ".");
    }
    return strict && !result.problems().isEmpty()
        ? fail(Text.count(result.problems().size(), "problem", "problems") + " with --strict.")
        : ExitCode.OK;
  }

  private int fail(String message) {
    output.err().println("jobfit: " + Text.plain(message));
    return ExitCode.SOFTWARE;
  }

  private static Json json(Run run) {
    return new Json()
        .with("job_id", run.jobId())
        .with("family", run.family())
        .with("script", run.lineage().script())
        .with("name", run.name())
        .with("user", run.user())
        .with("queue", run.queue())
        .with("status", run.status())
        .with("failure", run.failure().summarized())
        .with("maps", run.maps())
        .with("reduces", run.reduces())
        .with("submit_ms", run.submitMs())
        .with("launch_ms", run.launchMs())
        .with("finish_ms", run.finishMs())
        .with("seconds", run.seconds())
        .with("has_conf", run.conf() != null)
        .with("counters", run.counters().total());
  }

  private static Json json(Problem problem) {
    return new Json().with("path", problem.path()).with("reason", problem.reason());
  }

  /** A CSV has the same columns whatever the jobs count. JSON has every counter. */
  private static Rows csv(List<Run> runs) {
    Rows rows =
        new Rows(
            "job_id",
            "family",
            "name",
            "status",
            "maps",
            "reduces",
            "launch_ms",
            "finish_ms",
            "map_input_records",
            "reduce_shuffle_bytes",
            "cpu_milliseconds");
    for (Run run : runs) {
      Map<String, Long> counters = run.counters().total();
      rows.add(
          run.jobId(),
          run.family(),
          run.name(),
          run.status(),
          run.maps(),
          run.reduces(),
          run.launchMs(),
          run.finishMs(),
          counters.get("MAP_INPUT_RECORDS"),
          counters.get("REDUCE_SHUFFLE_BYTES"),
          counters.get("CPU_MILLISECONDS"));
    }
    return rows;
  }

  private static void describe(HistoryFiles.Result result, PrintWriter out) {
    if (result.runs().isEmpty()) {
      return;
    }
    Rows rows =
        new Rows("job", "family", "status", "maps", "reduces", "launched", "seconds", "conf");
    for (Run run : MapReduceEngine.runsAmong(result.runs())) {
      Long launch = run.launchMs();
      rows.add(
          run.jobId(),
          run.family(),
          run.status(),
          run.maps(),
          run.reduces(),
          launch == null ? null : Instant.ofEpochMilli(launch).truncatedTo(ChronoUnit.SECONDS),
          run.seconds(),
          run.conf() == null ? "no" : "yes");
    }
    rows.printTable(out);
    out.printf(
        "%n%s in %s; %s, %s skipped.%n",
        Text.count(result.runs().size(), "run", "runs"),
        Text.count(
            result.runs().stream().map(JobRun::family).distinct().count(), "family", "families"),
        Text.count(result.problems().size(), "problem", "problems"),
        Text.count(result.skipped().size(), "other file", "other files"));
  }
}
