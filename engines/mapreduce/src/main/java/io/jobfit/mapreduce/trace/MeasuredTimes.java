package io.jobfit.mapreduce.trace;

import io.jobfit.contract.Probe;
import io.jobfit.mapreduce.observed.Tasks;
import io.jobfit.mapreduce.phases.Phase;
import io.jobfit.mapreduce.run.Counter;
import java.util.HashMap;
import java.util.Map;

/**
 * The Elastisizer's Table 2, in milliseconds. A trace times activities, such as writing to disk.
 * One that serves two phases is shared between them by the work that each gave it.
 */
final class MeasuredTimes {
  private final Map<String, Double> millis = new HashMap<>();
  private final Tasks traced;
  private final double scale;

  private MeasuredTimes(Tasks traced, double scale) {
    this.traced = traced;
    this.scale = scale;
  }

  /** The phases of a task that has this multiple of the traced tasks' data. */
  static Map<String, Double> of(Tasks traced, double scale) {
    MeasuredTimes times = new MeasuredTimes(traced, scale);
    times.put(Phase.SETUP.name(), traced.mean(Probe.STARTUP_NANOS, Probe.SETUP_NANOS));
    times.put(Phase.CLEANUP.name(), traced.mean(Probe.CLEANUP_NANOS));
    times.put("PROFILER", traced.mean(Probe.AGENT_NANOS, Probe.OVERHEAD_NANOS));
    times.put(
        "WAIT",
        traced.mean(Probe.SPILL_WAIT_NANOS) * scale + traced.mean(Probe.SHUFFLE_WAIT_NANOS));
    times.put("OVERLAP", traced.mean(Probe.BACKGROUND_NANOS) * scale);
    times.phase(Phase.WRITE, traced.mean(Probe.WRITE_NANOS, Probe.OUTPUT_COMPRESS_NANOS));
    if (traced.areMaps()) {
      times.ofMaps();
    } else {
      times.ofReducers();
    }
    return times.millis;
  }

  private void ofMaps() {
    phase(Phase.READ, traced.mean(Probe.READ_NANOS, Probe.INPUT_UNCOMPRESS_NANOS));
    phase(Phase.MAP, traced.mean(Probe.FUNCTION_NANOS));
    phase(Phase.COLLECT, traced.mean(Probe.PARTITION_NANOS, Probe.SERIALIZE_NANOS));
    double inSpills =
        part(
                Probe.COMBINE_NANOS,
                traced.mean(Counter.MAP_OUTPUT_RECORDS),
                traced.mean(Counter.COMBINE_INPUT_RECORDS))
            + part(
                Probe.LOCAL_WRITE_NANOS,
                traced.mean(Probe.SPILL_BYTES),
                traced.mean(TracedBytes::localBytesWritten))
            + part(
                Probe.INTERM_COMPRESS_NANOS,
                traced.mean(Probe.SPILL_RAW_BYTES),
                traced.mean(Probe.INTERM_COMPRESS_BYTES));
    phase(Phase.SPILL, traced.mean(Probe.SORT_NANOS, Probe.SPILL_NANOS) + inSpills);
    phase(
        Phase.MERGE,
        merging() - inSpills + traced.mean(Probe.LOCAL_READ_NANOS, Probe.INTERM_UNCOMPRESS_NANOS));
  }

  private void ofReducers() {
    double whileFetching =
        part(
            Probe.INTERM_UNCOMPRESS_NANOS,
            traced.mean(Probe.SHUFFLE_RAW_BYTES),
            traced.mean(Probe.INTERM_UNCOMPRESS_BYTES));
    phase(Phase.SHUFFLE, traced.mean(Probe.COPY_NANOS) + whileFetching);
    phase(Phase.MERGE, merging());
    double reading =
        traced.mean(Probe.READ_NANOS, Probe.LOCAL_READ_NANOS, Probe.INTERM_UNCOMPRESS_NANOS);
    phase(Phase.REDUCE, traced.mean(Probe.FUNCTION_NANOS) + reading - whileFetching);
  }

  private double merging() {
    return traced.mean(
        Probe.MERGE_NANOS,
        Probe.COMBINE_NANOS,
        Probe.LOCAL_WRITE_NANOS,
        Probe.INTERM_COMPRESS_NANOS);
  }

  private double part(Probe time, double units, double allUnits) {
    return traced.mean(time) * (units < allUnits ? units / allUnits : 1);
  }

  private void phase(Phase phase, double nanos) {
    put(phase.name(), nanos * scale);
  }

  /** Less than a nanosecond is what rounding leaves of a phase that never ran. */
  private void put(String name, double nanos) {
    if (nanos >= 1) {
      millis.put(name, nanos / 1e6);
    }
  }
}
