package io.jobfit.profiler.agent;

import io.jobfit.contract.Probe;
import java.lang.management.ManagementFactory;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The measurement of the task that this JVM is running. Whatever can fail is caught here, and ends
 * the measurement but not the task.
 */
@SuppressWarnings("EnumOrdinal") // Arrays by ordinal, for speed. No ordinal leaves the JVM.
final class Recording {
  /** Takes the probes' calls outside a task. Nobody reads it. */
  static final Timeline NOWHERE = new Timeline(true, Timeline.IDLE);

  // Not volatile, for the sake of the probes: a task starts its other threads after it begins.
  private static @Nullable Recording current;
  private static volatile boolean broken;
  private static boolean jvmIsFresh = true;

  private final Object task;
  private final Object conf;
  private final boolean isMap;
  private final Threads threads;
  private final Heap heap;
  private final Map<Probe, Long> facts = new EnumMap<>(Probe.class);
  private Probe stage = Probe.SETUP_NANOS;
  private boolean sawRecords;
  private long passesOfPartition;

  private Recording(Object task, Object conf, boolean isMap) throws ReflectiveOperationException {
    this.task = task;
    this.conf = conf;
    this.isMap = isMap;
    long age = TimeUnit.MILLISECONDS.toNanos(ManagementFactory.getRuntimeMXBean().getUptime());
    threads = new Threads(isMap);
    threads.main.enter(Probe.OVERHEAD_NANOS);
    if (jvmIsFresh) {
      facts.put(Probe.AGENT_NANOS, Agent.START_NANOS.get());
      facts.put(Probe.STARTUP_NANOS, Math.max(0, age - Agent.START_NANOS.get()));
    }
    boolean sorts = isMap && (Integer) Reflection.call(conf, "getNumReduceTasks") > 0;
    String megabytes = Reflection.setting(conf, "mapreduce.task.io.sort.mb", "io.sort.mb");
    heap = new Heap(sorts && megabytes.matches("\\d+") ? Long.parseLong(megabytes) << 20 : 0);
    facts.put(Probe.STARTUP_MEM, heap.level());
    threads.startSampling();
    threads.main.leave(Probe.OVERHEAD_NANOS);
  }

  static boolean isOn() {
    return current != null;
  }

  /** The calling thread's timeline. */
  static Timeline timeline() {
    Recording recording = current;
    return recording == null ? NOWHERE : recording.threads.current();
  }

  static void begin(Object task, Object conf, boolean isMap) {
    stop();
    try {
      current = broken ? null : new Recording(task, conf, isMap);
      jvmIsFresh = false;
    } catch (Throwable e) {
      giveUp(e);
    }
  }

  static void noteSplit(Object split) {
    Recording recording = current;
    if (recording != null) {
      try {
        recording.facts.put(Probe.INPUT_ID, LogicalInput.idOf(split, recording.conf));
      } catch (Throwable e) {
        // A kind of split that names no input. The rest of the profile still holds.
        recording.facts.put(Probe.INPUT_ID, 0L);
      }
    }
  }

  /** The first record that the task reads ends its set-up. A combiner's records don't count. */
  static void beforeRecord() {
    Recording recording = current;
    if (recording != null) {
      Timeline timeline = recording.threads.current();
      if (!recording.sawRecords && timeline.isOutermost()) {
        recording.moveOnTo(Probe.FUNCTION_NANOS);
      }
      timeline.mark(Timeline.READING);
    }
  }

  static void afterLastRecord() {
    Recording recording = current;
    if (recording != null && recording.threads.current().isOutermost()) {
      recording.moveOnTo(Probe.FUNCTION_NANOS);
      recording.moveOnTo(Probe.CLEANUP_NANOS);
    }
  }

  /** For a task that stopped before its last record. */
  static void beforeCommit() {
    Recording recording = current;
    if (recording != null && recording.sawRecords) {
      recording.moveOnTo(Probe.CLEANUP_NANOS);
    }
  }

  private synchronized void moveOnTo(Probe next) {
    if (next.compareTo(stage) > 0) {
      try {
        facts.put(stage == Probe.SETUP_NANOS ? Probe.SETUP_MEM : Probe.FUNCTION_MEM, heap.growth());
      } catch (Throwable e) {
        giveUp(e);
      }
      stage = next;
      sawRecords = true;
      threads.main.moveOnTo(next);
    }
  }

  /** A map merges each partition on its own, in passes that are counted from here. */
  static void beforeMerge() {
    Recording recording = current;
    if (recording != null) {
      recording.passesOfPartition = 0;
    }
  }

  /** Notes a sorted run that an {@code IFile.Writer} has finished. */
  static void afterRun(Object writer) {
    Recording recording = current;
    if (recording == null) {
      return;
    }
    try {
      Timeline timeline = timeline();
      if (timeline.span() == Probe.SPILL_NANOS) {
        timeline.count(Probe.SPILL_RECORDS, (Long) Reflection.field(writer, "numRecordsWritten"));
        timeline.count(Probe.SPILL_RAW_BYTES, (Long) Reflection.call(writer, "getRawLength"));
        timeline.count(Probe.SPILL_BYTES, (Long) Reflection.call(writer, "getCompressedLength"));
      } else if (timeline.span() == Probe.MERGE_NANOS && recording.isMap) {
        long most = recording.facts.getOrDefault(Probe.MERGE_PASSES, 0L);
        recording.facts.put(Probe.MERGE_PASSES, Math.max(most, ++recording.passesOfPartition));
      } else if (timeline.span() == Probe.MERGE_NANOS) {
        timeline.count(Probe.MERGE_PASSES, 1);
      }
    } catch (Throwable e) {
      giveUp(e);
    }
  }

  /** Leaves the profile in the task's counters, which Hadoop is about to report one last time. */
  static void end() {
    Recording recording = current;
    try {
      if (recording != null && !broken) {
        recording.publish();
      }
    } catch (Throwable e) {
      giveUp(e);
    }
    stop();
  }

  private void publish() throws ReflectiveOperationException {
    if (!sawRecords) {
      Agent.report("the probes saw no records go by, as on a Hadoop that they don't know");
      return;
    }
    threads.stopSampling();
    threads.main.enter(Probe.OVERHEAD_NANOS);
    facts.put(Probe.CLEANUP_MEM, heap.growth());
    facts.put(Probe.VERSION, Probe.CURRENT_VERSION);
    long[] totals = threads.totals(nanosPerMark());
    for (Map.Entry<Probe, Long> fact : facts.entrySet()) {
      totals[fact.getKey().ordinal()] += fact.getValue();
    }
    TaskCounters.add(task, totals);
  }

  /** Times the probes of a record, as this JVM has compiled them: the best of several rounds. */
  private static double nanosPerMark() {
    int records = 2000;
    long best = Long.MAX_VALUE;
    for (int round = 0; round < 100; round++) {
      long start = System.nanoTime();
      for (int i = 0; i < records; i++) {
        MapProbes.serialize();
        MapProbes.serialized();
      }
      best = Math.min(best, System.nanoTime() - start);
    }
    return best / (2.0 * records);
  }

  static void giveUp(Throwable cause) {
    broken = true;
    stop();
    Agent.report(cause.toString());
  }

  private static void stop() {
    Recording recording = current;
    current = null;
    if (recording != null) {
      recording.threads.stopSampling();
    }
  }
}
