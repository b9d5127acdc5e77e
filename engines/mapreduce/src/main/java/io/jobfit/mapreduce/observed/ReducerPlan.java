package io.jobfit.mapreduce.observed;

import io.jobfit.core.run.RunStatus;
import io.jobfit.core.run.Submitter;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.run.JobConf;
import io.jobfit.mapreduce.run.Lineage;
import io.jobfit.mapreduce.run.Lineage.Trait;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What decides a job's reducer count. Hive and Pig save only the result, so the cause is inferred
 * by comparing it with their own estimate, and with the other stages of the same execution.
 *
 * @param estimateKey the engine's setting for bytes per reducer; null for other jobs
 * @param inputBytes the input that the engine's estimate divides
 * @param most the engine's cap on its estimate
 */
public record ReducerPlan(
    Cause cause, int observed, @Nullable Setting estimateKey, double inputBytes, double most) {

  private static final int MOST_TABLES_OF_A_CROSS_JOIN = 8;

  /** Why the job had as many reducers as it did. */
  public enum Cause {
    /** Nothing changes the count: there are no reducers, or the query's plan needs this many. */
    FIXED,
    /** The job or the user gave a number. */
    FORCED,
    /** Hive or Pig divided the input by the bytes per reducer. */
    ESTIMATED
  }

  /** Infers the cause, with the help of any runs of the same execution among these. */
  public static ReducerPlan of(Observation observation, List<Run> knownRuns) {
    Run run = observation.run();
    Submitter submitter = run.submitter();
    int count = run.reduces();
    if (count == 0 || (submitter != Submitter.HIVE && submitter != Submitter.PIG)) {
      return new ReducerPlan(count == 0 ? Cause.FIXED : Cause.FORCED, count, null, 0, 0);
    }
    Setting key = estimateKey(submitter);
    Cause cause =
        submitter == Submitter.HIVE ? hiveCause(run, siblings(run, knownRuns)) : pigCause(run);
    double perReducer = observation.settings().get(key);
    double bytes = observation.inputBytes();
    if (cause == Cause.ESTIMATED && count < most(run)) {
      // The engine goes by file sizes, which are not quite the bytes read.
      bytes = Math.max((count - 0.99) * perReducer, Math.min(count * perReducer, bytes));
    }
    return new ReducerPlan(cause, count, key, bytes, most(run));
  }

  /** The value of the reducer setting that the user's script or job has. */
  public int setting() {
    return cause == Cause.FORCED || observed == 0 ? observed : -1;
  }

  public int count(Settings settings, double inputScale) {
    double forced = settings.get(Setting.REDUCES);
    if (cause == Cause.FIXED || (forced <= 0 && estimateKey == null)) {
      return observed;
    }
    return forced > 0
        ? (int) forced
        : estimate(
            inputBytes * inputScale, settings.get(Objects.requireNonNull(estimateKey)), most);
  }

  /** Whether a Hive stage writes to a table, and not just to the next stage or the client. */
  public static boolean writesTable(Run run) {
    return run.counters().total().keySet().stream()
        .anyMatch(name -> name.matches(".*RECORDS_OUT_[1-9]\\d*_.+"));
  }

  /** Whether no later MapReduce stage can follow. {@code Stage-0} moves or fetches the result. */
  public static boolean mayBeLast(Run run) {
    List<String> next = run.lineage().nextStages();
    return next == null || next.isEmpty() || next.contains("Stage-0") || writesTable(run);
  }

  private static Cause hiveCause(Run run, List<Run> siblings) {
    int count = run.reduces();
    List<Run> forcedSiblings =
        siblings.stream().filter(other -> other.reduces() > 0 && !asEstimated(other)).toList();
    boolean forcedAlike = forcedSiblings.stream().anyMatch(other -> other.reduces() == count);
    if (count == 1) {
      boolean othersDiffer = siblings.stream().anyMatch(other -> other.reduces() > 1);
      boolean othersForced = forcedSiblings.stream().anyMatch(other -> other.reduces() > 1);
      if (mayNeedOneReducer(run, siblings) || othersForced || (othersDiffer && !asEstimated(run))) {
        return Cause.FIXED;
      }
      forcedAlike = forcedSiblings.stream().anyMatch(other -> !mayNeedOneReducer(other, siblings));
    }
    if (asEstimated(run) && !forcedAlike) {
      return Cause.ESTIMATED;
    }
    // A bucketed table gets a reducer for each bucket.
    return writesTable(run) && !forcedAlike ? Cause.FIXED : Cause.FORCED;
  }

  private static boolean mayNeedOneReducer(Run run, List<Run> siblings) {
    Lineage lineage = run.lineage();
    boolean laterStage =
        siblings.stream().anyMatch(other -> other.reduces() > 0 && other.startMs() > run.startMs());
    return hasNoKey(run)
        || lineage.traits().contains(Trait.ORDERED_INSIDE)
        || (lineage.traits().contains(Trait.ORDERED) && mayBeLast(run) && !laterStage);
  }

  /**
   * A cross join's many records come as one group for each table, and Hive gives it one reducer.
   */
  private static boolean hasNoKey(Run run) {
    Tasks reducers = Tasks.of(run, Attempt.Kind.REDUCE);
    double groups = reducers.mean(Counter.REDUCE_INPUT_GROUPS);
    return run.reduces() == 1
        && groups >= 1
        && groups <= MOST_TABLES_OF_A_CROSS_JOIN
        && reducers.mean(Counter.REDUCE_INPUT_RECORDS) >= 1000 * groups;
  }

  private static Cause pigCause(Run run) {
    JobConf conf = Observation.confOf(run);
    boolean told = conf.entry("pig.info.reducers.requested.parallel") != null;
    boolean parallel =
        conf.number(-1, "pig.info.reducers.requested.parallel") > 0
            || conf.number(-1, "pig.info.reducers.default.parallel") > 0;
    return (told ? !parallel : asEstimated(run)) ? Cause.ESTIMATED : Cause.FORCED;
  }

  private static boolean asEstimated(Run run) {
    Tasks maps = Tasks.of(run, Attempt.Kind.MAP);
    double bytes = maps.mean(Tasks::inputBytes) * run.maps();
    double perReducer = run.settings().get(estimateKey(run.submitter()));
    return run.reduces() >= estimate(bytes * 0.9, perReducer, most(run))
        && run.reduces() <= estimate(bytes * 1.1, perReducer, most(run));
  }

  private static int estimate(double bytes, double bytesPerReducer, double most) {
    return (int) Math.max(1, Math.min(most, Math.ceil(bytes / bytesPerReducer)));
  }

  private static Setting estimateKey(Submitter submitter) {
    return submitter == Submitter.HIVE
        ? Setting.HIVE_BYTES_PER_REDUCER
        : Setting.PIG_BYTES_PER_REDUCER;
  }

  private static double most(Run run) {
    JobConf conf = Observation.confOf(run);
    return run.submitter() == Submitter.HIVE
        ? conf.number(1009, "hive.exec.reducers.max")
        : conf.number(999, "pig.exec.reducers.max");
  }

  private static List<Run> siblings(Run run, List<Run> knownRuns) {
    String execution = run.lineage().execution();
    return knownRuns.stream()
        .filter(other -> execution != null && execution.equals(other.lineage().execution()))
        .filter(other -> other.status() == RunStatus.SUCCEEDED)
        .filter(other -> !other.jobId().equals(run.jobId()))
        .toList();
  }
}
