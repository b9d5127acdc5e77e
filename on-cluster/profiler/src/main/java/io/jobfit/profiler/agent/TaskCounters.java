package io.jobfit.profiler.agent;

import io.jobfit.contract.Probe;

/** A task's Hadoop counters, of which a job may only have so many. */
final class TaskCounters {
  private static final int DEFAULT_LIMIT = 120;
  private static final int MOST_OWN_GROUPS = 20;

  private final Object counters;
  private final int limit;

  TaskCounters(Object task, Object conf) throws ReflectiveOperationException {
    counters = Reflection.field(task, "counters");
    String set =
        Reflection.setting(conf, "mapreduce.job.counters.max", "mapreduce.job.counters.limit");
    // The application master goes by the site's limit, so a job's higher one proves nothing.
    limit = set.isEmpty() ? DEFAULT_LIMIT : Math.min(DEFAULT_LIMIT, Integer.parseInt(set));
  }

  /** Adds the values that are not zero, given by ordinal, unless the job might lack the room. */
  void add(long[] values) throws ReflectiveOperationException {
    if (!hasRoom()) {
      Agent.report("its own counters leave too little room under Hadoop's limit of " + limit);
      return;
    }
    // Backwards, so that the version, which says that the profile is whole, comes last.
    Probe[] probes = Probe.values();
    for (int i = probes.length - 1; i >= 0; i--) {
      if (values[i] != 0) {
        Object counter = Reflection.call(counters, "findCounter", Probe.GROUP, probes[i].name());
        counter.getClass().getMethod("increment", long.class).invoke(counter, values[i]);
      }
    }
  }

  /** The limit is on the whole job, so room is left for other tasks with as many other names. */
  private boolean hasRoom() throws ReflectiveOperationException {
    int groups = 0;
    int own = 0;
    for (Object group : (Iterable<?>) counters) {
      String name = (String) Reflection.call(group, "getName");
      if (!name.endsWith(".TaskCounter") && !name.endsWith(".FileSystemCounter")) {
        groups++;
        own += (Integer) Reflection.call(group, "size");
      }
    }
    return groups <= MOST_OWN_GROUPS && 2 * own + Probe.values().length <= limit;
  }
}
