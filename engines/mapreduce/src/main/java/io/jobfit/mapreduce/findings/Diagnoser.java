package io.jobfit.mapreduce.findings;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.findings.Diagnosis;
import io.jobfit.core.findings.Finding;
import io.jobfit.core.findings.PhaseTime;
import io.jobfit.core.findings.Regressions;
import io.jobfit.core.findings.TimelineBar;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.Failure;
import io.jobfit.core.text.Quantity;
import io.jobfit.mapreduce.cluster.MapReduceClusterStats;
import io.jobfit.mapreduce.observed.ContainerMemory;
import io.jobfit.mapreduce.observed.HostSpeeds;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.safety.SafetyLimits;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.mapreduce.whatif.Forecaster;
import io.jobfit.mapreduce.whatif.JobModel;
import io.jobfit.mapreduce.whatif.Prediction;
import io.jobfit.mapreduce.whatif.TimeBreakdown;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Examines one family's latest runs. */
public final class Diagnoser {

  private Diagnoser() {}

  /** Of the baseline's tasks, and of its family as it stood when the newest run had ended. */
  public static Diagnosis of(
      Run baseline,
      Run newest,
      List<Run> runs,
      @Nullable Recommendation advice,
      ClusterContext context,
      Policy policy) {
    List<Run> family =
        runs.stream()
            .filter(
                run ->
                    run.family().equals(newest.family())
                        && Run.OLDEST_FIRST.compare(run, newest) <= 0)
            .sorted(Run.OLDEST_FIRST)
            .toList();
    List<Run> latest =
        family.subList(Math.max(0, family.size() - Diagnosis.LATEST_RUNS), family.size());
    List<Observation> successes =
        latest.stream().flatMap(run -> Observation.of(run).stream()).toList();
    List<Finding> findings = new ArrayList<>(FailureFindings.of(latest));
    List<PhaseTime> phases = List.of();
    List<TimelineBar> timeline = new ArrayList<>();
    Run run = newest;
    Optional<Run> examined =
        Observation.possible(baseline)
            ? Optional.of(baseline)
            : latest.stream().filter(Observation::possible).reduce((first, second) -> second);
    if (examined.isPresent()) {
      run = examined.get();
      Forecaster job = new Forecaster(run, List.of(run), context);
      JobModel model = job.baseline();
      if (!run.isLauncher()) {
        findings.addAll(ofTasks(job, new SafetyLimits(job, runs, context, policy), context));
        List<Observation> comparable =
            successes.stream()
                .filter(observed -> isComparable(observed, model.observation(), context))
                .toList();
        if (!comparable.isEmpty()) {
          Regressions.of(comparable, new ObservationDifferences()).ifPresent(findings::add);
        }
      }
      phases = TimeBreakdown.of(model);
      timeline.addAll(Timelines.seen(model.observation()));
      if (advice != null && !advice.changes().isEmpty()) {
        timeline.addAll(withAdvice(advice, job));
      }
    }
    return new Diagnosis(
        run.cluster(),
        run.unitKey(),
        run.family(),
        run.lineage().stage(),
        run.name(),
        run.user(),
        run.queue(),
        run.jobId(),
        advice == null ? Double.NaN : advice.activity().expectedPerDay(),
        findings,
        phases,
        timeline);
  }

  private static List<Finding> ofTasks(
      Forecaster job, SafetyLimits limits, ClusterContext context) {
    JobModel model = job.baseline();
    Prediction replay = model.predict(model.asItRan());
    List<HostSpeeds.Host> slow =
        HostSpeeds.slow(model.observation(), MapReduceClusterStats.of(context));
    Set<String> slowHosts = slow.stream().map(HostSpeeds.Host::name).collect(Collectors.toSet());
    List<Finding> findings = new ArrayList<>();
    if (!slow.isEmpty()) {
      findings.add(slowNodes(model.observation(), slow));
    }
    for (TaskType side : TaskType.values()) {
      findings.addAll(new TaskFindings(model, replay, side, limits, slowHosts).all());
    }
    return findings;
  }

  private static Finding slowNodes(Observation observed, List<HostSpeeds.Host> slow) {
    HostSpeeds.Host slowest =
        Collections.max(slow, Comparator.comparingDouble(HostSpeeds.Host::seconds));
    double lost =
        slow.stream()
            .mapToDouble(host -> host.tasks() * (host.seconds() - host.usualSeconds()))
            .sum();
    return new Finding(
        Finding.FindingType.SLOW_NODE,
        TaskType.MAP.label(),
        Finding.FixType.CLUSTER,
        slowest.seconds() - slowest.usualSeconds(),
        lost * ContainerMemory.containerGb(observed.run(), TaskType.MAP),
        "Maps take up to %s on %s, and %s with as much data on a healthy node."
            .formatted(
                Quantity.seconds(slowest.seconds()),
                slow.stream().map(HostSpeeds.Host::name).collect(Collectors.joining(", ")),
                Quantity.seconds(slowest.usualSeconds())),
        "Check their disks, their network and what else runs there, or take them out of the"
            + " cluster.");
  }

  /** An empty run is not comparable, and a run that the cluster slowed has a finding of its own. */
  private static boolean isComparable(
      Observation observed, Observation examined, ClusterContext context) {
    return (observed.inputRecords() == 0) == (examined.inputRecords() == 0)
        && !observed.run().suffered(Failure.PREEMPTED)
        && HostSpeeds.slow(observed, MapReduceClusterStats.of(context)).isEmpty();
  }

  private static List<TimelineBar> withAdvice(Recommendation advice, Forecaster job) {
    Run run = job.run();
    return advice.stages().stream()
        .filter(stage -> stage.family().equals(run.family()))
        .findFirst()
        .map(Recommendation.StageEffect::effect)
        .map(
            effect ->
                Timelines.predicted(job, Changes.of(advice.changes()), effect.after().seconds()))
        .orElse(List.of());
  }
}
