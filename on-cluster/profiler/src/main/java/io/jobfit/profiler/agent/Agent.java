package io.jobfit.profiler.agent;

import io.jobfit.contract.Probe;
import java.io.FileOutputStream;
import java.lang.instrument.Instrumentation;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Starts the profiler in a task's JVM, if this task is among those to be profiled. */
public final class Agent {
  /** The newest Java that the profiler has been run on. On a newer one it stays out. */
  private static final int NEWEST_JAVA = 21;

  /** What the profiler has cost before a task began. */
  static final AtomicLong START_NANOS = new AtomicLong();

  private Agent() {}

  /**
   * Called by the JVM, which would abort if this threw.
   *
   * @param options the share of tasks to profile, all if absent; and after a comma, a file to make
   */
  public static void premain(@Nullable String options, Instrumentation instrumentation) {
    long start = System.nanoTime();
    try {
      String[] given = (options == null || options.isEmpty() ? "1" : options).split(",", 2);
      if (given.length > 1) {
        // Hadoop 1's client downloads this file from each task, and gives up if it is missing.
        new FileOutputStream(given[1], true).close();
      }
      String java = System.getProperty("java.specification.version");
      if (!java.startsWith("1.") && Integer.parseInt(java) > NEWEST_JAVA) {
        report("Java " + java + " is newer than the profiler knows");
      } else if (Selection.includes(
          System.getProperty("sun.java.command", ""), Double.parseDouble(given[0]))) {
        instrumentation.addTransformer(Weaver.create(instrumentation));
      }
    } catch (Throwable e) {
      report(e.toString());
    }
    START_NANOS.addAndGet(System.nanoTime() - start);
  }

  /** Does work that a task would not have without jobfit, and keeps its time out of the phases. */
  public static void asOverhead(Runnable work) {
    long start = System.nanoTime();
    long before = START_NANOS.get();
    boolean inTask = Recording.isOn();
    Timeline timeline = Recording.timeline();
    timeline.enter(Probe.OVERHEAD_NANOS);
    try {
      work.run();
    } finally {
      timeline.leave(Probe.OVERHEAD_NANOS);
      if (!inTask) {
        // Not added to, since the work may have been partly counted from within.
        START_NANOS.accumulateAndGet(before + System.nanoTime() - start, Math::max);
      }
    }
  }

  /** Writes to the task's stderr log. */
  static void report(String cause) {
    System.err.println("jobfit: this task runs on without a profile: " + cause);
  }
}
