package io.jobfit.spark.advice;

import static io.jobfit.core.text.Quantity.bytes;
import static io.jobfit.core.text.Quantity.count;
import static io.jobfit.core.text.Quantity.percent;
import static io.jobfit.spark.settings.SparkSetting.ADVISORY_PARTITION_SIZE;
import static io.jobfit.spark.settings.SparkSetting.DEFAULT_PARALLELISM;
import static io.jobfit.spark.settings.SparkSetting.DRIVER_MEMORY;
import static io.jobfit.spark.settings.SparkSetting.DRIVER_OVERHEAD;
import static io.jobfit.spark.settings.SparkSetting.EXECUTORS;
import static io.jobfit.spark.settings.SparkSetting.EXECUTOR_CORES;
import static io.jobfit.spark.settings.SparkSetting.EXECUTOR_MEMORY;
import static io.jobfit.spark.settings.SparkSetting.EXECUTOR_OVERHEAD;
import static io.jobfit.spark.settings.SparkSetting.FILE_SPLIT_SIZE;
import static io.jobfit.spark.settings.SparkSetting.INITIAL_EXECUTORS;
import static io.jobfit.spark.settings.SparkSetting.MAX_EXECUTORS;
import static io.jobfit.spark.settings.SparkSetting.MIN_EXECUTORS;
import static io.jobfit.spark.settings.SparkSetting.SHUFFLE_PARTITIONS;
import static io.jobfit.spark.settings.SparkSetting.TOTAL_CORES;

import io.jobfit.core.text.Quantity;
import io.jobfit.dag.engine.DagJob;
import io.jobfit.dag.model.StageForecast;
import io.jobfit.dag.model.TaskTime;
import io.jobfit.dag.run.Stage;
import io.jobfit.spark.run.SparkSubmission;
import io.jobfit.spark.settings.SparkSetting;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Says what was seen, what will change, and the figure to expect. */
record SparkReasons(DagJob job, DagJob.Variant changed, MemoryNeeds memory) {
  private static final double MB = 1 << 20;

  String of(SparkSetting setting) {
    SparkSubmission before = (SparkSubmission) job.start().submission();
    SparkSubmission after = (SparkSubmission) changed.submission();
    double was = before.settings().get(setting);
    double will = after.settings().get(setting);
    return switch (setting) {
      case EXECUTORS, TOTAL_CORES, MIN_EXECUTORS, INITIAL_EXECUTORS, MAX_EXECUTORS ->
          "Its %s busy %s of the time. With %s in %s, that would be %s."
              .formatted(
                  count(slots(job.start()), "slot") + (slots(job.start()) == 1 ? " is" : " are"),
                  busy(job.start()),
                  count(slots(changed), "slot"),
                  count(changed.forecast().peakExecutors(), "executor"),
                  busy(changed));
      case EXECUTOR_CORES ->
          "Each slot takes %s with its executor's overhead. In executors of %s it would take %s."
              .formatted(
                  bytes(MB * before.containerMb() / before.slots()),
                  count(after.cores(), "core"),
                  bytes(MB * after.containerMb() / after.slots()));
      case EXECUTOR_MEMORY -> heap(before, after);
      case EXECUTOR_OVERHEAD, DRIVER_OVERHEAD ->
          will < was
              ? "Its processes were seen to use little beside the heap. %s leaves headroom over that."
                  .formatted(bytes(MB * will))
              : will > was
                  ? "More tasks share an executor, and each keeps the overhead that it has."
                  : "This keeps the overhead, which would otherwise fall with the heap. The log"
                      + " does not show how much of it is used.";
      case DRIVER_MEMORY ->
          "The driver was seen to use %s of its heap of %s. %s is at least twice that."
              .formatted(bytes(MB * memory.peakDriverHeap()), bytes(MB * was), bytes(MB * will));
      case DEFAULT_PARALLELISM ->
          "This keeps the partitions that it has, which would otherwise follow its cores and could"
              + " change its output.";
      case SHUFFLE_PARTITIONS, ADVISORY_PARTITION_SIZE, FILE_SPLIT_SIZE ->
          partitions(setting == FILE_SPLIT_SIZE);
      default -> "The best of the values that the query lists.";
    };
  }

  private String heap(SparkSubmission before, SparkSubmission after) {
    if (after.heapMb() / after.slots() < before.heapMb() / before.slots()) {
      return "No executor was seen to use more than %s of its heap of %s, garbage included. %s leaves headroom over that, for %s at once."
          .formatted(
              bytes(MB * memory.peakHeap()),
              bytes(MB * before.heapMb()),
              bytes(MB * after.heapMb()),
              count(after.slots(), "task"));
    }
    if (after.heapMb() / after.slots() == before.heapMb() / before.slots()) {
      return "Each task keeps the heap that it has.";
    }
    return job.start().forecast().spillBytes() > 0
        ? spills().strip()
        : "A larger heap saves garbage collection and misses of the cache: its tasks would take %s in all instead of %s."
            .formatted(
                Quantity.seconds(changed.forecast().taskSeconds(TaskTime::totalMs)),
                Quantity.seconds(job.start().forecast().taskSeconds(TaskTime::totalMs)));
  }

  /** Of the stage whose time changes most. */
  private String partitions(boolean scans) {
    List<StageForecast> before = job.start().forecast().stages();
    List<StageForecast> after = changed.forecast().stages();
    int i =
        IntStream.range(0, before.size())
            .boxed()
            .max(
                Comparator.comparing(
                        (Integer at) ->
                            (before.get(at).stage().partitioning()
                                        == Stage.Partitioning.FILE_SPLITS)
                                    == scans
                                && before.get(at).tasks() != after.get(at).tasks())
                    .thenComparingDouble(at -> seconds(before.get(at)) - seconds(after.get(at))))
            .orElseThrow();
    return "Stage %d has %s of %s, and takes %s. It would have %s of %s, and take %s.%s"
        .formatted(
            before.get(i).stage().id(),
            count(before.get(i).tasks(), "task"),
            bytes(MemoryNeeds.taskBytes(job, job.start(), i)),
            Quantity.seconds(seconds(before.get(i))),
            count(after.get(i).tasks(), "task"),
            bytes(MemoryNeeds.taskBytes(job, changed, i)),
            Quantity.seconds(seconds(after.get(i))),
            spills());
  }

  private String spills() {
    double before = job.start().forecast().spillBytes();
    return before == 0
        ? ""
        : " Its tasks spill %s from memory, and would spill %s."
            .formatted(bytes(before), bytes(changed.forecast().spillBytes()));
  }

  private static double seconds(StageForecast stage) {
    return stage.endSeconds() - stage.startSeconds();
  }

  private static long slots(DagJob.Variant run) {
    return (long) run.forecast().peakExecutors() * run.settings().executor().slots();
  }

  private static String busy(DagJob.Variant run) {
    return percent(
        Math.min(
            1,
            run.forecast().taskSeconds(TaskTime::totalMs)
                / (run.forecast().executorSeconds() * run.settings().executor().slots())));
  }
}
