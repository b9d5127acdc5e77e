package io.jobfit.cli.batch;

import io.jobfit.mapreduce.run.Run;
import io.jobfit.matching.comparison.Accuracy;
import io.jobfit.store.SparkSessions;
import io.jobfit.training.BenchmarkComparison;
import io.jobfit.training.Boosting;
import io.jobfit.training.Preset;
import io.jobfit.training.RelativeTraining;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/**
 * Trains trees for the comparisons of matchers and of benchmarks, which need Spark and no store.
 */
public final class Trees {
  private Trees() {}

  public static List<Accuracy.Row> compare(Accuracy accuracy, List<Preset> presets, PrintWriter err)
      throws IOException {
    Progress progress = new Progress(err);
    List<Accuracy.Row> rows = new ArrayList<>();
    try (SparkSession spark = progress.during("Starting Spark", SparkSessions::start)) {
      Boosting boosting = new Boosting(spark);
      for (Preset preset : presets) {
        rows.addAll(
            progress.during(
                "Training " + preset.name(),
                () ->
                    accuracy.ofTrees(preset.name(), examples -> boosting.train(examples, preset))));
      }
    }
    return rows;
  }

  public static List<BenchmarkComparison.Row> compareBenchmarks(List<Run> runs, PrintWriter err)
      throws IOException {
    Progress progress = new Progress(err);
    try (SparkSession spark = progress.during("Starting Spark", SparkSessions::start)) {
      BenchmarkComparison comparison =
          new BenchmarkComparison(runs, new RelativeTraining(spark)::train);
      List<BenchmarkComparison.Row> rows = new ArrayList<>(List.of(comparison.withoutModel()));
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
