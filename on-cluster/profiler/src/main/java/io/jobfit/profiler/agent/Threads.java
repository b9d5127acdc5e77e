package io.jobfit.profiler.agent;

import io.jobfit.contract.Probe;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;

/** The timelines of a task's threads, and the thread that samples them. */
@SuppressWarnings("EnumOrdinal") // Arrays by ordinal, for speed. No ordinal leaves the JVM.
final class Threads extends ThreadLocal<Timeline> implements Runnable {
  /** A job that starts threads without end must not fill its heap with timelines. */
  private static final int MOST_THREADS = 128;

  private static final long SHORTEST_PERIOD_NANOS = 2_000_000;
  private static final long LONGEST_PERIOD_NANOS = 20_000_000;

  /** Once a task has had about this many samples, they come less often. */
  private static final int ENOUGH_SAMPLES = 2000;

  final Timeline main;

  /** Not in the timeline, whose cache line the main thread writes to for every record. */
  private final Thread mainThread = Thread.currentThread();

  private final boolean inMap;
  private final List<Timeline> others = new CopyOnWriteArrayList<>();
  private volatile boolean sampling = true;

  /** Made on the task's main thread. */
  Threads(boolean inMap) {
    this.inMap = inMap;
    this.main = new Timeline(inMap, Probe.SETUP_NANOS);
  }

  Timeline current() {
    return Thread.currentThread() == mainThread ? main : get();
  }

  @Override
  protected Timeline initialValue() {
    if (others.size() >= MOST_THREADS) {
      return Recording.NOWHERE;
    }
    Timeline timeline = new Timeline(inMap, Timeline.IDLE);
    others.add(timeline);
    return timeline;
  }

  void startSampling() {
    Thread sampler = new Thread(this, "jobfit profiler");
    sampler.setDaemon(true);
    sampler.start();
  }

  void stopSampling() {
    sampling = false;
  }

  @Override
  public void run() {
    long start = System.nanoTime();
    while (sampling && !Thread.currentThread().isInterrupted()) {
      long period = (System.nanoTime() - start) / ENOUGH_SAMPLES;
      period = Math.max(SHORTEST_PERIOD_NANOS, Math.min(LONGEST_PERIOD_NANOS, period));
      LockSupport.parkNanos(period);
      main.sample(period);
      for (int i = 0; i < others.size(); i++) {
        others.get(i).sample(period);
      }
    }
  }

  /** The sums over all threads, by ordinal. */
  long[] totals(double nanosPerMark) {
    long[] totals = main.totals(nanosPerMark);
    for (Timeline timeline : others) {
      long[] other = timeline.totals(nanosPerMark);
      for (Probe probe : Probe.values()) {
        long amount = probe == Probe.OVERHEAD_NANOS ? 0 : other[probe.ordinal()];
        totals[probe.ordinal()] += amount;
        totals[Probe.BACKGROUND_NANOS.ordinal()] += probe.isPhase() ? amount : 0;
      }
    }
    return totals;
  }
}
