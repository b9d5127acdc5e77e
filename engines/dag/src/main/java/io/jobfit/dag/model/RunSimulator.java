package io.jobfit.dag.model;

import io.jobfit.dag.model.FittedStage.Setting;
import io.jobfit.dag.model.StageObservation.Sample;
import java.util.Arrays;
import java.util.List;

/**
 * Lays the baseline's stages on the slots that some settings give. It first simulates the baseline
 * itself, and keeps what each stage took beyond that, so the baseline comes out as it ran.
 */
final class RunSimulator {
  private static final double DISK_BYTES_PER_MS = 100e3;

  /** The cluster was full if dynamic allocation should have given this many times as much. */
  private static final double UNMET_DEMAND = 1.5;

  /** The most of a stage's real time that is put down to new JVMs. */
  private static final double MOST_RELAUNCH_SHARE = 0.8;

  private final RunObservation baseline;
  private final List<FittedStage> stages;
  private final StageOrder order;
  private final Unexplained[] unexplained;

  /**
   * For each stage, the one that decides its partitions: itself, or that which filled its cache.
   */
  private final int[] partitioners;

  private int clusterLimit = Integer.MAX_VALUE;
  private final double lifetimeFactor;

  /** How a stage of the baseline differed from its simulation. */
  private static final class Unexplained {
    final Chance coldShare = new Chance();
    final Chance anyCold = new Chance();
    double factor = 1;
    double ms;
    double taskMs = 1;
    double relaunchShare = 1;
  }

  /** A probability, and how it fell in the baseline. That counts the less, the more it changes. */
  private static final class Chance {
    private double expected;
    private double real;

    void set(double expected, double real) {
      this.expected = expected;
      this.real = real;
    }

    double given(double now) {
      double alike =
          now == expected ? 1 : now < expected ? now / expected : (1 - now) / (1 - expected);
      return Math.max(0, Math.min(1, now + (real - expected) * alike));
    }
  }

  RunSimulator(RunObservation baseline, List<FittedStage> stages) {
    this.baseline = baseline;
    this.stages = stages;
    this.order = new StageOrder(baseline.stages(), baseline.dag().durationMs());
    this.unexplained = new Unexplained[stages.size()];
    Arrays.setAll(unexplained, i -> new Unexplained());
    this.partitioners = new int[stages.size()];
    for (int i = 0; i < partitioners.length; i++) {
      int source = baseline.caches().source(i);
      boolean inherits =
          source >= 0 && stages.get(source).seen.count() == stages.get(i).seen.count();
      partitioners[i] = inherits ? partitioners[source] : i;
    }
    DagForecast replay = new Pass(baseline.settings(), 1, true).run();
    if (baseline.settings().allocation().isDynamic()
        && replay.peakExecutors() > UNMET_DEMAND * baseline.supply().peak()) {
      clusterLimit = baseline.supply().peak();
      replay = new Pass(baseline.settings(), 1, true).run();
    }
    double lifetimeSeconds =
        baseline.dag().executors().stream().mapToDouble(its -> its.endMs() - its.startMs()).sum()
            / 1000;
    this.lifetimeFactor = ObservedRun.ratio(lifetimeSeconds, replay.executorSeconds());
  }

  /** Whether the baseline got far fewer executors than dynamic allocation must have asked for. */
  boolean clusterWasFull() {
    return clusterLimit < Integer.MAX_VALUE;
  }

  DagForecast simulate(DagSettings settings, double inputScale) {
    DagForecast run = new Pass(settings, inputScale, false).run();
    // How early dynamic allocation let executors go says nothing of a fixed number.
    boolean alike =
        settings.allocation().isDynamic() == baseline.settings().allocation().isDynamic();
    return new DagForecast(
        run.seconds(),
        0,
        run.executorSeconds() * (alike ? lifetimeFactor : 1),
        run.peakExecutors(),
        run.stages());
  }

  /** One simulated run. */
  private final class Pass {
    private final DagSettings settings;
    private final double inputScale;
    private final boolean calibrating;
    private final int executors;
    private final int allSlots;
    private final SlotPool pool;
    private final StageOrder.Clock clock = order.start();
    private final StageForecast[] done = new StageForecast[stages.size()];
    private double warmExecutors;

    Pass(DagSettings settings, double inputScale, boolean calibrating) {
      this.settings = settings;
      this.inputScale = inputScale;
      this.calibrating = calibrating;
      Allocation allocation = settings.allocation();
      this.executors = baseline.executorsUnder(allocation);
      this.allSlots =
          (int) Math.min(Integer.MAX_VALUE, (long) executors * settings.executor().slots());
      this.pool =
          new SlotPool(
              allocation,
              settings.executor().slots(),
              baseline.supply(),
              settings.hardware().executors() != null
                  ? allocation.max()
                  : Math.min(allocation.max(), clusterLimit),
              settings.reusesExecutors());
    }

    DagForecast run() {
      for (int i = 0; i < done.length; i++) {
        done[i] = stage(i);
      }
      double endMs = Math.max(0, clock.runEndMs());
      return new DagForecast(
          endMs / 1000, 0, pool.close(endMs) / 1000, pool.peak(), Arrays.asList(done));
    }

    private StageForecast stage(int i) {
      FittedStage stage = stages.get(i);
      double volume = stage.volume(inputScale);
      FittedStage partitioner = stages.get(partitioners[i]);
      double partitionedVolume = partitioner.volume(inputScale);
      int tasks = partitioner.counts.under(settings.partitions(), allSlots, partitionedVolume);
      double size = volume * stage.seen.count() / tasks;
      int holders =
          settings.allocation().isDynamic() ? Math.max(executors, pool.held()) : executors;
      Setting setting = baseline.setting(i, settings.executor(), holders, inputScale, tasks);
      double recomputeMs = setting.missShare() > 0 ? recomputeMs(i, tasks) : 0;
      TaskTime steady =
          stage
              .steadyTask(size, volume, setting, recomputeMs)
              .slowed(settings.hardware().slowness());
      double taskMs = steady.totalMs() * stage.attemptsPerTask;
      TaskCosts costs = stage.costs;

      double submitMs = clock.submitMs(i);
      // A task that merges several of the baseline's warms its JVM up as those did in a row.
      double merged = Math.max(1, stage.seen.count() / (double) tasks);
      double firstMs = Math.min(costs.warmUpMs(size, 1), costs.warmUpMs(size / merged, merged));
      pool.offer(submitMs, tasks, taskMs, firstMs + (warmExecutors == 0 ? costs.coldJvmMs() : 0));
      int slots = pool.slots();
      ColdStarts cold = coldStarts(i, slots);
      double warmUpMs =
          Math.min(
                  costs.warmUpMs(size, tasks / (double) slots),
                  costs.warmUpMs(size / merged, merged * tasks / slots))
              + cold.share() * costs.coldJvmMs();
      double makespanMs =
          stage.spread.makespanMs(
              tasks,
              slots,
              taskMs,
              1 - steady.overheadMs() / steady.totalMs(),
              stage.counts.isByKey() ? tasks / (double) stage.seen.count() : 1,
              merged,
              warmUpMs,
              firstMs + cold.any() * costs.coldJvmMs());
      double largest =
          partitioner.counts.newFullSplit(settings.partitions(), partitionedVolume, tasks);
      makespanMs = Math.max(makespanMs, warmUpMs + steady.dataMs() * largest);
      // Misses are a few long tasks, which the others wait for, rather than a little of each.
      double missing = stage.newMissShare(setting);
      makespanMs += recomputeMs * Math.min(1, missing * tasks) * (1 - missing) * (1 - 1.0 / slots);
      double workMs = tasks * taskMs + slots * warmUpMs;
      double modelledEndMs =
          Math.max(pool.meanStartMs() + makespanMs, pool.lastStartMs() + firstMs + taskMs);
      double relaunchMs = relaunchMs(i, submitMs, tasks / (double) slots, taskMs, cold.share());
      double endMs = calibrated(i, submitMs, modelledEndMs, firstMs + taskMs / merged, relaunchMs);
      endMs = modelledEndMs + (endMs - modelledEndMs) * stage.missesLeft(setting) + relaunchMs;
      pool.occupy(
          workMs + slots * relaunchMs,
          Math.min(endMs, modelledEndMs + relaunchMs),
          cold.executors());
      if (!stage.seen.stage().cachedIds().isEmpty()) {
        pool.keep(cold.executors());
      }
      clock.finish(i, endMs);
      return new StageForecast(
          stage.seen.stage(),
          submitMs / 1000,
          endMs / 1000,
          tasks,
          slots,
          new TaskTime(
              steady.overheadMs(),
              steady.dataMs(),
              (warmUpMs + relaunchMs) * slots / tasks,
              steady.fetchWaitMs(),
              steady.spillMs(),
              steady.cacheMissMs()),
          stage.spillBytes(size, setting) * tasks,
          setting.missShare());
    }

    /**
     * What the stage loses to new JVMs, for the tasks that could have had a used one. They all take
     * about as long to start, so the more that outweighs a task, the more whole its waves are.
     */
    private double relaunchMs(
        int i, double submitMs, double waves, double taskMs, double coldShare) {
      double eachMs = baseline.relaunchMs().getOrDefault(stages.get(i).seen.stage().id(), 0.0);
      if (settings.reusesExecutors() || eachMs == 0) {
        return 0;
      }
      double ms =
          eachMs * (waves + (Math.ceil(waves) - waves) * eachMs / (eachMs + taskMs) - coldShare);
      if (calibrating && ms > 0) {
        double realMs = Math.max(0, stages.get(i).seen.finishMs() - submitMs);
        unexplained[i].relaunchShare = Math.min(1, MOST_RELAUNCH_SHARE * realMs / ms);
      }
      return ms * unexplained[i].relaunchShare;
    }

    private double recomputeMs(int i, int tasks) {
      double diskBytes = baseline.caches().diskBytes(i) * inputScale;
      StageForecast source = done[baseline.caches().source(i)];
      TaskTime filling = source.meanTask();
      double computeMs = (filling.dataMs() + filling.fetchWaitMs()) * source.tasks();
      return (diskBytes > 0 ? Math.min(computeMs, diskBytes / DISK_BYTES_PER_MS) : computeMs)
          / tasks;
    }

    /**
     * Tasks go to their cached data, or else to executors as those come. With slots to spare they
     * are dealt out at random, and may land on a JVM that has yet to run anything.
     */
    private ColdStarts coldStarts(int i, int slots) {
      StageObservation seen = stages.get(i).seen;
      int slotsEach = settings.executor().slots();
      int present = Math.floorDiv(pool.freeAtOnce(), slotsEach);
      int used = (int) Math.ceil(slots / (double) slotsEach);
      double warm = Math.min(warmExecutors, pool.held());
      double share = Math.max(0, 1 - warm / used);
      double any = Math.min(1, share * used);
      if (!seen.readsCache() && present > used) {
        used = Math.min(slots, present);
        share = Math.max(0, 1 - warm / present);
        any = share == 0 ? 0 : used > warm ? 1 : 1 - Math.pow(1 - share, used);
      }
      Unexplained its = unexplained[i];
      if (calibrating) {
        double real = seen.mean(task -> task.wave() == 0, task -> task.cold() ? 1 : 0);
        its.coldShare.set(share, Double.isNaN(real) ? share : real);
        its.anyCold.set(any, seen.tasks().stream().anyMatch(Sample::cold) ? 1 : 0);
      }
      share = its.coldShare.given(share);
      warmExecutors = warm + share * used;
      return new ColdStarts(used, share, its.anyCold.given(any));
    }

    /**
     * What the simulation misses of a stage that had its slots to itself is a matter of its last
     * tasks, and grows with a task's time. Where slots were shared, or came and went, it is a
     * matter of capacity, and grows with the stage's time.
     */
    private double calibrated(
        int i, double submitMs, double endMs, double taskMs, double relaunchMs) {
      Unexplained its = unexplained[i];
      StageObservation seen = stages.get(i).seen;
      if (calibrating) {
        double realEndMs = seen.finishMs() - relaunchMs;
        boolean capacity = order.overlaps(i) || executorsChanged(seen);
        its.factor = capacity ? (realEndMs - submitMs) / (endMs - submitMs) : 1;
        its.ms = capacity ? 0 : realEndMs - endMs;
        its.taskMs = taskMs;
        return realEndMs;
      }
      double lengthMs = endMs - submitMs;
      // Waits for locality, commits and the like do not grow with a task, so only a task's worth
      // does.
      double ofTasksMs = Math.min(its.ms, its.taskMs);
      double extraMs = its.ms + ofTasksMs * (taskMs / its.taskMs - 1);
      double realMs = seen.finishMs() - seen.stage().submitMs();
      double leastMs = its.ms < 0 ? lengthMs * realMs / (realMs - its.ms) : 0;
      return submitMs + Math.max(leastMs, lengthMs * its.factor + extraMs);
    }

    private boolean executorsChanged(StageObservation seen) {
      return settings.allocation().isDynamic()
          || baseline.dag().executors().stream().anyMatch(its -> its.endMs() < seen.finishMs());
    }
  }

  /**
   * @param executors how many a stage runs on
   * @param share of its slots that are in a JVM that has run nothing
   * @param any the chance that one is
   */
  private record ColdStarts(int executors, double share, double any) {}
}
