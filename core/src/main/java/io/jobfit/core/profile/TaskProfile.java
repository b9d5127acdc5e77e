package io.jobfit.core.profile;

import java.io.Serializable;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * The profile of a job's maps on one input, or of its reducers.
 *
 * @param dataflow records and bytes of the mean task, by counter name
 * @param timings milliseconds of the mean task, by phase
 * @param spread how far tasks differ in size and in time, by the name of the measure
 */
public record TaskProfile(
    int tasks,
    Map<Statistic, Field> statistics,
    Map<CostFactor, Field> costFactors,
    Map<String, Field> dataflow,
    Map<String, Field> timings,
    Map<String, Field> spread)
    implements Serializable {

  public TaskProfile {
    statistics = sorted(statistics);
    costFactors = sorted(costFactors);
    dataflow = sorted(dataflow);
    timings = sorted(timings);
    spread = sorted(spread);
  }

  private static <K> Map<K, Field> sorted(Map<K, Field> fields) {
    return Collections.unmodifiableMap(new TreeMap<>(fields));
  }
}
