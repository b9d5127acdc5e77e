package io.jobfit.mapreduce.run;

import io.jobfit.contract.UserText;
import java.io.Serializable;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * A job's counters by name, in name order. Hadoop's own have their Hadoop 3 names, without a group.
 *
 * @param map the maps' share; empty when the history does not tell it apart
 * @param reduce the reducers' share; empty when the history does not tell it apart
 */
public record JobCounters(Map<String, Long> total, Map<String, Long> map, Map<String, Long> reduce)
    implements Serializable {

  public static final JobCounters NONE = new JobCounters(Map.of(), Map.of(), Map.of());

  public JobCounters {
    total = masked(total);
    map = masked(map);
    reduce = masked(reduce);
  }

  /** A job may name a counter after anything, such as the URL that it reads. */
  private static Map<String, Long> masked(Map<String, Long> counters) {
    Map<String, Long> masked = new TreeMap<>();
    counters.forEach((name, value) -> masked.merge(UserText.mask(name), value, Long::sum));
    return Collections.unmodifiableMap(masked);
  }
}
