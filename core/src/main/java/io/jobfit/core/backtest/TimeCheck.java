package io.jobfit.core.backtest;

import io.jobfit.core.Medians;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.text.Quantity;
import io.jobfit.core.whatif.IntervalScale;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a job's back-test says of its predicted times.
 *
 * @param error the median error of its latest runs, as a share; null if it has no trial
 * @param failure if they are worse than "same as last time" by more than chance: how, as a clause
 */
public record TimeCheck(@Nullable Double error, @Nullable String failure) implements Serializable {
  /** Of a job that has not been tested. */
  public static final TimeCheck NONE = new TimeCheck(null, null);

  /** A script is as poor as its worst stages that make up this share of its time. */
  private static final double TELLING_SHARE = 0.25;

  /** Closer than this, the two errors tie. */
  private static final double LEAST_MARGIN = 0.02;

  /**
   * In standard errors. Under other settings the model has something to add, and must show it.
   * Under the same settings it can at best tie, so only a clear loss counts.
   */
  private static final double MARGIN_FOR_CHANGES = 1;

  private static final double MARGIN_FOR_REPEATS = 2;

  private record Stage(double seconds, TimeCheck check) {}

  /** From the run that each stage starts from, the longest first. */
  public static <R extends JobRun> TimeCheck of(
      Backtest<R> backtest, List<? extends JobRun> baselines) {
    IntervalScale scale = backtest.calibration().scale();
    Map<String, R> byId = new HashMap<>();
    backtest.runs().forEach(run -> byId.put(run.jobId(), run));
    Predicate<Trial> changed =
        trial ->
            trial.settingsChanged()
                && byChoice(
                    Objects.requireNonNull(byId.get(trial.jobId())),
                    Objects.requireNonNull(byId.get(trial.baselineJobId())));
    List<Stage> stages = new ArrayList<>();
    for (JobRun baseline : baselines) {
      List<Trial> latest = new ArrayList<>();
      List<Trial> pairs = new ArrayList<>();
      for (FamilyTrials<?> family : backtest.families()) {
        if (family.newest().family().equals(baseline.family())) {
          latest.addAll(family.fromEarlierRuns(Backtest.NIGHTLY_TRIALS, run -> false));
          pairs.addAll(family.somePairs(run -> false));
        }
      }
      String where = baselines.size() > 1 ? "in its stage %s, ".formatted(baseline.family()) : "";
      stages.add(
          new Stage(
              Objects.requireNonNullElse(baseline.seconds(), 0.0),
              new TimeCheck(
                  Score.of(latest, Trial.Measure.SECONDS).map(Score::error).orElse(null),
                  failure(latest, pairs, changed, scale).map(where::concat).orElse(null))));
    }
    return new TimeCheck(
        stages.stream()
            .flatMap(stage -> Stream.ofNullable(stage.check().error()))
            .filter(
                error ->
                    tell(stages, check -> Objects.requireNonNullElse(check.error(), 0.0) >= error))
            .max(Comparator.naturalOrder())
            .orElse(null),
        stages.stream()
            .flatMap(stage -> Stream.ofNullable(stage.check().failure()))
            .findFirst()
            .filter(any -> tell(stages, check -> check.failure() != null))
            .orElse(null));
  }

  private static boolean tell(List<Stage> stages, Predicate<TimeCheck> chosen) {
    return stages.stream()
            .filter(stage -> chosen.test(stage.check()))
            .mapToDouble(Stage::seconds)
            .sum()
        >= TELLING_SHARE * stages.stream().mapToDouble(Stage::seconds).sum();
  }

  /** Counts of tasks that only followed the input are no change of settings. */
  private static boolean byChoice(JobRun run, JobRun other) {
    return !run.isSetLike(other) || run.inputRecords() == other.inputRecords();
  }

  static Optional<String> failure(
      List<Trial> latest, List<Trial> pairs, Predicate<Trial> changed, IntervalScale scale) {
    return underOtherSettings(
            latest.stream().filter(changed).toList(),
            "predictions of its latest runs with new settings")
        .or(
            () ->
                underOtherSettings(
                    pairs.stream().filter(changed).toList(),
                    "predictions from one run to another with other settings"))
        .or(() -> underTheSameSettings(latest.stream().filter(changed.negate()).toList(), scale));
  }

  private static Optional<String> underOtherSettings(List<Trial> changed, String what) {
    long runs =
        changed.stream()
            .flatMap(trial -> Stream.of(trial.jobId(), trial.baselineJobId()))
            .distinct()
            .count();
    double noise = Medians.of(changed, trial -> trial.uncertainty().runNoise());
    return Score.of(changed, Trial.Measure.SECONDS)
        .filter(
            score ->
                loses(
                    score,
                    MARGIN_FOR_CHANGES
                        * noise
                        / Math.sqrt((double) Math.min(score.trials(), runs - 1))))
        .map(score -> describe(what, score));
  }

  /** What "same as last time" misses by is itself a measure of the noise. */
  private static Optional<String> underTheSameSettings(List<Trial> repeats, IntervalScale scale) {
    double noise = Medians.of(repeats, trial -> scale.apply(trial.uncertainty()).runNoise());
    return Score.of(repeats, Trial.Measure.SECONDS)
        .filter(
            score ->
                loses(
                    score,
                    MARGIN_FOR_REPEATS
                        * Math.max(noise, score.lastTimeError())
                        / Math.sqrt(score.trials())))
        .map(score -> describe("predictions of its latest runs", score));
  }

  private static boolean loses(Score score, double margin) {
    return score.error() - score.lastTimeError() > Math.max(LEAST_MARGIN, margin);
  }

  private static String describe(String what, Score score) {
    return "%s missed by %s, and \"same as last time\" by %s"
        .formatted(what, Quantity.percent(score.error()), Quantity.percent(score.lastTimeError()));
  }
}
