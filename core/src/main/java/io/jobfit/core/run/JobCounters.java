package io.jobfit.core.run;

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
    total = Collections.unmodifiableMap(new TreeMap<>(total));
    map = Collections.unmodifiableMap(new TreeMap<>(map));
    reduce = Collections.unmodifiableMap(new TreeMap<>(reduce));
  }
}
