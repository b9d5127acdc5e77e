package io.jobfit.core.cost;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.outcome.Outcome;
import io.jobfit.core.run.Failure;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.run.RunSummary;
import io.jobfit.core.sitewide.SiteSaving;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * All that bears on the cost of one family or script on one cluster.
 *
 * @param runs at least one, and each once
 * @param advice tonight's answer, if it has one
 * @param outcomes of every version of its advice
 */
public record JobAccount(
    List<RunSummary> runs,
    @Nullable Recommendation advice,
    List<Outcome> outcomes,
    List<SiteSaving> siteSavings) {
  private static final double HOUR = 3600;
  private static final double SET_ALIKE = 1.5;

  /**
   * Of the summaries with one job id, those that are runs of their own. A file may come again after
   * its run was deleted, and a cluster may have got its name, or another, since.
   */
  public static List<RunSummary> distinctRuns(
      Iterable<RunSummary> stored, Iterable<RunSummary> deleted) {
    Map<String, RunSummary> byCluster = new TreeMap<>();
    for (Iterable<RunSummary> some : List.of(stored, deleted)) {
      some.forEach(
          run ->
              byCluster.merge(
                  run.cluster(),
                  run,
                  (first, second) ->
                      second.completeness() > first.completeness() ? second : first));
    }
    Map<Long, RunSummary> byStart = new TreeMap<>();
    byCluster
        .values()
        .forEach(
            run ->
                byStart.merge(
                    run.startMs(),
                    run,
                    (first, second) ->
                        first.cluster().equals(ClusterSpec.DEFAULT_NAME) ? second : first));
    return List.copyOf(byStart.values());
  }

  /** Oldest first. */
  public List<DailyUsage> days() {
    List<RunSummary> ordered = runs.stream().sorted(RunSummary.OLDEST_FIRST).toList();
    RunSummary latest = ordered.get(ordered.size() - 1);
    JobLabel job = advice == null ? JobLabel.of(latest) : JobLabel.of(advice);
    Map<String, Double> saved = savedByRun(latest);
    double siteShare = siteShare();
    Map<String, Double> baselineGb = new HashMap<>();
    runs.stream()
        .filter(run -> advice != null && advice.startsFrom(run.jobId()))
        .forEach(run -> baselineGb.put(run.family(), meanGb(run)));
    Map<List<Object>, DailyUsage> days = new LinkedHashMap<>();
    for (RunSummary run : ordered) {
      double gbHours = gbHours(run);
      double bySite =
          siteSavings.stream().anyMatch(saving -> saving.period().contains(run.startMs()))
              ? siteShare
              : 0;
      // A run that used far less memory at once than the advice's baseline was set otherwise.
      double byAdvice =
          meanGb(run) * SET_ALIKE >= baselineGb.getOrDefault(run.family(), Double.NaN)
              ? adviceShare(run)
              : 0;
      // Both kinds of advice free the same memory, so the larger stands for both.
      double avoidable =
          run.purpose() == RunPurpose.PRODUCTION ? Math.min(1, Math.max(bySite, byAdvice)) : 0;
      boolean failed = run.status() != RunStatus.SUCCEEDED && run.status() != RunStatus.INCOMPLETE;
      LocalDate day = run.startDay();
      days.merge(
          List.of(day, run.user(), run.queue()),
          new DailyUsage(
              day,
              run.cluster(),
              run.executionEngine(),
              new JobLabel(job.unitKey(), job.family(), job.name(), run.user(), run.queue()),
              new Usage(
                  1,
                  run.gbSeconds() == null ? 1 : 0,
                  gbHours,
                  run.vcoreSeconds() / HOUR,
                  failed ? gbHours : 0,
                  avoidable * gbHours,
                  saved.getOrDefault(run.jobId(), 0.0))),
          DailyUsage::plus);
    }
    return List.copyOf(days.values());
  }

  private static double meanGb(RunSummary run) {
    return HOUR * gbHours(run) / Math.max(1e-3, Objects.requireNonNullElse(run.seconds(), 0.0));
  }

  private static double gbHours(RunSummary run) {
    return Objects.requireNonNullElse(run.gbSeconds(), 0.0) / HOUR;
  }

  /**
   * A script's advice may cost one stage more than it had, so every stage has the share of the
   * whole.
   */
  private double adviceShare(RunSummary run) {
    if (advice == null || advice.verdict() != Recommendation.Verdict.CHANGE) {
      return 0;
    }
    Recommendation.Effect effect = advice.effect();
    if (effect == null) {
      return run.failure() == Failure.MEMORY ? 1 : 0;
    }
    return effect.before().gbSeconds() > 0
        ? advice.gbSecondsSaved() / effect.before().gbSeconds()
        : 0;
  }

  private double siteShare() {
    double share = 0;
    for (SiteSaving saving : siteSavings) {
      double used =
          runs.stream()
              .filter(
                  run ->
                      run.purpose() == RunPurpose.PRODUCTION
                          && saving.period().contains(run.startMs()))
              .mapToDouble(JobAccount::gbHours)
              .sum();
      share += used > 0 ? saving.gbSeconds() / HOUR / used : 0;
    }
    return share;
  }

  /** A day's saving is shared by its runs. The latest run stands in where there is no day. */
  private Map<String, Double> savedByRun(RunSummary latest) {
    Map<LocalDate, List<RunSummary>> byDay =
        runs.stream().collect(Collectors.groupingBy(RunSummary::startDay));
    Map<String, Double> saved = new HashMap<>();
    for (Outcome outcome : outcomes) {
      saved.merge(latest.jobId(), outcome.undatedGbHoursSaved(), Double::sum);
      outcome
          .days()
          .forEach(
              (day, its) -> {
                List<RunSummary> savers = byDay.getOrDefault(day, List.of(latest));
                savers.forEach(
                    run ->
                        saved.merge(
                            run.jobId(), its.gbSecondsSaved() / HOUR / savers.size(), Double::sum));
              });
    }
    return saved;
  }
}
