package io.jobfit.mapreduce.tuning;

import io.jobfit.core.advice.Baselines;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.Submitter;
import io.jobfit.mapreduce.observed.ReducerPlan;
import io.jobfit.mapreduce.run.Lineage.Trait;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.safety.SafetyLimits;
import io.jobfit.mapreduce.whatif.Forecaster;
import io.jobfit.mapreduce.whatif.Question;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Picks, from the runs of a family or script, those that its advice starts from. */
public final class TuningUnits {
  private TuningUnits() {}

  /**
   * The baseline's execution, and the latest run of each stage that it lacks: the plan may skip a
   * stage on one night and run it on the next.
   */
  public static TuningUnit of(
      Run baseline, List<Run> runs, Question question, ClusterContext context, Policy policy) {
    String execution = baseline.lineage().execution();
    Map<String, Run> chosen = new TreeMap<>(Map.of(baseline.family(), baseline));
    List<Run> usable = Baselines.newestFirst(runs).stream().filter(Run::canBeBaseline).toList();
    usable.stream()
        .filter(run -> execution != null && execution.equals(run.lineage().execution()))
        .forEach(run -> chosen.putIfAbsent(run.family(), run));
    Set<String> inExecution = Set.copyOf(chosen.keySet());
    usable.forEach(run -> chosen.putIfAbsent(run.family(), run));

    Map<String, Long> counts =
        usable.stream().collect(Collectors.groupingBy(Run::family, Collectors.counting()));
    double executions = counts.values().stream().mapToLong(Long::longValue).max().orElse(1);
    List<StageModel> stages = new ArrayList<>();
    for (Run run : chosen.values()) {
      Forecaster job = new Forecaster(run, runs, context);
      double weight =
          inExecution.contains(run.family())
              ? 1
              : counts.getOrDefault(run.family(), 0L) / executions;
      stages.add(new StageModel(job, new SafetyLimits(job, runs, context, policy), weight));
    }
    boolean allSucceeded = runs.stream().allMatch(run -> chosen.containsKey(run.family()));
    return new TuningUnit(
        stages, question, allSucceeded && hasBothEnds(List.copyOf(chosen.values())));
  }

  private static boolean hasBothEnds(List<Run> stages) {
    boolean first = stages.stream().anyMatch(run -> !run.has(Trait.READS_STAGE));
    boolean last =
        stages.stream()
            .anyMatch(
                run ->
                    run.submitter() == Submitter.HIVE
                        ? ReducerPlan.mayBeLast(run)
                        : !run.has(Trait.FEEDS_STAGE));
    return first && last;
  }
}
