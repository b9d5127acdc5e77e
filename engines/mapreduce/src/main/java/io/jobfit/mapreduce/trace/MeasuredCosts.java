package io.jobfit.mapreduce.trace;

import io.jobfit.contract.Probe;
import io.jobfit.mapreduce.observed.Tasks;
import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.settings.CodecType;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** The Elastisizer's Table 3: each activity's traced time over the work that it did. */
public final class MeasuredCosts {
  /** The time for fewer bytes than this is that of opening the file. */
  private static final double LEAST_BYTES = 4096;

  /**
   * One activity of a mean task.
   *
   * @param nanos its cost for one unit of work
   * @param seconds how long it was timed for
   */
  public record Timing(double nanos, double seconds) {}

  private final Map<CostFactor, Timing> timings = new EnumMap<>(CostFactor.class);
  private final Tasks traced;

  private MeasuredCosts(Tasks traced) {
    this.traced = traced;
  }

  /**
   * The factors that these attempts' traces measured, in the units of {@link CostFactor} and
   * without the profiler's overhead. Empty if none has a trace.
   *
   * @param attempts maps or reducers, not both
   * @param codec what compressed the map output, if anything did
   */
  public static Map<CostFactor, Double> of(List<Attempt> attempts, CodecType codec) {
    Map<CostFactor, Double> nanos = new EnumMap<>(CostFactor.class);
    timed(attempts, codec).forEach((factor, timing) -> nanos.put(factor, timing.nanos()));
    return nanos;
  }

  /** The same, each with the time that it rests on. */
  public static Map<CostFactor, Timing> timed(List<Attempt> attempts, CodecType codec) {
    MeasuredCosts costs = new MeasuredCosts(new Tasks(attempts).profiled());
    costs.ofEitherSide(codec);
    if (costs.traced.areMaps()) {
      costs.ofMaps();
    } else {
      costs.ofReducers();
    }
    return costs.timings;
  }

  private void ofEitherSide(CodecType codec) {
    put(CostFactor.SETUP_CPU_COST, traced.mean(Probe.STARTUP_NANOS, Probe.SETUP_NANOS), 1);
    put(CostFactor.CLEANUP_CPU_COST, traced.mean(Probe.CLEANUP_NANOS), 1);
    perRecord(CostFactor.COMBINE_CPU_COST, Probe.COMBINE_NANOS, Counter.COMBINE_INPUT_RECORDS);
    perByte(
        CostFactor.READ_LOCAL_IO_COST,
        Probe.LOCAL_READ_NANOS,
        task -> task.count(Counter.FILE_BYTES_READ));
    perByte(
        CostFactor.WRITE_LOCAL_IO_COST, Probe.LOCAL_WRITE_NANOS, TracedBytes::localBytesWritten);
    perByte(CostFactor.WRITE_HDFS_IO_COST, Probe.WRITE_NANOS, Tasks::writtenBytes);
    perByte(
        CostFactor.OUTPUT_COMPRESS_CPU_COST,
        Probe.OUTPUT_COMPRESS_NANOS,
        task -> task.probed(Probe.OUTPUT_RAW_BYTES));
    perByte(
        CostFactor.INTERM_COMPRESS_CPU_COST,
        Probe.INTERM_COMPRESS_NANOS,
        task -> task.probed(Probe.INTERM_COMPRESS_BYTES) * codec.compressCost());
    perByte(
        CostFactor.INTERM_UNCOMPRESS_CPU_COST,
        Probe.INTERM_UNCOMPRESS_NANOS,
        task -> task.probed(Probe.INTERM_UNCOMPRESS_BYTES) * codec.uncompressCost());
  }

  private void ofMaps() {
    perByte(CostFactor.READ_HDFS_IO_COST, Probe.READ_NANOS, Tasks::inputBytes);
    perByte(CostFactor.INPUT_UNCOMPRESS_CPU_COST, Probe.INPUT_UNCOMPRESS_NANOS, Tasks::inputBytes);
    perRecord(CostFactor.MAP_CPU_COST, Probe.FUNCTION_NANOS, Counter.MAP_INPUT_RECORDS);
    perRecord(CostFactor.PARTITION_CPU_COST, Probe.PARTITION_NANOS, Counter.MAP_OUTPUT_RECORDS);
    perRecord(CostFactor.SERDE_CPU_COST, Probe.SERIALIZE_NANOS, Counter.MAP_OUTPUT_RECORDS);
    put(
        CostFactor.SORT_CPU_COST,
        traced.mean(Probe.SORT_NANOS),
        traced.mean(Probe.SORT_COMPARISONS));
    Tasks merging = traced.having(Probe.MERGE_RECORDS);
    put(
        CostFactor.MERGE_CPU_COST,
        merging.mean(Probe.MERGE_NANOS),
        merging.mean(Probe.MERGE_RECORDS));
  }

  /** A reducer reads its records from a last merge, which counts as one more pass. */
  private void ofReducers() {
    perByte(CostFactor.NETWORK_COST, Probe.COPY_NANOS, TracedBytes::fetchedBytes);
    perRecord(CostFactor.REDUCE_CPU_COST, Probe.FUNCTION_NANOS, Counter.REDUCE_INPUT_RECORDS);
    double lastPass =
        traced.mean(
            task ->
                task.probed(Probe.READ_NANOS) > 0 ? task.count(Counter.REDUCE_INPUT_RECORDS) : 0);
    put(
        CostFactor.MERGE_CPU_COST,
        traced.mean(Probe.MERGE_NANOS, Probe.READ_NANOS),
        traced.mean(Probe.MERGE_RECORDS) + lastPass);
  }

  private void perRecord(CostFactor factor, Probe time, Counter records) {
    put(factor, traced.mean(time), traced.mean(records));
  }

  private void perByte(CostFactor factor, Probe time, ToDoubleFunction<Attempt> bytes) {
    Tasks timed = traced.having(time);
    if (timed.mean(bytes) >= LEAST_BYTES) {
      put(factor, timed.mean(time), timed.mean(bytes));
    }
  }

  private void put(CostFactor factor, double time, double units) {
    if (time > 0 && units > 0) {
      timings.put(factor, new Timing(time / units, time / 1e9));
    }
  }
}
