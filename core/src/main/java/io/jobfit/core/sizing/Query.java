package io.jobfit.core.sizing;

import io.jobfit.core.BadInputException;
import io.jobfit.core.grid.Grid;
import io.jobfit.core.pricing.NodeType;
import io.jobfit.core.pricing.Prices;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The Elastisizer's four parts: a workload, the clusters and the settings to search, and a goal.
 *
 * @param where the file and line of the workload, for errors
 * @param workload empty when it is the runs of the last {@code windowSeconds}
 * @param windowScale what the input of each of those runs is multiplied by
 * @param nodes ascending; empty for as many as today
 * @param types empty for today's
 * @param tune whether to search all safe settings
 * @param values the settings to try, if they are listed
 */
public record Query(
    String name,
    String where,
    List<WorkloadItem> workload,
    double windowSeconds,
    double windowScale,
    List<Integer> nodes,
    List<NodeType> types,
    boolean tune,
    List<Grid.Axis> values,
    Goal goal,
    JobLimits jobLimits,
    Prices prices,
    double runsPerMonth)
    implements Serializable {
  /**
   * What single jobs must keep to.
   *
   * @param noSlower whether each must be as fast as it is today, on today's input
   */
  public record JobLimits(boolean noSlower, List<Deadline> deadlines) implements Serializable {}

  /** The seconds from a job's arrival by which it must have finished. */
  public record Deadline(String where, String job, double seconds) implements Serializable {}

  /** The same workload with the input that it has today. */
  Query onTodaysInput() {
    List<WorkloadItem> items =
        workload.stream()
            .map(
                item ->
                    new WorkloadItem(
                        item.where,
                        item.name,
                        item.job,
                        item.dataset,
                        1,
                        null,
                        item.repeat,
                        item.arrivalSeconds,
                        item.after))
            .toList();
    return new Query(
        name,
        where,
        items,
        windowSeconds,
        1,
        nodes,
        types,
        false,
        List.of(),
        goal,
        jobLimits,
        prices,
        runsPerMonth);
  }

  /**
   * One job or script of a workload.
   *
   * @param dataset as the timings name it
   * @param after the positions of the earlier items that must finish first
   */
  public record WorkloadItem(
      String where,
      String name,
      String job,
      @Nullable String dataset,
      double inputScale,
      @Nullable InputLayout input,
      int repeat,
      double arrivalSeconds,
      List<Integer> after)
      implements Serializable {
    BadInputException error(String message) {
      return new BadInputException(where + ": " + message);
    }
  }

  BadInputException error(String message) {
    return new BadInputException(where + ": " + message);
  }
}
