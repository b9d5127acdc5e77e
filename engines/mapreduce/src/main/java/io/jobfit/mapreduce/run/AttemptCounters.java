package io.jobfit.mapreduce.run;

import java.io.Serializable;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An attempt's counters. One that the history lacks is absent, not zero. */
public final class AttemptCounters implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final long ABSENT = -1;
  private static final Counter[] COUNTERS = Counter.values();

  public static final AttemptCounters NONE = of(Map.of());

  private final long[] values;

  private AttemptCounters(long[] values) {
    this.values = values;
  }

  /** A negative value, which only an overflow gives, counts as absent. */
  @SuppressWarnings("EnumOrdinal")
  public static AttemptCounters of(Map<Counter, Long> counters) {
    long[] values = new long[COUNTERS.length];
    Arrays.fill(values, ABSENT);
    counters.forEach((counter, value) -> values[counter.ordinal()] = Math.max(value, ABSENT));
    return new AttemptCounters(values);
  }

  public boolean has(Counter counter) {
    return get(counter, ABSENT) != ABSENT;
  }

  @SuppressWarnings("EnumOrdinal")
  public long get(Counter counter, long ifAbsent) {
    long value = values[counter.ordinal()];
    return value == ABSENT ? ifAbsent : value;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof AttemptCounters that && Arrays.equals(values, that.values);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(values);
  }

  /** The counters that are present. */
  public Map<Counter, Long> asMap() {
    Map<Counter, Long> present = new EnumMap<>(Counter.class);
    Arrays.stream(COUNTERS)
        .filter(this::has)
        .forEach(counter -> present.put(counter, get(counter, 0)));
    return present;
  }

  @Override
  public String toString() {
    return asMap().toString();
  }
}
