package io.jobfit.tez.history;

import io.jobfit.tez.run.TaskMemory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Tells what a DAG's tasks needed from what their JVMs had. A reused JVM keeps the heap that
 * earlier tasks made it take, so a later task is charged only with what it can have filled.
 */
final class MemoryMeter {
  /** No task is taken to fill its heap faster, nor its rows to swell more. */
  private static final long MOST_BYTES_PER_MS = 1 << 20;

  private static final long MOST_EXPANSION = 10;

  private record Reading(TezAttempt attempt, long besideBufferBytes) {}

  private final List<Reading> readings = new ArrayList<>();

  void add(TezAttempt attempt, long bufferBytes) {
    readings.add(
        new Reading(
            attempt, attempt.heapBytes - (attempt.heapBytes > bufferBytes ? bufferBytes : 0)));
  }

  TaskMemory use() {
    readings.sort(Comparator.comparingLong(reading -> reading.attempt.startMs));
    Set<Container> used = new HashSet<>();
    Map<Boolean, List<Reading>> firstInJvm =
        readings.stream()
            .filter(reading -> reading.attempt.heapBytes > 0)
            .collect(
                Collectors.partitioningBy(
                    reading ->
                        reading.attempt.container == null || used.add(reading.attempt.container)));
    long first =
        firstInJvm.getOrDefault(true, List.of()).stream()
            .mapToLong(Reading::besideBufferBytes)
            .max()
            .orElse(0);
    long later =
        firstInJvm.getOrDefault(false, List.of()).stream()
            .mapToLong(
                reading -> Math.min(reading.besideBufferBytes, first + mostFilled(reading.attempt)))
            .max()
            .orElse(0);
    return new TaskMemory(
        Math.max(first, later),
        Math.max(
            0,
            readings.stream()
                .mapToLong(reading -> reading.attempt.residentBytes - reading.attempt.heapBytes)
                .max()
                .orElse(0)));
  }

  private static long mostFilled(TezAttempt attempt) {
    return Math.max(
        MOST_EXPANSION * attempt.totals.readBytes(),
        MOST_BYTES_PER_MS * (attempt.finishMs - attempt.startMs));
  }
}
