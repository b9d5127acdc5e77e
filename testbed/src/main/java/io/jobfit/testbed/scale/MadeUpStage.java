package io.jobfit.testbed.scale;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The tasks of one stage of a made-up Spark or Tez run, which take their turns in so many slots.
 */
record MadeUpStage(long startMs, List<Task> tasks) {
  /** What it read and wrote is in bytes. */
  record Task(
      int index,
      int slot,
      long startMs,
      long finishMs,
      long cpuMs,
      long read,
      long written,
      long heapBytes) {}

  private record Slot(int number, long freeMs) {}

  /** A scan, and then an aggregation if the family has one. */
  static List<MadeUpStage> of(
      MadeUpFamily family, int slots, long startMs, SplittableRandom random) {
    MadeUpStage scan =
        run(
            family,
            family.mapsOfOneRun(random),
            family.splitBytes(),
            family.selectivity(),
            slots,
            startMs,
            random);
    if (family.reduces() == 0) {
      return List.of(scan);
    }
    long shuffled = scan.tasks.stream().mapToLong(Task::written).sum();
    return List.of(
        scan,
        run(
            family,
            family.reduces(),
            shuffled / family.reduces(),
            0.1,
            slots,
            scan.endMs() + 50,
            random));
  }

  private static MadeUpStage run(
      MadeUpFamily family,
      int count,
      long bytes,
      double selectivity,
      int slots,
      long startMs,
      SplittableRandom random) {
    PriorityQueue<Slot> free =
        new PriorityQueue<>(Comparator.comparingLong(Slot::freeMs).thenComparingInt(Slot::number));
    IntStream.range(0, slots).forEach(slot -> free.add(new Slot(slot, startMs)));
    List<Task> tasks = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      Slot slot = free.remove();
      long read = (long) (bytes * random.nextDouble(0.9, 1));
      long cpuMs = 200 + (long) (read * family.nanosPerByte() / 1e6);
      long start = slot.freeMs() + 5 + random.nextInt(20);
      long finish = start + (long) (cpuMs * random.nextDouble(1.05, 1.3));
      long heapBytes = (long) (((long) family.usedMb() << 20) * random.nextDouble(0.9, 1));
      tasks.add(
          new Task(
              index,
              slot.number(),
              start,
              finish,
              cpuMs,
              read,
              (long) (read * selectivity),
              heapBytes));
      free.add(new Slot(slot.number(), finish));
    }
    return new MadeUpStage(startMs, tasks);
  }

  long endMs() {
    return tasks.stream().mapToLong(Task::finishMs).max().orElse(startMs);
  }
}
