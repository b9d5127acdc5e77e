package io.jobfit.spark.advice;

import static io.jobfit.spark.settings.SparkSetting.ADVISORY_PARTITION_SIZE;
import static io.jobfit.spark.settings.SparkSetting.FILE_SPLIT_SIZE;
import static io.jobfit.spark.settings.SparkSetting.SHUFFLE_PARTITIONS;

import io.jobfit.core.search.SearchDimension;
import io.jobfit.dag.engine.Overrides;
import io.jobfit.dag.engine.SearchValues;
import io.jobfit.dag.run.Stage;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.run.SparkSubmission;
import io.jobfit.spark.run.Trait;
import io.jobfit.spark.settings.SparkSetting;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/** The numbers and sizes of partitions that are tried. */
record PartitionChoices(SparkRun baseline, SettingWriter writer) {
  private static final int MOST_PARTITIONS = 20_000;

  private static final double MB = 1 << 20;

  static final double USUAL_SPLIT_BYTES = 128 * MB;

  List<SearchDimension<Overrides>> dimensions(SparkSubmission now) {
    if (baseline.has(Trait.SETTINGS_VARY)) {
      return List.of();
    }
    Set<Stage.Partitioning> kinds =
        baseline.dag().stages().stream().map(Stage::partitioning).collect(Collectors.toSet());
    boolean merges = kinds.contains(Stage.Partitioning.ADAPTIVE);
    List<SearchDimension<Overrides>> all = new ArrayList<>();
    if (merges || kinds.contains(Stage.Partitioning.SHUFFLE_SETTING)) {
      int count = (int) now.settings().get(SHUFFLE_PARTITIONS);
      // AQE merges what is too small, so it is only ever given more.
      all.add(
          SearchValues.dimension(
              SearchValues.counts(merges ? count : 2, count, Math.max(count, MOST_PARTITIONS)),
              count,
              (other, soFar) -> writer.set(soFar, now, SHUFFLE_PARTITIONS, other),
              SearchDimension.Role.PLAIN));
    }
    if (merges) {
      all.add(sizes(now, ADVISORY_PARTITION_SIZE, 64 * MB));
    }
    if (now.scansFileSource()) {
      all.add(sizes(now, FILE_SPLIT_SIZE, USUAL_SPLIT_BYTES));
    }
    return all;
  }

  /** A size that is too small goes at least to Spark's default. */
  private SearchDimension<Overrides> sizes(
      SparkSubmission now, SparkSetting setting, double byDefault) {
    double present = now.settings().get(setting);
    List<Double> sizes =
        DoubleStream.concat(
                DoubleStream.of(present),
                DoubleStream.of(0.125, 0.25, 0.5, 1, 2)
                    .map(share -> share * byDefault)
                    .filter(size -> size < present || size >= byDefault))
            .distinct()
            .sorted()
            .boxed()
            .toList();
    return SearchValues.dimension(
        sizes,
        present,
        (size, soFar) -> writer.set(soFar, now, setting, size),
        SearchDimension.Role.PLAIN);
  }
}
