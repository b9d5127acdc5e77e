package io.jobfit.profiler.agent;

import io.jobfit.contract.Probe;

/** Puts a profile among a task's Hadoop counters, of which a job may only have so many. */
final class TaskCounters {
  private static final int HADOOP_1_LIMIT = 120;

  private TaskCounters() {}

  /** Adds the values that are not zero, given by ordinal. */
  static void add(Object task, long[] values) throws ReflectiveOperationException {
    Object counters = Reflection.field(task, "counters");
    // From Hadoop 2 on, the class extends AbstractCounters, which knows the exempt group.
    boolean unlimited = counters.getClass().getSuperclass() != Object.class;
    Probe[] probes = Probe.values();
    // Room is left for the job's other tasks to have as many counters again, by other names.
    if (!unlimited
        && 2 * (Integer) Reflection.call(counters, "size") + probes.length > HADOOP_1_LIMIT) {
      Agent.report("its own counters leave too little room under Hadoop's limit");
      return;
    }
    // Backwards, so that the version, which says that the profile is whole, comes last.
    for (int i = probes.length - 1; i >= 0; i--) {
      if (values[i] != 0) {
        Object counter =
            unlimited
                ? Reflection.call(
                    counters, "findCounter", Probe.UNLIMITED_GROUP, probes[i].unlimitedName())
                : Reflection.call(counters, "findCounter", Probe.GROUP, probes[i].name());
        counter.getClass().getMethod("increment", long.class).invoke(counter, values[i]);
      }
    }
  }
}
