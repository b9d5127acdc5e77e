package io.jobfit.dag.run;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One attempt of a stage.
 *
 * @param key the same for the same step of the program in every run, whatever its id, its
 *     partitions and its literals. The rounds of a loop share one
 * @param name for people, masked
 * @param job the id of the first job that needed it
 * @param parents the ids of the stages whose output it reads, skipped ones too
 * @param finishMs its end, or the run's if it had none
 * @param partitions the tasks that this attempt was to run
 * @param succeeded the exact totals of its successful task attempts
 * @param wasted those of its failed and killed ones
 * @param tasks its attempts in order of launch. Of a large run only a weighted sample, with each
 *     stage's longest
 * @param cachedIds the {@link Cache}s that it fills or reads
 * @param scannedFiles null if the log does not count them
 */
public record Stage(
    int id,
    int attempt,
    String key,
    String name,
    int job,
    List<Integer> parents,
    long submitMs,
    long finishMs,
    Status status,
    Partitioning partitioning,
    int partitions,
    TaskTotals succeeded,
    TaskTotals wasted,
    List<Task> tasks,
    List<Integer> cachedIds,
    @Nullable ScannedFiles scannedFiles)
    implements Serializable {
  /** How the attempt ended. */
  public enum Status {
    SUCCEEDED,
    FAILED,
    INCOMPLETE
  }

  /** What decides the number of its tasks. */
  public enum Partitioning {
    /** The input's files and the size of a split. */
    FILE_SPLITS,
    /** The setting for a shuffle's partitions. */
    SHUFFLE_SETTING,
    /** The engine merged a shuffle's partitions up to a target size. */
    ADAPTIVE,
    /** The number of slots, or the setting that overrides it. */
    DEFAULT_PARALLELISM,
    /** It may follow the input's size, but no setting is known to change it. */
    INPUT_SIZE,
    /** The program, or something that the log does not show. */
    FIXED
  }

  public Stage {
    parents = List.copyOf(parents);
    tasks = List.copyOf(tasks);
    cachedIds = List.copyOf(cachedIds);
  }

  public Stage withTasks(List<Task> others) {
    return new Stage(
        id,
        attempt,
        key,
        name,
        job,
        parents,
        submitMs,
        finishMs,
        status,
        partitioning,
        partitions,
        succeeded,
        wasted,
        others,
        cachedIds,
        scannedFiles);
  }
}
