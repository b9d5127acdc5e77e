package io.jobfit.mapreduce.safety;

import io.jobfit.core.run.Submitter;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.Tasks;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.run.Lineage;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.TaskType;

/**
 * Upper bounds on the memory that one side's largest task has needed, in MB. The counters include
 * garbage, so a task may need far less, but history cannot show that.
 *
 * @param physical all that it used
 * @param ownHeap heap that the job itself may need, besides the sort buffer
 * @param outsideHeap the JVM's own memory, native buffers and child processes
 * @param virtualBesideHeap address space, which YARN limits too
 * @param measured false when the history has no memory counters: the whole heap then counts as used
 */
public record MemoryUse(
    double physical,
    double ownHeap,
    double outsideHeap,
    double virtualBesideHeap,
    boolean measured) {

  private static final double MB = 1 << 20;
  private static final double LEAST_OWN_HEAP = 48;

  /** No JVM that has loaded Hadoop uses less than this outside its heap. */
  private static final double LEAST_JVM = 64;

  /** What a JVM usually reserves for classes, code and threads. */
  private static final double USUAL_VIRTUAL_BESIDE_HEAP = 2000;

  static MemoryUse of(Observation observed, TaskType side) {
    Tasks tasks = observed.tasks(side);
    double heap = observed.settings().heapMb(side);
    boolean buffered =
        side == TaskType.MAP && observed.run().reduces() > 0 && observed.run().conf() != null;
    double buffer = buffered ? observed.settings().get(Setting.SORT_MB) : 0;
    double last = tasks.max(Counter.PHYSICAL_MEMORY_BYTES) / MB;
    double physical = Math.max(last, tasks.max(Counter.PHYSICAL_MEMORY_BYTES_MAX) / MB);
    if (physical == 0) {
      return new MemoryUse(0, Math.max(0, heap - buffer), 0, USUAL_VIRTUAL_BESIDE_HEAP, false);
    }
    // The committed heap is a last reading too, so any earlier peak is put down to the heap.
    double committed = tasks.max(Counter.COMMITTED_HEAP_BYTES) / MB;
    double resident = Math.max(0, physical - LEAST_JVM);
    double heapUsed = committed > 0 ? Math.min(resident, committed + physical - last) : resident;
    double virtual =
        Math.max(
                tasks.max(Counter.VIRTUAL_MEMORY_BYTES),
                tasks.max(Counter.VIRTUAL_MEMORY_BYTES_MAX))
            / MB;
    // A child process may have ended before the last reading, so it keeps all of its allowance.
    double outside =
        observed.run().submitter() == Submitter.STREAMING
                || observed.run().has(Lineage.Trait.CHILD_PROCESSES)
            ? Math.max(physical - buffer, observed.settings().containerMb(side) - heapUsed)
            : physical - (committed > 0 ? Math.min(heapUsed, committed) : heapUsed);
    return new MemoryUse(
        physical,
        Math.max(LEAST_OWN_HEAP, heapUsed - buffer),
        outside,
        virtual > heap ? virtual - heap : USUAL_VIRTUAL_BESIDE_HEAP,
        true);
  }

  MemoryUse max(MemoryUse other) {
    return new MemoryUse(
        Math.max(physical, other.physical),
        Math.max(ownHeap, other.ownHeap),
        Math.max(outsideHeap, other.outsideHeap),
        Math.max(virtualBesideHeap, other.virtualBesideHeap),
        measured && other.measured);
  }
}
