package io.jobfit.cli.batch;

import io.jobfit.matching.comparison.Accuracy;
import io.jobfit.store.SparkSessions;
import io.jobfit.training.Boosting;
import io.jobfit.training.Preset;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/** Trains boosted trees for the comparison of matchers, which needs Spark and no store. */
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
}
