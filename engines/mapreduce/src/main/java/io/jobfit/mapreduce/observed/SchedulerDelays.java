package io.jobfit.mapreduce.observed;

import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.JobConf;
import io.jobfit.mapreduce.run.Run.Generation;
import io.jobfit.mapreduce.schedule.Delays;
import io.jobfit.mapreduce.settings.Setting;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * Reads a scheduler's delays from a run. One that the run never met follows from the heartbeats.
 */
public final class SchedulerDelays {
  private static final double HADOOP_1_HEARTBEAT_SECONDS = 3;

  /** A longer delay was a wait for other jobs' containers, and is not the scheduler's own. */
  private static final double MOST_BEATS = 5;

  private SchedulerDelays() {}

  public static Delays of(Observation observed) {
    double first = observed.sinceLaunch(observed.maps().all().get(0).startMs());
    long lastFinish = Math.max(observed.maps().lastFinishMs(), observed.reduces().lastFinishMs());
    double commit = observed.seconds() - observed.sinceLaunch(lastFinish);
    if (observed.run().uber()) {
      return new Delays(first, 0, 0, commit, 0, 0);
    }
    JobConf conf = observed.conf();
    boolean yarn = observed.run().generation() == Generation.YARN;
    double nodeBeat =
        yarn
            ? conf.number(1000, "yarn.resourcemanager.nodemanagers.heartbeat-interval-ms") / 1000
            : HADOOP_1_HEARTBEAT_SECONDS;
    double masterBeat =
        yarn
            ? conf.number(1000, "yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms") / 1000
            : 0;
    double most = MOST_BEATS * Math.max(1, Math.max(nodeBeat, masterBeat));
    // A freed container waits for its node's heartbeat and then the master's. A new request waits
    // for one more of the master's.
    double regrant = Math.min(most, regrant(observed).orElse(nodeBeat / 2 + masterBeat));
    double reduceGrant = Math.min(most, reduceGrant(observed).orElse(regrant + masterBeat));
    // The Capacity scheduler grants local maps all at once, and anything else one per heartbeat.
    boolean burst = yarn && (!fair(conf) || conf.flag(false, "yarn.scheduler.fair.assignmultiple"));
    double mapRamp = ramp(observed, observed.maps()).orElse(burst ? 0 : nodeBeat);
    boolean late = observed.settings().get(Setting.SLOWSTART) == 1 || !yarn;
    double reduceRamp = late ? ramp(observed, observed.reduces()).orElse(nodeBeat) : nodeBeat;
    return new Delays(
        first,
        regrant,
        reduceGrant,
        commit,
        Math.min(nodeBeat, mapRamp),
        Math.min(nodeBeat, reduceRamp));
  }

  static boolean fair(JobConf conf) {
    return conf.textOrEmpty("yarn.resourcemanager.scheduler.class").contains("Fair");
  }

  /** Pairs each later start on a node with the earliest end there whose container was free. */
  private static OptionalDouble regrant(Observation observed) {
    List<Attempt> maps = observed.maps().all();
    long lastMapStart = maps.get(maps.size() - 1).startMs();
    boolean shared = observed.run().generation() == Generation.YARN;
    List<Double> gaps = new ArrayList<>();
    for (List<Attempt> onHost : observed.concurrency().byHost().values()) {
      List<Attempt> rivals =
          onHost.stream().filter(task -> shared || task.kind() == Attempt.Kind.MAP).toList();
      long[] ends = rivals.stream().mapToLong(Attempt::finishMs).sorted().toArray();
      int free = 0;
      for (long start : rivals.stream().mapToLong(Attempt::startMs).sorted().toArray()) {
        if (start <= lastMapStart && free < ends.length && ends[free] < start) {
          gaps.add((start - ends[free++]) / 1000.0);
        }
      }
    }
    return median(gaps.stream());
  }

  /** Known only if nothing but slow start held the first reducer back. */
  private static OptionalDouble reduceGrant(Observation observed) {
    List<Attempt> maps = observed.maps().all();
    int needed = (int) Math.ceil(observed.settings().get(Setting.SLOWSTART) * maps.size() - 1e-6);
    if (observed.reduces().isEmpty() || needed == 0 || observed.run().conf() == null) {
      return OptionalDouble.empty();
    }
    long due = maps.stream().mapToLong(Attempt::finishMs).sorted().toArray()[needed - 1];
    boolean mapsWaited =
        observed.run().generation() == Generation.YARN && maps.get(maps.size() - 1).startMs() > due;
    long start = observed.reduces().all().get(0).startMs();
    return mapsWaited || start < due
        ? OptionalDouble.empty()
        : OptionalDouble.of((start - due) / 1000.0);
  }

  /** The gap between starts on one node, before any of these tasks had ended. */
  private static OptionalDouble ramp(Observation observed, Tasks tasks) {
    if (tasks.isEmpty()) {
      return OptionalDouble.empty();
    }
    Attempt.Kind kind = tasks.all().get(0).kind();
    long firstEnd = tasks.all().stream().mapToLong(Attempt::finishMs).min().orElseThrow();
    return median(
        observed.concurrency().byHost().values().stream()
            .map(
                onHost ->
                    onHost.stream()
                        .filter(task -> task.kind() == kind && task.startMs() < firstEnd)
                        .mapToLong(Attempt::startMs)
                        .summaryStatistics())
            .filter(starts -> starts.getCount() > 1)
            .map(starts -> (starts.getMax() - starts.getMin()) / 1000.0 / (starts.getCount() - 1)));
  }

  private static OptionalDouble median(Stream<Double> values) {
    List<Double> sorted = values.sorted(Comparator.naturalOrder()).toList();
    return sorted.isEmpty()
        ? OptionalDouble.empty()
        : OptionalDouble.of(sorted.get(sorted.size() / 2));
  }
}
