package io.jobfit.mapreduce.starfish;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jobfit.mapreduce.history.DamageException;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One of Starfish's task traces, with its repeated lines added up. A line is a phase, a name and a
 * value, apart by tabs. One that is absent is zero, and one with an unknown name is passed over.
 */
public final class TraceLines {
  /** Marks the lines about the job's output that a task's last phase repeats after its function. */
  static final String LATER = "_LATER";

  private static final int MAX_BYTES = 64 << 20;
  private static final long MAX_VALUE = 1L << 56;

  /** A clock can step back a little, and -1 can stand for nothing. */
  private static final long MIN_VALUE = -1_000_000;

  private static final Set<String> PHASES =
      Set.of("TASK", "MAP", "SPILL", "MERGE", "SHUFFLE", "SORT", "REDUCE");
  private static final Set<String> MAP_NAMES =
      Set.of(
          "STARTUP_MEM",
          "SETUP",
          "SETUP_MEM",
          "CLEANUP",
          "CLEANUP_MEM",
          "TOTAL_RUN",
          "READ",
          "UNCOMPRESS",
          "KEY_BYTE_COUNT",
          "VALUE_BYTE_COUNT",
          "MAP",
          "WRITE",
          "COMPRESS",
          "PARTITION_OUTPUT",
          "SERIALIZE_OUTPUT",
          "MAP_MEM");

  private final Map<String, Double> sums = new HashMap<>();
  private String inputPath = "";
  private boolean afterFunction;
  private boolean afterWrite;
  private int spills;
  private double lastSpillNanos;
  private double comparisons;

  private TraceLines() {}

  /**
   * Returns null for HPROF's output, which Hadoop saves under the same name.
   *
   * @throws DamageException if the trace is cut short or holds anything else
   */
  public static @Nullable TraceLines read(InputStream stream) throws IOException {
    byte[] bytes = stream.readNBytes(MAX_BYTES + 1);
    String text = new String(bytes, UTF_8);
    if (text.startsWith("JAVA PROFILE")) {
      return null;
    }
    if (bytes.length > MAX_BYTES) {
      throw new DamageException("over the limit of " + MAX_BYTES + " bytes in a trace");
    }
    if (text.isBlank()) {
      throw new DamageException("the trace is empty");
    }
    TraceLines trace = new TraceLines();
    int number = 1;
    for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); number++) {
      String line = lines.next().strip();
      if (!line.isEmpty() && !line.startsWith("#") && !trace.accept(line.split("\t", -1))) {
        throw new DamageException(
            lines.hasNext() || text.endsWith("\n")
                ? "the trace is damaged: line " + number + " is not a phase, a name and a number"
                : "the trace is cut short in line " + number);
      }
    }
    trace.checkEnd();
    return trace;
  }

  private boolean accept(String[] fields) {
    if (fields.length != 3) {
      return false;
    }
    String phase = fields[0].strip();
    String name = fields[1].strip();
    long value;
    try {
      value = Long.parseLong(fields[2].strip());
    } catch (NumberFormatException notANumber) {
      return false;
    }
    // A collection makes the heap shrink by any amount.
    if (value > MAX_VALUE || (value < MIN_VALUE && !name.endsWith("_MEM"))) {
      return false;
    }
    if (PHASES.contains(phase)) {
      add(phase, name, (double) Math.max(0, value));
    }
    return true;
  }

  private void add(String phase, String name, double value) {
    if (phase.equals("MAP") && !MAP_NAMES.contains(name)) {
      inputPath = inputPath.isEmpty() && value == 0 ? name : inputPath;
      return;
    }
    boolean later = (phase.equals("MAP") || phase.equals("REDUCE")) && isLater(phase, name);
    sums.merge(phase + " " + name + (later ? LATER : ""), value, Double::sum);
    if (name.equals("SORT_AND_SPILL")) {
      spills++;
      lastSpillNanos = value;
    } else if (name.equals("SORT_COUNT")) {
      comparisons += value * Math.log(Math.max(2, value)) / Math.log(2);
    }
  }

  /** Only the first WRITE after the function lies within it. Byte counts after it are output. */
  private boolean isLater(String phase, String name) {
    if (name.equals(phase) || name.equals("READ")) {
      afterFunction = name.equals(phase);
      afterWrite = false;
    } else if (name.equals(phase + "_MEM")) {
      afterWrite = true;
    } else if (name.equals("WRITE")) {
      boolean later = afterWrite;
      afterWrite = true;
      return later;
    }
    return afterFunction && name.endsWith("_BYTE_COUNT");
  }

  /** A file that is cut within its last number still parses, but leaves the task too short. */
  private void checkEnd() throws DamageException {
    if (!has("TASK", "TOTAL_RUN")) {
      throw new DamageException("the trace is cut short: it has no TASK TOTAL_RUN line");
    }
    if (get("TASK", "TOTAL_RUN") < (get("MAP", "TOTAL_RUN") + get("REDUCE", "TOTAL_RUN")) / 2) {
      throw new DamageException(
          "the trace is cut short or damaged: the task took less time than its phases");
    }
  }

  /** Whether it has more than the task's total, which is all that a setup or cleanup task has. */
  public boolean hasPhases() {
    return sums.keySet().stream().anyMatch(key -> !key.startsWith("TASK "));
  }

  /** The path that a map read. It must not be kept. */
  String inputPath() {
    return inputPath;
  }

  boolean has(String phase, String name) {
    return sums.containsKey(phase + " " + name);
  }

  double get(String phase, String... names) {
    double sum = 0;
    for (String name : names) {
      sum += sums.getOrDefault(phase + " " + name, 0.0);
    }
    return sum;
  }

  int spills() {
    return spills;
  }

  double lastSpillNanos() {
    return lastSpillNanos;
  }

  /** The sum over spills of n log2 n. */
  double comparisons() {
    return comparisons;
  }
}
