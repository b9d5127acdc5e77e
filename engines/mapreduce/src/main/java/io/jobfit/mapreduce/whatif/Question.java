package io.jobfit.mapreduce.whatif;

import io.jobfit.core.BadInputException;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.mapreduce.cluster.Cluster;
import io.jobfit.mapreduce.cluster.NodeSpeedRatio;
import io.jobfit.mapreduce.observed.StatisticOverrides;
import io.jobfit.mapreduce.settings.Changes;
import org.jspecify.annotations.Nullable;

/**
 * How a hypothetical run differs from the baseline.
 *
 * @param target another cluster, as far as it is declared
 * @param nodes another node count, which wins over the target's
 * @param speedRatio of the target's nodes
 */
public record Question(
    Changes changes,
    double inputScale,
    @Nullable ClusterSpec target,
    @Nullable Integer nodes,
    StatisticOverrides statistics,
    NodeSpeedRatio speedRatio) {

  public static final Question AS_IT_RAN = new Question(Changes.NONE, 1, null, null);

  public Question {
    if (!(inputScale > 0 && inputScale <= 1e6)) {
      throw new BadInputException(
          "The input scale must be above 0 and at most a million, not " + inputScale + ".");
    }
    if (nodes != null && (nodes < 1 || nodes > ClusterSpec.MOST_NODES)) {
      throw new BadInputException(
          "The node count must be from 1 to %d, not %d.".formatted(ClusterSpec.MOST_NODES, nodes));
    }
  }

  public Question(
      Changes changes, double inputScale, @Nullable ClusterSpec target, @Nullable Integer nodes) {
    this(changes, inputScale, target, nodes, StatisticOverrides.NONE, NodeSpeedRatio.same());
  }

  public Question with(Changes more) {
    return new Question(changes.with(more), inputScale, target, nodes, statistics, speedRatio);
  }

  /** With so many times the input. */
  public Question scaled(double by) {
    return new Question(changes, inputScale * by, target, nodes, statistics, speedRatio);
  }

  Cluster cluster(Cluster observed) {
    boolean yarn = observed.capacity() instanceof Cluster.Containers;
    if (target != null
        && (yarn
            ? target.mapSlots() != null || target.reduceSlots() != null
            : target.memoryMb() != null)) {
      throw new BadInputException(
          yarn
              ? "The job ran on YARN, so the target cluster takes memory_mb and vcores, not slots."
              : "The job ran on Hadoop 1, so the target cluster takes map_slots and reduce_slots,"
                  + " not memory_mb.");
    }
    Cluster cluster = target == null ? observed : observed.as(target);
    return (nodes == null ? cluster : cluster.withNodes(nodes)).at(speedRatio);
  }
}
