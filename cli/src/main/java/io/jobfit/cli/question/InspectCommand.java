package io.jobfit.cli.question;

import io.jobfit.cli.InstalledEngines;
import io.jobfit.cli.output.Json;
import io.jobfit.cli.output.Output;
import io.jobfit.cli.output.Rows;
import io.jobfit.cli.output.Text;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.files.Problem;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunSummary;
import io.jobfit.ingest.files.HistoryFiles;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.spark.run.SparkRun;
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
    List<JobRun> runs = result.runs();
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

  private static RunSummary summary(JobRun run) {
    return InstalledEngines.ALL.summarize(run, "");
  }

  private static Json json(JobRun run) {
    RunSummary summary = summary(run);
    return new Json()
        .with("job_id", run.jobId())
        .with("execution_engine", run.executionEngine())
        .with("family", run.family())
        .with("script", summary.script())
        .with("name", run.name())
        .with("user", run.user())
        .with("queue", run.queue())
        .with("status", run.status())
        .with("failure", run.failure().summarized())
        .with("status_inferred", run instanceof SparkRun spark && spark.statusInferred())
        .with("maps", summary.counts().get("maps"))
        .with("reduces", summary.counts().get("reduces"))
        .with("tasks", summary.counts().get("tasks"))
        .with("gb_seconds", summary.gbSeconds())
        .with("submit_ms", run.submitMs())
        .with("launch_ms", run.launchMs())
        .with("finish_ms", run.finishMs())
        .with("seconds", run.seconds())
        .with("has_conf", run.hasConf())
        .with("counters", run instanceof Run job ? job.counters().total() : summary.counts());
  }

  private static Json json(Problem problem) {
    return new Json().with("path", problem.path()).with("reason", problem.reason());
  }

  /** A CSV has the same columns whatever the jobs count. JSON has every counter. */
  private static Rows csv(List<JobRun> runs) {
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
            "cpu_milliseconds",
            "execution_engine",
            "tasks");
    for (JobRun run : runs) {
      RunSummary summary = summary(run);
      Map<String, Long> counts = summary.counts();
      rows.add(
          run.jobId(),
          run.family(),
          run.name(),
          run.status(),
          counts.get("maps"),
          counts.get("reduces"),
          run.launchMs(),
          run.finishMs(),
          counts.get("map_input_records"),
          counts.get("reduce_shuffle_bytes"),
          counts.get("cpu_milliseconds"),
          run.executionEngine(),
          summary.counts().get("tasks"));
    }
    return rows;
  }

  private static void describe(HistoryFiles.Result result, PrintWriter out) {
    if (result.runs().isEmpty()) {
      return;
    }
    Rows rows =
        new Rows(
            "job", "family", "status", "maps", "reduces", "tasks", "launched", "seconds", "conf");
    for (JobRun run : result.runs()) {
      RunSummary summary = summary(run);
      Long launch = run.launchMs();
      rows.add(
          run.jobId(),
          run.family(),
          run.status(),
          summary.counts().get("maps"),
          summary.counts().get("reduces"),
          summary.counts().get("tasks"),
          launch == null ? null : Instant.ofEpochMilli(launch).truncatedTo(ChronoUnit.SECONDS),
          run.seconds(),
          run.hasConf() ? "yes" : "no");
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
