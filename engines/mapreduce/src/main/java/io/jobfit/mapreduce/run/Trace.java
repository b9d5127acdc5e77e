package io.jobfit.mapreduce.run;

import io.jobfit.contract.Probe;
import java.io.Serializable;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;

/**
 * What a profiler measured in one attempt, in the terms of {@link Probe}, whichever tool took it.
 *
 * @param input a hash that the maps of one logical input share; empty when unknown, or a reducer's
 * @param values only those above zero
 * @param fetchedBytes what a reducer copied, as stored, if the trace counts it; otherwise 0
 */
public record Trace(String input, Map<Probe, Long> values, long fetchedBytes)
    implements Serializable {

  public Trace {
    Map<Probe, Long> positive = new EnumMap<>(Probe.class);
    positive.putAll(values);
    positive.values().removeIf(value -> value <= 0);
    values = Collections.unmodifiableMap(positive);
  }

  public long get(Probe probe) {
    return values.getOrDefault(probe, 0L);
  }

  /** How much sooner the attempt would have ended without the profiler. */
  public double overheadSeconds() {
    return get(Probe.OVERHEAD_NANOS) / 1e9 + get(Probe.AGENT_NANOS) / 1e9;
  }
}
