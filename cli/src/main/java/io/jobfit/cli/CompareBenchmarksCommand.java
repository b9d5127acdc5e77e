package io.jobfit.cli;

import io.jobfit.cli.batch.Trees;
import io.jobfit.cli.output.Json;
import io.jobfit.cli.output.Output;
import io.jobfit.cli.output.Rows;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.ingest.files.HistoryFiles;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.training.BenchmarkComparison.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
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
    footer = "  jobfit compare-benchmarks node-types/")
final class CompareBenchmarksCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "The history of the benchmarks and of one workload, on each type.")
  List<String> paths = new ArrayList<>();

  @Mixin Output output;

  @Override
  public Integer call() throws IOException {
    List<Row> results =
        Trees.compareBenchmarks(
            MapReduceEngine.runsAmong(
                HistoryFiles.read(paths, ClusterSpec.DEFAULT_NAME, InstalledEngines.ALL).runs()),
            output.err());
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
}
