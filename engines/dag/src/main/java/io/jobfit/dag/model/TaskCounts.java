package io.jobfit.dag.model;

import io.jobfit.dag.run.ScannedFiles;
import io.jobfit.dag.run.Stage.Partitioning;
import org.jspecify.annotations.Nullable;

/**
 * How many tasks a stage has. The engine's rule is applied to the baseline and to the question, and
 * the real count is scaled by the ratio, since the log does not show the files or the map outputs.
 */
final class TaskCounts {
  private static final double LEAST_MERGED_BYTES = 1 << 20;
  private static final double LEAST_SPLIT_BYTES = 4 << 20;
  private static final int MOST_TASKS = 100_000_000;

  /** Up to so many small files are taken to grow with the input. More are taken to multiply. */
  private static final int FEW_FILES = 16;

  /** A task that read this share of a split's size had a full one. */
  private static final double FULL_SHARE = 0.9;

  private final Partitioning partitioning;
  private final int count;
  private final double bytes;

  private final double largestBytes;
  private final PartitionSettings before;
  private final int parallelismBefore;
  private final double ruleBefore;
  private final @Nullable ScannedFiles files;

  TaskCounts(StageObservation seen, PartitionSettings before, int slots) {
    this.partitioning = seen.stage().partitioning();
    this.count = seen.count();
    this.bytes = seen.bytes();

    this.largestBytes =
        seen.tasks().stream().mapToDouble(StageObservation.Sample::size).max().orElse(0)
            * bytes
            / count;
    this.files = seen.stage().scannedFiles();
    this.before = before;
    this.parallelismBefore = parallelism(before, slots);
    this.ruleBefore = rule(before, parallelismBefore, 1);
  }

  /** Whether rows go to tasks by their key, so that more tasks do not split a heavy key. */
  boolean isByKey() {
    return partitioning == Partitioning.SHUFFLE_SETTING
        || partitioning == Partitioning.ADAPTIVE
        || partitioning == Partitioning.INPUT_SIZE;
  }

  /** With so many slots in all, and the stage's data grown by a factor. */
  int under(PartitionSettings settings, int slots, double volume) {
    double tasks = count * rule(settings, parallelism(settings, slots), volume) / ruleBefore;
    if (partitioning == Partitioning.ADAPTIVE && count <= before.shufflePartitions()) {
      tasks =
          settings.advisoryBytes() == null && before.advisoryBytes() != null
              ? settings.shufflePartitions()
              : Math.min(tasks, settings.shufflePartitions());
    }
    return (int) Math.max(1, Math.min(MOST_TASKS, Math.round(tasks)));
  }

  /**
   * A file that outgrows a split is cut into full ones and a rest. This is a full one, as a
   * multiple of the stage's mean task; or 0 if no file outgrows a split that did not before.
   */
  double newFullSplit(PartitionSettings settings, double volume, int tasks) {
    boolean outgrown =
        partitioning == Partitioning.FILE_SPLITS
            && !settings.splitsFollowSlots()
            && count <= FEW_FILES
            && !hadFullSplits()
            && largestBytes * volume > settings.splitBytes();
    return outgrown ? settings.splitBytes() * tasks / (bytes * volume) : 0;
  }

  private boolean hadFullSplits() {
    return largestBytes > FULL_SHARE * before.splitBytes();
  }

  private static int parallelism(PartitionSettings settings, int slots) {
    Integer set = settings.defaultParallelism();
    return set == null ? slots : set;
  }

  private double rule(PartitionSettings settings, int parallelism, double volume) {
    TaskSizes sizes = settings.sizes();
    TaskSizes sizesBefore = before.sizes();
    if (sizes != null && sizesBefore != null && partitioning != Partitioning.FIXED) {
      return isByKey()
          ? (partitioning == Partitioning.INPUT_SIZE ? sizesBefore : sizes)
              .reducers(sizesBefore, count, bytes, volume)
          : sizes.groups(
              sizesBefore,
              count,
              Math.max(1, files == null ? bytes : (double) files.bytes()),
              parallelismBefore,
              volume);
    }
    return switch (partitioning) {
      case FIXED -> 1;
      case INPUT_SIZE -> volume;
      case DEFAULT_PARALLELISM -> parallelism;
      case SHUFFLE_SETTING ->
          // Partitions that were small enough to merge, and were not, never are.
          before.advisoryBytes() != null && merged(before, parallelismBefore, 1) < count / 2.0
              ? settings.shufflePartitions()
              : merged(settings, parallelism, volume);
      case ADAPTIVE -> merged(settings, parallelism, volume);
      case FILE_SPLITS ->
          settings.splitsFollowSlots()
              ? packedSplits(settings, parallelism, volume)
              : splitsOfEachFile(settings, volume);
    };
  }

  private double merged(PartitionSettings settings, int parallelism, double volume) {
    Double advisory = settings.advisoryBytes();
    if (advisory == null) {
      return settings.shufflePartitions();
    }
    double total = bytes * volume;
    double size = settings.parallelismFirst() ? Math.min(advisory, total / parallelism) : advisory;
    return Math.min(settings.shufflePartitions(), parts(total, Math.max(LEAST_MERGED_BYTES, size)));
  }

  private double packedSplits(PartitionSettings settings, int parallelism, double volume) {
    if (files != null && files.count() > 0) {
      return packedSplits(files, settings.splitBytes(), parallelism, volume);
    }
    // More splits than slots were full ones, though of columns and of padding that no task read.
    boolean full = count > 1.5 * parallelismBefore;
    double total =
        volume
            * (full
                ? count * before.splitBytes()
                : Math.max(bytes, (count - 0.5) * LEAST_SPLIT_BYTES * Math.min(1, count - 1)));
    return parts(
        total, Math.min(settings.splitBytes(), Math.max(LEAST_SPLIT_BYTES, total / parallelism)));
  }

  /** Opening a file counts as reading {@link #LEAST_SPLIT_BYTES} of it. */
  private static double packedSplits(
      ScannedFiles files, double limit, int parallelism, double volume) {
    boolean few = files.count() <= FEW_FILES;
    double each = files.meanBytes() * (few ? volume : 1);
    double all = (double) files.count() * (few ? 1 : volume);
    double split =
        Math.min(
            limit, Math.max(LEAST_SPLIT_BYTES, all * (each + LEAST_SPLIT_BYTES) / parallelism));
    return each > split
        ? parts(all * (each + Math.min(split, LEAST_SPLIT_BYTES) / 2), split)
        : parts(all, 1 + Math.floor((split - each) / (each + LEAST_SPLIT_BYTES)));
  }

  private double splitsOfEachFile(PartitionSettings settings, double volume) {
    if (hadFullSplits()) {
      return volume * before.splitBytes() / settings.splitBytes();
    }
    return count > FEW_FILES
        ? volume * parts(largestBytes, settings.splitBytes())
        : parts(largestBytes * volume, settings.splitBytes());
  }

  private static double parts(double total, double each) {
    return Math.max(1, Math.ceil(total / each - 1e-9));
  }
}
