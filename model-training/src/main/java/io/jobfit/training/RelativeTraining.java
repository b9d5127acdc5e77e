package io.jobfit.training;

import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.run.RunSummary;
import io.jobfit.mapreduce.learn.RelativeModel;
import io.jobfit.mapreduce.learn.TrainedModel;
import io.jobfit.mapreduce.relative.BenchmarkRun;
import io.jobfit.mapreduce.relative.ModelSelector;
import io.jobfit.mapreduce.relative.TaskPairs;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.profilestore.ProfileStore;
import io.jobfit.store.RunAccess;
import io.jobfit.store.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;

/** Trains a relative model for each two node types that have run the same benchmark jobs. */
public record RelativeTraining(SparkSession spark) {
  /** The best of a plain ratio, a line, M5 and boosted trees. */
  public RelativeModel train(TaskPairs pairs) {
    return new ModelSelector(pairs)
        .with("m5", new M5(spark)::train)
        .with("gbrt", examples -> new Boosting(spark).train(examples, Preset.QUICK))
        .best();
  }

  /**
   * Adds a version wherever new pairs have arrived. It always takes over: it has the old pairs too,
   * unless a benchmark was run again, and then the nodes are no longer as the old version saw them.
   */
  List<TrainedModel> update(Store store) throws IOException {
    ProfileStore profiles = new ProfileStore(spark, store);
    List<BenchmarkRun> runs =
        store
            .runs(spark)
            .flatMap(
                profiles.runs().filter(summary -> summary.purpose() != RunPurpose.PRODUCTION),
                RelativeTraining::benchmarkRun)
            .keyBy(run -> new Tuple2<>(run.nodeType(), run.job()))
            .reduceByKey(BenchmarkRun::orLater, 1)
            .values()
            .collect();
    Versions versions = new Versions(profiles.models(), RelativeModel.KIND);
    List<TrainedModel> added = new ArrayList<>();
    for (TaskPairs pairs : TaskPairs.among(runs)) {
      if (!versions.tried(pairs.name(), pairs.basis())) {
        RelativeModel model = train(pairs);
        added.add(
            versions.save(
                pairs.name(),
                pairs.basis(),
                pairs.all().size(),
                model,
                Collections.min(model.errors().values()),
                true));
      }
    }
    return added;
  }

  private static List<BenchmarkRun> benchmarkRun(RunSummary summary, RunAccess access)
      throws IOException {
    return access
        .find(summary.key())
        .flatMap(stored -> BenchmarkRun.of((Run) stored.run()))
        .stream()
        .toList();
  }
}
