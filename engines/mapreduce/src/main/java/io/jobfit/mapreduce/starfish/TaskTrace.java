package io.jobfit.mapreduce.starfish;

import static io.jobfit.mapreduce.starfish.TraceLines.LATER;

import io.jobfit.contract.Probe;
import io.jobfit.mapreduce.history.DamageException;
import io.jobfit.mapreduce.observed.Tasks;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.run.Trace;
import java.util.EnumMap;
import java.util.Map;

/** Takes the nested times of a Starfish trace apart, so that none includes another. */
public final class TaskTrace {
  private final Map<Probe, Long> values = new EnumMap<>(Probe.class);
  private final TraceLines lines;
  private final Attempt attempt;

  private TaskTrace(TraceLines lines, Attempt attempt) {
    this.lines = lines;
    this.attempt = attempt;
  }

  /**
   * The trace of this attempt, whose counters give the record counts.
   *
   * @throws DamageException if the lines do not time the attempt's function
   */
  public static Trace of(TraceLines lines, Attempt attempt, boolean mapOnly, InputPaths inputs)
      throws DamageException {
    String phase = attempt.kind().name();
    if (!lines.has(phase, phase)) {
      throw new DamageException(
          "the trace is damaged: it has no %s %s line".formatted(phase, phase));
    }
    TaskTrace trace = new TaskTrace(lines, attempt);
    trace.function(phase);
    if (attempt.kind() == Attempt.Kind.REDUCE) {
      trace.reducer();
      trace.output(phase);
      return new Trace("", trace.values, Math.round(lines.get("SHUFFLE", "COMPRESS_BYTE_COUNT")));
    }
    trace.mapInput();
    if (mapOnly) {
      trace.output(phase);
    } else {
      trace.collectAndSpill();
      trace.mapMerge();
    }
    return new Trace(inputs.inputOf(lines.inputPath()), trace.values, 0);
  }

  private void function(String phase) {
    if (attempt.timed()) {
      add(Probe.STARTUP_NANOS, attempt.seconds() * 1e9 - lines.get("TASK", "TOTAL_RUN"));
    }
    add(Probe.SETUP_NANOS, lines.get(phase, "SETUP"));
    add(Probe.FUNCTION_NANOS, lines.get(phase, phase) - lines.get(phase, "WRITE"));
    add(Probe.CLEANUP_NANOS, lines.get(phase, "CLEANUP"));
    if (lines.has(phase, "READ")) {
      // The loop over the records does nothing between its timed calls but run the probes.
      add(
          Probe.OVERHEAD_NANOS,
          lines.get(phase, "TOTAL_RUN") - lines.get(phase, "SETUP", "READ", phase, "CLEANUP"));
    }
    add(Probe.STARTUP_MEM, lines.get(phase, "STARTUP_MEM"));
    add(Probe.SETUP_MEM, lines.get(phase, "SETUP_MEM"));
    add(Probe.FUNCTION_MEM, lines.get(phase, phase + "_MEM"));
    add(Probe.CLEANUP_MEM, lines.get(phase, "CLEANUP_MEM"));
  }

  private void mapInput() {
    double uncompress = lines.get("MAP", "UNCOMPRESS");
    add(Probe.READ_NANOS, lines.get("MAP", "READ") - uncompress);
    add(Probe.INPUT_UNCOMPRESS_NANOS, uncompress);
    if (uncompress > 0 || Tasks.inputBytes(attempt) == 0) {
      add(Probe.INPUT_RAW_BYTES, lines.get("MAP", "KEY_BYTE_COUNT", "VALUE_BYTE_COUNT"));
    }
  }

  private void output(String phase) {
    double compress = lines.get(phase, "COMPRESS");
    add(Probe.WRITE_NANOS, lines.get(phase, "WRITE", "WRITE" + LATER) - compress);
    add(Probe.OUTPUT_COMPRESS_NANOS, compress);
    if (compress > 0 || Tasks.writtenBytes(attempt) == 0) {
      add(
          Probe.OUTPUT_RAW_BYTES,
          lines.get(phase, "KEY_BYTE_COUNT" + LATER, "VALUE_BYTE_COUNT" + LATER));
    }
  }

  private void collectAndSpill() {
    add(Probe.PARTITION_NANOS, lines.get("MAP", "PARTITION_OUTPUT"));
    add(Probe.SERIALIZE_NANOS, lines.get("MAP", "SERIALIZE_OUTPUT"));
    add(
        Probe.SPILL_WAIT_NANOS,
        lines.get("MAP", "WRITE") - lines.get("MAP", "PARTITION_OUTPUT", "SERIALIZE_OUTPUT"));

    double whole = lines.get("SPILL", "SORT_AND_SPILL");
    double sort = lines.get("SPILL", "QUICK_SORT");
    double combine = lines.get("SPILL", "COMBINE");
    double write = lines.get("SPILL", "WRITE");
    double compress = lines.get("SPILL", "COMPRESS");
    double raw = lines.get("SPILL", "UNCOMPRESS_BYTE_COUNT");
    double stored = lines.get("SPILL", "COMPRESS_BYTE_COUNT");
    add(Probe.SPILLS, lines.spills());
    add(Probe.BACKGROUND_NANOS, whole - lines.lastSpillNanos());
    add(Probe.SORT_NANOS, sort);
    add(Probe.SORT_COMPARISONS, lines.comparisons());
    add(Probe.COMBINE_NANOS, combine - write);
    add(Probe.LOCAL_WRITE_NANOS, write - compress);
    add(Probe.INTERM_COMPRESS_NANOS, compress);
    add(Probe.SPILL_NANOS, whole - sort - Math.max(combine, Math.max(write, compress)));
    add(Probe.SPILL_RAW_BYTES, raw);
    add(Probe.SPILL_BYTES, stored > 0 ? stored : raw);
    add(Probe.INTERM_COMPRESS_BYTES, compress > 0 ? raw : 0);
    double combined = combinedAgain() > 0 ? combinedAgain() : count(Counter.COMBINE_OUTPUT_RECORDS);
    add(
        Probe.SPILL_RECORDS,
        count(Counter.COMBINE_INPUT_RECORDS) > 0 ? combined : count(Counter.MAP_OUTPUT_RECORDS));
  }

  /**
   * The merge has one time for reading and writing, and none for its combiner. Writing and
   * combining are taken to cost what they did in the spills.
   */
  private void mapMerge() {
    if (lines.spills() < 2) {
      add(Probe.MERGE_NANOS, lines.get("MERGE", "TOTAL_MERGE"));
      return;
    }
    double uncompress = lines.get("MERGE", "UNCOMPRESS");
    double compress = lines.get("MERGE", "COMPRESS");
    double disk = Math.max(0, lines.get("MERGE", "READ_WRITE") - uncompress - compress);
    double rest = Math.max(0, lines.get("MERGE", "TOTAL_MERGE") - disk - uncompress - compress);
    double spilled = Math.max(1, get(Probe.SPILL_RECORDS));
    double written =
        count(Counter.SPILLED_RECORDS) > spilled
            ? count(Counter.SPILLED_RECORDS) - spilled
            : spilled;
    double kept =
        combinedAgain() > 0 ? count(Counter.COMBINE_OUTPUT_RECORDS) - combinedAgain() : spilled;
    double read = written - kept + spilled;

    double combine =
        Math.min(
            rest,
            get(Probe.COMBINE_NANOS)
                * combinedAgain()
                / Math.max(1, count(Counter.MAP_OUTPUT_RECORDS)));
    double write =
        Math.min(
            disk > 0 ? disk : rest - combine, get(Probe.LOCAL_WRITE_NANOS) * written / spilled);
    add(Probe.COMBINE_NANOS, combine);
    add(Probe.LOCAL_WRITE_NANOS, write);
    add(Probe.LOCAL_READ_NANOS, disk - write);
    add(Probe.MERGE_NANOS, rest - combine - (disk > 0 ? 0 : write));
    add(Probe.MERGE_RECORDS, written);
    add(Probe.INTERM_COMPRESS_NANOS, compress);
    add(Probe.INTERM_UNCOMPRESS_NANOS, uncompress);
    double width = get(Probe.SPILL_RAW_BYTES) / spilled;
    add(Probe.INTERM_COMPRESS_BYTES, compress > 0 ? written * width : 0);
    add(Probe.INTERM_UNCOMPRESS_BYTES, uncompress > 0 ? read * width : 0);
  }

  private void reducer() {
    double raw = lines.get("SHUFFLE", "UNCOMPRESS_BYTE_COUNT");
    double stored = lines.get("SHUFFLE", "COMPRESS_BYTE_COUNT");
    double copy = lines.get("SHUFFLE", "COPY_MAP_DATA");
    double uncompress = lines.get("SHUFFLE", "UNCOMPRESS");
    add(Probe.SHUFFLE_RAW_BYTES, raw);
    add(Probe.COPY_NANOS, copy - uncompress);
    add(Probe.INTERM_UNCOMPRESS_NANOS, uncompress);
    add(Probe.INTERM_UNCOMPRESS_BYTES, uncompress > 0 ? raw : 0);
    add(Probe.BACKGROUND_NANOS, copy + lines.get("MERGE", "MERGE_IN_MEMORY"));
    add(
        Probe.SHUFFLE_WAIT_NANOS,
        lines.get("TASK", "TOTAL_RUN")
            - lines.get("SORT", "MERGE_MAP_DATA")
            - lines.get("REDUCE", "TOTAL_RUN", "WRITE" + LATER));

    reducerMerge("MERGE", "MERGE_IN_MEMORY");
    reducerMerge("SORT", "MERGE_MAP_DATA");
    add(Probe.MERGE_RECORDS, count(Counter.SPILLED_RECORDS));

    // One time covers the last merge and its reads from disk.
    double fromDisk = count(Counter.FILE_BYTES_READ);
    double again = lines.get("REDUCE", "UNCOMPRESS");
    add(
        fromDisk > 0 ? Probe.LOCAL_READ_NANOS : Probe.READ_NANOS,
        lines.get("REDUCE", "READ") - again);
    add(Probe.INTERM_UNCOMPRESS_NANOS, again);
    double rawOnDisk = stored > 0 ? fromDisk * raw / stored : 0;
    add(Probe.INTERM_UNCOMPRESS_BYTES, again > 0 ? rawOnDisk : 0);
    add(Probe.INTERM_COMPRESS_BYTES, get(Probe.INTERM_COMPRESS_NANOS) > 0 ? rawOnDisk : 0);
  }

  /** These merges mostly read from memory, so their time on disk counts as writing. */
  private void reducerMerge(String phase, String total) {
    double codec = lines.get(phase, "UNCOMPRESS", "COMPRESS");
    double writing = Math.max(codec, lines.get(phase, "READ_WRITE", "WRITE"));
    double combine = Math.max(0, lines.get(phase, "COMBINE") - lines.get(phase, "WRITE"));
    add(Probe.LOCAL_WRITE_NANOS, writing - codec);
    add(Probe.COMBINE_NANOS, combine);
    add(Probe.INTERM_UNCOMPRESS_NANOS, lines.get(phase, "UNCOMPRESS"));
    add(Probe.INTERM_COMPRESS_NANOS, lines.get(phase, "COMPRESS"));
    add(Probe.MERGE_NANOS, lines.get(phase, total) - writing - combine);
  }

  /** The combiner sees each output record once, so any more came from the spills, in the merge. */
  private double combinedAgain() {
    return Math.max(0, count(Counter.COMBINE_INPUT_RECORDS) - count(Counter.MAP_OUTPUT_RECORDS));
  }

  private double count(Counter counter) {
    return attempt.counters().get(counter, 0);
  }

  private double get(Probe probe) {
    return values.getOrDefault(probe, 0L);
  }

  /** What is left of a time when others are taken out of it can fall just below zero. */
  private void add(Probe probe, double value) {
    values.merge(probe, Math.round(Math.max(0, value)), Long::sum);
  }
}
