package io.jobfit.testbed.scale;

import com.google.common.base.Strings;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.apache.avro.io.BinaryEncoder;

/** One run of a made-up family, whose tasks take their turns in a share of 20 nodes. */
final class MadeUpRun {
  private static final int NODES = 20;
  private static final int AT_ONCE = 40;
  private static final long MB = 1 << 20;

  private final MadeUpFamily family;
  private final String id;
  private final RecordedEvents events;
  private final BinaryEncoder out;
  private final SplittableRandom random;
  private final Map<String, Long> totals = new HashMap<>();

  MadeUpRun(MadeUpFamily family, String id, RecordedEvents events, BinaryEncoder out) {
    this.family = family;
    this.id = id;
    this.events = events;
    this.out = out;
    this.random = new SplittableRandom(id.hashCode());
  }

  void write(long submitMs) throws IOException {
    int maps = family.mapsOfOneRun(random);
    long launchMs = submitMs + 4000;
    Map<String, Object> job =
        Map.of(
            "jobid",
            "job_" + id,
            "jobName",
            family.name(),
            "userName",
            family.user(),
            "submitTime",
            submitMs,
            "startTime",
            submitMs + 1500,
            "launchTime",
            launchMs,
            "totalMaps",
            maps,
            "totalReduces",
            family.reduces());
    for (String type :
        List.of(
            "AM_STARTED", "JOB_SUBMITTED", "JOB_QUEUE_CHANGED", "JOB_INITED", "JOB_INFO_CHANGED")) {
      events.write(type, job, out);
    }
    long mapsEnd = tasks("MAP", maps, launchMs + 2000, this::mapCounters);
    Map<String, Long> ofMaps = Map.copyOf(totals);
    long end = tasks("REDUCE", family.reduces(), mapsEnd + 1500, () -> reduceCounters(ofMaps));
    Map<String, Long> ofReduces = new HashMap<>(totals);
    ofMaps.forEach((name, value) -> ofReduces.merge(name, -value, Long::sum));
    events.write(
        "JOB_FINISHED",
        Map.of(
            "jobid",
            "job_" + id,
            "finishTime",
            end + 100,
            "finishedMaps",
            maps,
            "finishedReduces",
            family.reduces(),
            "totalCounters",
            totals,
            "mapCounters",
            ofMaps,
            "reduceCounters",
            ofReduces),
        out);
    out.flush();
  }

  /** Returns when the last one ends. */
  private long tasks(String kind, int count, long fromMs, Supplier<Map<String, Long>> work)
      throws IOException {
    PriorityQueue<Long> free = new PriorityQueue<>(Collections.nCopies(AT_ONCE, fromMs));
    int firstNode = random.nextInt(NODES);
    long end = fromMs;
    for (int number = 0; number < count; number++) {
      Map<String, Long> counters = new HashMap<>(work.get());
      long usedBytes = (long) (family.usedMb() * MB * random.nextDouble(0.9, 1));
      long cpuMs = counters.getOrDefault("CPU_MILLISECONDS", 0L);
      counters.putAll(
          Map.of(
              "GC_TIME_MILLIS",
              cpuMs / 40,
              "PHYSICAL_MEMORY_BYTES",
              usedBytes,
              kind + "_PHYSICAL_MEMORY_BYTES_MAX",
              usedBytes,
              "COMMITTED_HEAP_BYTES",
              usedBytes - 120 * MB,
              "VIRTUAL_MEMORY_BYTES",
              (family.containerMb() + 1800) * MB));
      counters.forEach((name, value) -> totals.merge(name, value, Long::sum));
      long start = free.remove() + random.nextInt(1000);
      long finish = start + 2500 + (long) (cpuMs * random.nextDouble(1, 1.25));
      String task =
          id
              + (kind.equals("MAP") ? "_m_" : "_r_")
              + Strings.padStart(Integer.toString(number), 6, '0');
      String host = "node" + (firstNode + number) % NODES;
      long shuffled = start + 2500 + cpuMs / 4;
      Map<String, Object> fields =
          Map.of(
              "taskid",
              "task_" + task,
              "attemptId",
              "attempt_" + task + "_0",
              "trackerName",
              host,
              "hostname",
              host,
              "startTime",
              start,
              "mapFinishTime",
              finish - cpuMs / 10,
              "shuffleFinishTime",
              shuffled,
              "sortFinishTime",
              shuffled + cpuMs / 20,
              "finishTime",
              finish,
              "counters",
              counters);
      for (String type :
          List.of(
              "TASK_STARTED",
              kind + "_ATTEMPT_STARTED",
              kind + "_ATTEMPT_FINISHED",
              "TASK_FINISHED")) {
        events.write(type, fields, out);
      }
      free.add(finish + 500);
      end = Math.max(end, finish);
    }
    return end;
  }

  private Map<String, Long> mapCounters() {
    long input = (long) (family.splitBytes() * random.nextDouble(0.9, 1));
    long output = (long) (input * family.selectivity());
    long records = output / family.recordBytes();
    long cpuMs = 800 + (long) (input * family.nanosPerByte() / 1e6);
    Map<String, Long> counters =
        new HashMap<>(
            Map.of(
                "HDFS_BYTES_READ",
                input + 120,
                "BYTES_READ",
                input,
                "MAP_INPUT_RECORDS",
                input / family.recordBytes(),
                "MAP_OUTPUT_RECORDS",
                records,
                "CPU_MILLISECONDS",
                cpuMs));
    if (family.reduces() == 0) {
      counters.putAll(Map.of("HDFS_BYTES_WRITTEN", output, "BYTES_WRITTEN", output));
      return counters;
    }
    double spills = (output + 16.0 * records) / (0.8 * family.sortMb() * MB);
    long passes = spills <= 1 ? 1 : spills <= 10 ? 2 : 3;
    counters.putAll(
        Map.of(
            "MAP_OUTPUT_BYTES",
            output,
            "MAP_OUTPUT_MATERIALIZED_BYTES",
            output + 2 * records,
            "SPILLED_RECORDS",
            passes * records,
            "FILE_BYTES_WRITTEN",
            passes * output,
            "FILE_BYTES_READ",
            (passes - 1) * output,
            "CPU_MILLISECONDS",
            cpuMs + passes * output / 40_000));
    return counters;
  }

  private Map<String, Long> reduceCounters(Map<String, Long> ofMaps) {
    double share = random.nextDouble(0.9, 1.1) / family.reduces();
    long bytes = (long) (share * ofMaps.getOrDefault("MAP_OUTPUT_MATERIALIZED_BYTES", 0L));
    long records = bytes / (family.recordBytes() + 2);
    return Map.of(
        "REDUCE_SHUFFLE_BYTES",
        bytes,
        "REDUCE_INPUT_RECORDS",
        records,
        "REDUCE_INPUT_GROUPS",
        records / 10,
        "REDUCE_OUTPUT_RECORDS",
        records / 10,
        "SPILLED_RECORDS",
        records,
        "FILE_BYTES_READ",
        bytes,
        "FILE_BYTES_WRITTEN",
        bytes,
        "HDFS_BYTES_WRITTEN",
        bytes / 10,
        "BYTES_WRITTEN",
        bytes / 10,
        "CPU_MILLISECONDS",
        700 + bytes / 20_000);
  }
}
