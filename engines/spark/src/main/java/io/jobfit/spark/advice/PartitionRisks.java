package io.jobfit.spark.advice;

import static io.jobfit.spark.settings.SparkSetting.ADAPTIVE;
import static io.jobfit.spark.settings.SparkSetting.ADVISORY_PARTITION_SIZE;
import static io.jobfit.spark.settings.SparkSetting.DEFAULT_PARALLELISM;
import static io.jobfit.spark.settings.SparkSetting.EXECUTORS;
import static io.jobfit.spark.settings.SparkSetting.EXECUTOR_CORES;
import static io.jobfit.spark.settings.SparkSetting.FILE_SPLIT_SIZE;
import static io.jobfit.spark.settings.SparkSetting.SHUFFLE_PARTITIONS;
import static io.jobfit.spark.settings.SparkSetting.TASK_CPUS;
import static io.jobfit.spark.settings.SparkSetting.TOTAL_CORES;

import io.jobfit.dag.run.Stage;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.run.SparkSubmission;
import io.jobfit.spark.run.Trait;
import io.jobfit.spark.settings.SparkSetting;
import io.jobfit.spark.settings.SparkSettings;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * When other settings would partition an application differently, and when that could change its
 * result.
 */
final class PartitionRisks {
  private static final List<Trait> SENSITIVE =
      List.of(Trait.HIDDEN_CODE, Trait.RANDOM, Trait.PARTITION_IDS, Trait.ORDER_SENSITIVE);

  private final SparkRun baseline;
  private final SparkSubmission ran;
  private final Set<Trait> traits;
  private final Set<Stage.Partitioning> writers;
  private final boolean followsCores;
  private final boolean varies;

  PartitionRisks(SparkRun baseline, List<SparkRun> family) {
    this.baseline = baseline;
    this.ran = baseline.submission();
    this.traits = family.stream().flatMap(run -> run.traits().stream()).collect(Collectors.toSet());
    List<Stage> stages = baseline.dag().stages();
    boolean counted = stages.stream().anyMatch(stage -> stage.succeeded().outputBytes() > 0);
    this.writers =
        stages.stream()
            .filter(
                stage ->
                    counted
                        ? stage.succeeded().outputBytes() > 0
                        : traits.contains(Trait.WRITES_FILES))
            .filter(
                stage -> stage.partitioning() != Stage.Partitioning.FIXED || stage.partitions() > 1)
            .map(Stage::partitioning)
            .collect(Collectors.toSet());
    this.varies = ran.forModel().allocation().isDynamic();
    this.followsCores = stages.stream().anyMatch(this::followsCores);
  }

  /** A program may take its own count from the default parallelism. */
  private boolean followsCores(Stage stage) {
    return switch (stage.partitioning()) {
      case DEFAULT_PARALLELISM, ADAPTIVE -> true;
      case SHUFFLE_SETTING -> ran.settings().isOn(ADAPTIVE);
      case FILE_SPLITS -> baseline.has(Trait.FILE_SOURCE_SCAN);
      case INPUT_SIZE, FIXED -> stage.partitions() % parallelism(ran) == 0;
    };
  }

  /** Spark's default is the number of cores, and at least two on a cluster. */
  static int parallelism(SparkSubmission run) {
    return run.settings().isSet(DEFAULT_PARALLELISM)
        ? (int) Math.max(1, run.settings().get(DEFAULT_PARALLELISM))
        : Math.max(run.isLocal() ? 1 : 2, run.forModel().allocation().initial() * run.cores());
  }

  /**
   * Under dynamic allocation the parallelism already differs from run to run. Of new cores and a
   * new count, the code may override one.
   */
  private boolean movesWithCores(SparkSubmission after) {
    boolean mayHalfApply =
        after.cores() != ran.cores()
            && Stream.of(EXECUTORS, EXECUTOR_CORES, TOTAL_CORES)
                .anyMatch(
                    setting -> ran.settings().source(setting) == SparkSettings.Source.UNKNOWN);
    boolean mayVary =
        !after.settings().isSet(DEFAULT_PARALLELISM)
            && (mayHalfApply || after.forModel().allocation().isDynamic());
    return followsCores && !varies && (mayVary || parallelism(after) != parallelism(ran));
  }

  /**
   * Whether setting the default parallelism to what it was would keep partitions that the cores
   * would change.
   */
  boolean canHold(SparkSubmission after) {
    return movesWithCores(after)
        && !after.settings().isSet(DEFAULT_PARALLELISM)
        && !traits.contains(Trait.RDD_SHUFFLE)
        && ran.settings().get(TASK_CPUS) == 1;
  }

  int parallelismBefore() {
    return parallelism(ran);
  }

  Set<SparkRisk> of(SparkSubmission after) {
    boolean cores = movesWithCores(after);
    boolean shuffle = changes(after, SHUFFLE_PARTITIONS) || changes(after, ADVISORY_PARTITION_SIZE);
    boolean splits = changes(after, FILE_SPLIT_SIZE);
    Set<SparkRisk> risks = EnumSet.noneOf(SparkRisk.class);
    if ((cores || shuffle || splits) && SENSITIVE.stream().anyMatch(traits::contains)) {
      risks.add(SparkRisk.PARTITIONING_CHANGE);
    }
    for (Stage.Partitioning writer : writers) {
      boolean moves =
          switch (writer) {
            case FILE_SPLITS -> cores || splits;
            case DEFAULT_PARALLELISM -> cores;
            case SHUFFLE_SETTING -> shuffle || (ran.settings().isOn(ADAPTIVE) && (cores || splits));
            case ADAPTIVE, INPUT_SIZE, FIXED -> cores || shuffle || splits;
          };
      if (moves) {
        risks.add(SparkRisk.OUTPUT_FILE_COUNT_CHANGE);
      }
    }
    return risks;
  }

  private boolean changes(SparkSubmission after, SparkSetting setting) {
    return after.settings().get(setting) != ran.settings().get(setting);
  }
}
