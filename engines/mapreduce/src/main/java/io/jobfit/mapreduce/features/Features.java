package io.jobfit.mapreduce.features;

import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.run.Submitter;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.settings.TaskType;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * What a matcher knows of one run.
 *
 * @param input 0 for all the maps together, or the number of the one input that {@code map} is of
 * @param inputBytes of the whole job, even if only a sample of it ran
 * @param terms the hashed words of its script; empty for other jobs
 * @param reduce null for a map-only job
 */
public record Features(
    Identity run,
    int input,
    double inputBytes,
    String terms,
    TaskFeatures map,
    @Nullable TaskFeatures reduce)
    implements Serializable {

  /** Whose features they are. No matcher looks at the family or the name. */
  public record Identity(
      String cluster,
      String jobId,
      String family,
      String unitKey,
      String name,
      Submitter submitter,
      boolean sample,
      boolean profiled,
      long startMs)
      implements Serializable {
    public static Identity of(Run run) {
      return new Identity(
          run.cluster(),
          run.jobId(),
          run.family(),
          run.unitKey(),
          run.name(),
          run.submitter(),
          run.purpose() == RunPurpose.SAMPLE,
          run.profiled(),
          run.startMs());
    }

    public boolean is(String otherCluster, String otherJobId) {
      return jobId.equals(otherJobId) && cluster.equals(otherCluster);
    }
  }

  /** Settles ties, so that the order in which a store gives its rows does not: the newest first. */
  public static final Comparator<Features> NEWEST_FIRST =
      Comparator.comparingLong((Features one) -> -one.run.startMs()).thenComparing(Features::id);

  public String id() {
    return run.cluster() + "/" + run.jobId() + "/" + input;
  }

  /** Empty for the reducers of a map-only job. */
  public TaskFeatures taskFeatures(TaskType side) {
    return side == TaskType.MAP ? map : Objects.requireNonNullElse(reduce, TaskFeatures.EMPTY);
  }

  public List<TaskType> sides() {
    return reduce == null ? List.of(TaskType.MAP) : List.of(TaskType.MAP, TaskType.REDUCE);
  }

  /** Whether this may be the answer to that probe on that side. */
  public boolean canAnswer(Features probe, TaskType side) {
    return !run.is(probe.run.cluster(), probe.run.jobId())
        && (side == TaskType.MAP || (reduce != null && input == 0));
  }

  /** Whether Hive or Pig made the job, so that its classes say nothing about it. */
  public boolean scripted() {
    return run.submitter() == Submitter.HIVE || run.submitter() == Submitter.PIG;
  }

  /** The same run, with its map and reduce features changed. */
  public Features with(BiFunction<TaskType, TaskFeatures, TaskFeatures> change) {
    return new Features(
        run,
        input,
        inputBytes,
        terms,
        change.apply(TaskType.MAP, map),
        reduce == null ? null : change.apply(TaskType.REDUCE, reduce));
  }

  /** What an index row needs: no costs, and no terms. */
  public Features brief() {
    return new Features(run, input, inputBytes, "", map, reduce)
        .with(
            (side, tasks) ->
                new TaskFeatures(tasks.names(), tasks.graph(), tasks.statistics(), Map.of()));
  }
}
