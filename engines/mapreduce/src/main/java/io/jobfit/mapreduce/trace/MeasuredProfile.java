package io.jobfit.mapreduce.trace;

import io.jobfit.contract.Probe;
import io.jobfit.mapreduce.observed.Tasks;
import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.profile.Field;
import io.jobfit.mapreduce.profile.Flow;
import io.jobfit.mapreduce.profile.Origin;
import io.jobfit.mapreduce.profile.Statistic;
import io.jobfit.mapreduce.profile.TaskProfile;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.settings.CodecType;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;

/**
 * What the traces among some tasks say of them all. Times and amounts are scaled from the profiled
 * tasks to the mean task, by their input records.
 */
public final class MeasuredProfile {
  private static final double ALIKE = 0.2;

  private final Map<Statistic, Field> statistics = new EnumMap<>(Statistic.class);
  private final Map<String, Field> dataflow = new HashMap<>();
  private final Tasks traced;
  private final double scale;

  private MeasuredProfile(Tasks all) {
    this.traced = all.profiled();
    Counter records = traced.areMaps() ? Counter.MAP_INPUT_RECORDS : Counter.REDUCE_INPUT_RECORDS;
    this.scale = traced.mean(records) > 0 ? all.mean(records) / traced.mean(records) : 1;
  }

  /**
   * Only the measured fields of these maps or reducers, which are none if none has a trace.
   *
   * @param codec what compressed the map output, if anything did
   */
  public static TaskProfile of(Tasks tasks, CodecType codec) {
    MeasuredProfile measured = new MeasuredProfile(tasks);
    Map<String, Field> timings = new HashMap<>();
    if (!measured.traced.isEmpty()) {
      measured.measure();
      MeasuredTimes.of(measured.traced, measured.scale)
          .forEach((name, millis) -> timings.put(name, new Field(millis, Origin.MEASURED)));
    }
    return new TaskProfile(
        "",
        tasks.count(),
        measured.traced.count(),
        measured.statistics,
        costs(tasks, codec),
        measured.dataflow,
        timings,
        Map.of());
  }

  /** What another codec cost is carried over to the default one by a typical ratio. */
  private static Map<CostFactor, Field> costs(Tasks tasks, CodecType codec) {
    Map<CostFactor, Field> costs = new EnumMap<>(CostFactor.class);
    MeasuredCosts.of(tasks.all(), codec)
        .forEach(
            (factor, nanos) -> {
              boolean carried =
                  codec != CodecType.DEFLATE
                      && (factor == CostFactor.INTERM_COMPRESS_CPU_COST
                          || factor == CostFactor.INTERM_UNCOMPRESS_CPU_COST);
              costs.put(factor, new Field(nanos, carried ? Origin.DERIVED : Origin.MEASURED));
            });
    return costs;
  }

  private void measure() {
    ratio(Statistic.STARTUP_MEM, traced.mean(Probe.STARTUP_MEM), 1);
    memory(Statistic.SETUP_MEM, Probe.SETUP_MEM, 1);
    memory(Statistic.CLEANUP_MEM, Probe.CLEANUP_MEM, 1);
    Tasks compressing = traced.having(Probe.OUTPUT_COMPRESS_NANOS);
    ratio(
        Statistic.OUT_COMPRESS_RATIO,
        compressing.mean(Tasks::writtenBytes),
        compressing.mean(Probe.OUTPUT_RAW_BYTES));
    if (traced.areMaps()) {
      mapInput();
      spills();
    } else {
      reducers();
    }
  }

  private void mapInput() {
    double records = traced.mean(Counter.MAP_INPUT_RECORDS);
    double input = traced.mean(TracedBytes::rawInputBytes);
    memory(Statistic.MAP_MEM_PER_RECORD, Probe.FUNCTION_MEM, records);
    boolean collects = traced.mean(Counter.MAP_OUTPUT_BYTES) > 0;
    double output =
        collects ? traced.mean(Counter.MAP_OUTPUT_BYTES) : traced.mean(TracedBytes::rawOutputBytes);
    // Without a codec, the counters of all the maps say more than those of the profiled ones.
    if (traced.mean(Probe.INPUT_RAW_BYTES, Probe.OUTPUT_RAW_BYTES) > 0) {
      ratio(Statistic.MAP_SIZE_SEL, output, input);
    }
    if (traced.mean(Probe.INPUT_RAW_BYTES) > 0) {
      ratio(Statistic.INPUT_PAIR_WIDTH, input, records);
      ratio(Statistic.INPUT_COMPRESS_RATIO, traced.mean(Tasks::inputBytes), input);
      amount(Flow.MAP_INPUT_BYTES, input * scale);
    }
    if (!collects && traced.mean(Probe.OUTPUT_RAW_BYTES) > 0) {
      amount(Flow.MAP_OUTPUT_BYTES, output * scale);
    }
  }

  private void spills() {
    double spills = traced.mean(Probe.SPILLS);
    if (spills == 0) {
      return;
    }
    double records = traced.mean(Probe.SPILL_RECORDS);
    double raw = traced.mean(Probe.SPILL_RAW_BYTES);
    // Spills do not scale with a task's size, so these hold only for tasks like the profiled ones.
    if (Math.abs(scale - 1) <= ALIKE) {
      amount(Flow.MAP_NUM_SPILLS, spills);
      amount(Flow.MAP_RECS_PER_BUFF_SPILL, traced.mean(Counter.MAP_OUTPUT_RECORDS) / spills);
      amount(Flow.MAP_BUFF_SPILL_SIZE, traced.mean(Counter.MAP_OUTPUT_BYTES) / spills);
      amount(Flow.MAP_RECORDS_PER_SPILL, records / spills);
      amount(Flow.MAP_SPILL_SIZE, traced.mean(Probe.SPILL_BYTES) / spills);
      // Starfish's traces do not count the passes.
      if (spills <= 1 || traced.mean(Probe.MERGE_PASSES) > 0) {
        amount(Flow.MAP_NUM_SPILL_MERGES, traced.mean(Probe.MERGE_PASSES));
      }
    }
    if (traced.mean(Counter.COMBINE_INPUT_RECORDS) > 0) {
      ratio(
          Statistic.COMBINE_SIZE_SEL,
          raw - TracedBytes.FRAMING_BYTES * records,
          traced.mean(Counter.MAP_OUTPUT_BYTES));
    }
    if (traced.mean(Probe.INTERM_COMPRESS_BYTES) > 0) {
      ratio(Statistic.INTERM_COMPRESS_RATIO, traced.mean(Probe.SPILL_BYTES), raw);
    }
  }

  private void reducers() {
    double records = traced.mean(Counter.REDUCE_INPUT_RECORDS);
    double combinedAway =
        Math.max(
            0,
            traced.mean(Counter.COMBINE_INPUT_RECORDS)
                - traced.mean(Counter.COMBINE_OUTPUT_RECORDS));
    double fetched = traced.mean(Probe.SHUFFLE_RAW_BYTES);
    double input = records > 0 ? fetched * records / (records + combinedAway) : 0;
    double output = traced.mean(TracedBytes::rawOutputBytes);
    memory(Statistic.REDUCE_MEM_PER_RECORD, Probe.FUNCTION_MEM, records);
    ratio(Statistic.REDUCE_SIZE_SEL, output, input);
    if (traced.mean(Probe.INTERM_UNCOMPRESS_BYTES) > 0) {
      ratio(Statistic.INTERM_COMPRESS_RATIO, traced.mean(TracedBytes::fetchedBytes), fetched);
    }
    if (input > 0) {
      amount(Flow.REDUCE_INPUT_BYTES, input * scale);
    }
    if (traced.mean(Probe.OUTPUT_RAW_BYTES) > 0) {
      amount(Flow.REDUCE_OUTPUT_BYTES, output * scale);
    }
  }

  /** A heap that did not grow is a measurement too, if the trace looked at the heap at all. */
  private void memory(Statistic statistic, Probe growth, double units) {
    if (units > 0 && traced.mean(Probe.STARTUP_MEM) > 0) {
      statistics.put(statistic, new Field(traced.mean(growth) / units, Origin.MEASURED));
    }
  }

  private void ratio(Statistic statistic, double part, double whole) {
    if (part > 0 && whole > 0) {
      statistics.put(statistic, new Field(part / whole, Origin.MEASURED));
    }
  }

  private void amount(Flow flow, double value) {
    dataflow.put(flow.name(), new Field(value, Origin.MEASURED));
  }
}
