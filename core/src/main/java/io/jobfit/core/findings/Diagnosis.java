package io.jobfit.core.findings;

import io.jobfit.core.advice.Activity;
import io.jobfit.core.advice.Baselines;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.engine.JobModeler;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.JobRun;
import java.io.Serializable;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What one family's latest runs show.
 *
 * @param unitKey the script's key, or the family's if it is no stage of a script
 * @param jobId its latest typical successful run, or its latest if none has succeeded
 * @param runsPerDay as {@link Activity#expectedPerDay}; NaN if that is not known
 * @param phases where that run's time went
 * @param timeline the tasks of the run that the advice starts from, and those that it would give
 * @param timelineJobId that run
 */
public record Diagnosis(
    String cluster,
    String unitKey,
    String family,
    @Nullable String stage,
    String jobName,
    String user,
    String queue,
    String jobId,
    double runsPerDay,
    List<Finding> findings,
    List<PhaseTime> phases,
    List<TimelineBar> timeline,
    String timelineJobId)
    implements Serializable {

  /** Failures and regressions are looked for in so many of a family's runs. */
  public static final int LATEST_RUNS = 20;

  public Diagnosis {
    findings = List.copyOf(findings);
    phases = List.copyOf(phases);
    timeline = List.copyOf(timeline);
  }

  /** With the timeline of the run that was examined. */
  public Diagnosis(
      String cluster,
      String unitKey,
      String family,
      @Nullable String stage,
      String jobName,
      String user,
      String queue,
      String jobId,
      double runsPerDay,
      List<Finding> findings,
      List<PhaseTime> phases,
      List<TimelineBar> timeline) {
    this(
        cluster,
        unitKey,
        family,
        stage,
        jobName,
        user,
        queue,
        jobId,
        runsPerDay,
        findings,
        phases,
        timeline,
        jobId);
  }

  /** One for each family among the runs of a tuning unit. */
  public static <R extends JobRun> List<Diagnosis> ofAll(
      JobModeler<R> modeler, List<R> runs, @Nullable Recommendation advice, Policy policy) {
    return runs.stream()
        .sorted(JobRun.OLDEST_FIRST)
        .collect(Collectors.groupingBy(JobRun::family, TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(family -> of(modeler, family, runs, advice, policy))
        .toList();
  }

  /**
   * Findings are of the job as it now runs. Its advice may start from an earlier run, and predicts
   * nothing for another.
   */
  private static <R extends JobRun> Diagnosis of(
      JobModeler<R> modeler,
      List<R> family,
      List<R> runs,
      @Nullable Recommendation advice,
      Policy policy) {
    Diagnosis now =
        modeler.diagnose(
            Baselines.ofFamily(family), family.get(family.size() - 1), runs, advice, policy);
    if (advice == null || advice.startsFrom(now.jobId)) {
      return now;
    }
    return family.stream()
        .filter(run -> advice.startsFrom(run.jobId()) && run.canBeModelled())
        .findFirst()
        .map(
            start ->
                now.with(
                    modeler.diagnose(start, start, runs, advice, policy).timeline, start.jobId()))
        .orElseGet(
            () ->
                now.with(now.timeline.stream().filter(bar -> !bar.advised()).toList(), now.jobId));
  }

  /** With the timeline of another run. */
  public Diagnosis with(List<TimelineBar> bars, String ofRun) {
    return new Diagnosis(
        cluster,
        unitKey,
        family,
        stage,
        jobName,
        user,
        queue,
        jobId,
        runsPerDay,
        findings,
        phases,
        bars,
        ofRun);
  }

  public Diagnosis withRunsPerDay(double runs) {
    return new Diagnosis(
        cluster,
        unitKey,
        family,
        stage,
        jobName,
        user,
        queue,
        jobId,
        runs,
        findings,
        phases,
        timeline,
        timelineJobId);
  }
}
