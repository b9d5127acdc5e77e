package io.jobfit.evaluation.benchmarks;

import io.jobfit.cli.InstalledEngines;
import io.jobfit.cli.batch.Progress;
import io.jobfit.cli.output.Json;
import io.jobfit.cli.output.Output;
import io.jobfit.cli.output.Rows;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.evaluation.benchmarks.BenchmarkComparison.Row;
import io.jobfit.ingest.files.HistoryFiles;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.store.SparkSessions;
import io.jobfit.training.RelativeTraining;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.spark.sql.SparkSession;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "compare-benchmarks",
    description =
        "Compare the training benchmarks by how well their models move a workload between node"
            + " types.",
    footerHeading = "%nExample:%n",
    footer = "  evaluation/run compare-benchmarks node-types/")
public final class CompareBenchmarksCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "The history of the benchmarks and of one workload, on each type.")
  List<String> paths = new ArrayList<>();

  @Mixin Output output;

  @Override
  public Integer call() throws IOException {
    List<Row> results =
        compare(
            MapReduceEngine.runsAmong(
                HistoryFiles.read(paths, ClusterSpec.DEFAULT_NAME, InstalledEngines.ALL).runs()));
    Rows errors =
        new Rows(
            "benchmark",
            "seconds",
            "predictions",
            "time_error",
            "history_error",
            "new_job_error",
            "cost_error",
            "coverage");
    Rows methods = new Rows("benchmark", "method", "validation_error", "wins");
    List<Json> errorsJson = new ArrayList<>();
    List<Json> methodsJson = new ArrayList<>();
    for (Row row : results) {
      errorsJson.add(
          errors.addAsJson(
              row.benchmark(),
              row.seconds(),
              row.predictions(),
              row.timeError(),
              row.historyError(),
              row.newJobError(),
              row.costError(),
              row.coverage()));
      row.validation()
          .forEach(
              (method, error) ->
                  methodsJson.add(
                      methods.addAsJson(
                          row.benchmark(), method, error, row.wins().getOrDefault(method, 0L))));
    }
    output.print(
        new Json().with("benchmarks", errorsJson).with("methods", methodsJson),
        errors,
        out -> {
          errors.printTable(out);
          out.println();
          methods.printTable(out);
        });
    return ExitCode.OK;
  }

  private List<Row> compare(List<Run> runs) throws IOException {
    Progress progress = new Progress(output.err());
    try (SparkSession spark = progress.during("Starting Spark", SparkSessions::start)) {
      BenchmarkComparison comparison =
          new BenchmarkComparison(runs, new RelativeTraining(spark)::train);
      List<Row> rows = new ArrayList<>(List.of(comparison.withoutModel()));
      for (String name : List.of("custom", "fixed", "apriori")) {
        progress
            .during("Training on " + name, () -> comparison.of(name, true))
            .ifPresent(rows::add);
      }
      progress
          .during("Training on less of apriori", () -> comparison.of("apriori", false))
          .ifPresent(rows::add);
      return rows;
    }
  }
}
