package io.jobfit.core.sizing;

import io.jobfit.core.engine.WorkloadSimulator;
import io.jobfit.core.pricing.NodeType;
import io.jobfit.core.pricing.Prices;
import io.jobfit.core.sizing.Sizable.CannotRunException;
import io.jobfit.core.sizing.Sizable.Placed;
import io.jobfit.core.sizing.Sizable.Time;
import io.jobfit.core.sizing.WorkloadPlan.Execution;
import io.jobfit.core.sizing.WorkloadPlan.Span;
import io.jobfit.core.sizing.WorkloadPlan.StageRun;
import io.jobfit.core.whatif.Interval;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Estimates a workload's time and cost on one cluster.
 *
 * @param todaysSpans of the executions that may get no slower
 */
record WorkloadEstimator(
    WorkloadPlan plan, Query query, WorkloadSimulator simulator, Map<Execution, Span> todaysSpans) {
  /** A job that takes up to so many times as long as today is not slower: the model cannot tell. */
  private static final double AS_FAST = 1.05;

  /** A candidate, and the settings behind it. */
  record Estimated(
      ClusterShape target, Candidate candidate, List<Placed> jobs, Map<Execution, Span> spans) {
    Candidate withSettings() {
      return candidate.with(jobs.stream().map(Placed::plan).toList());
    }
  }

  /** Steps that are alike in these take the same time. */
  private record StageInput(int job, int stage, double scale) {}

  Estimated estimate(ClusterShape target) throws CannotRunException {
    List<Placed> placed = new ArrayList<>();
    for (Sizable job : plan.jobs()) {
      placed.add(job.place(target));
    }
    return estimate(target, placed);
  }

  /** On today's cluster, with today's settings. */
  Optional<Estimated> today() {
    ClusterShape target = plan.today();
    if (target == null) {
      return Optional.empty();
    }
    List<Placed> placed =
        plan.jobs().stream().map(job -> job.today(target.nodes()).orElseThrow()).toList();
    return Optional.of(estimate(target, placed));
  }

  private Estimated estimate(ClusterShape target, List<Placed> placed) {
    Map<StageInput, Time> known = new HashMap<>();
    Function<StageInput, Time> time =
        work -> placed.get(work.job()).time(work.stage(), work.scale());
    List<Time> times =
        plan.steps().stream().map(step -> known.computeIfAbsent(work(step), time)).toList();
    double sigma = sigma(times);
    List<double[]> finishes = finishes(placed, times, Interval.high(1, sigma));
    Prices prices = query.prices();
    double[] ends =
        finishes.stream()
            .mapToDouble(each -> prices.startupSeconds() + Arrays.stream(each).max().orElse(0))
            .toArray();
    // Slower jobs can happen to be scheduled better.
    ends[0] = Math.min(ends[0], ends[1]);
    ends[2] = Math.max(ends[1], ends[2]);
    Map<Execution, Span> spans = plan.spans(finishes.get(1));
    NodeType type = target.type();
    Prices.Bill bill = prices.bill(type, target.nodes(), ends[1]);
    Prices.Bill high = prices.bill(type, target.nodes(), ends[2]);
    Candidate candidate =
        new Candidate(
            type == null ? plan.todaysType() : type.name(),
            target.nodes(),
            ends[1],
            ends[0],
            ends[2],
            bill == null ? null : bill.usd(),
            high == null ? null : high.usd(),
            bill == null ? null : bill.startHour(),
            times.stream().anyMatch(Time::atLeast),
            Collections.max(placed.stream().map(Placed::evidence).toList()),
            placed.stream().flatMap(job -> job.assumed().stream()).distinct().toList(),
            List.of(),
            tightest(spans, plan.spans(finishes.get(query.goal().byUpperEnd() ? 2 : 1))));
    // Only today's spans and the listed jobs are needed later, and a large search would hold them
    // all.
    int listed = query.workload().isEmpty() ? WorkloadPlanner.MOST_IN_DEPTH : placed.size();
    return new Estimated(
        target,
        candidate,
        placed.stream().limit(listed).toList(),
        target.equals(plan.today()) ? spans : Map.of());
  }

  /**
   * Null if no job has a limit of its own. A job that arrives while the cluster starts waits for
   * that too.
   */
  private Candidate.@Nullable JobLimit tightest(
      Map<Execution, Span> expected, Map<Execution, Span> judged) {
    List<Candidate.JobLimit> limits = new ArrayList<>();
    expected.forEach(
        (run, span) -> {
          String name = plan.names().get(run.job());
          Span today = todaysSpans.get(run);
          if (today != null) {
            limits.add(new Candidate.JobLimit(name, span.seconds(), AS_FAST * today.seconds()));
          }
          Double deadline = plan.deadlines().get(run.job());
          if (deadline != null) {
            double finish = Math.max(span.finish(), judged.getOrDefault(run, span).finish());
            limits.add(
                new Candidate.JobLimit(
                    name,
                    finish
                        - run.arrival()
                        + Math.max(0, query.prices().startupSeconds() - run.arrival()),
                    deadline));
          }
        });
    return limits.stream()
        .max(Comparator.comparingDouble(Candidate.JobLimit::overrun))
        .orElse(null);
  }

  private static StageInput work(StageRun step) {
    return new StageInput(step.job(), step.stage(), step.scale());
  }

  /**
   * Run noise averages out across jobs, but not across one job's repeats. Model error never does.
   */
  private double sigma(List<Time> times) {
    double total = 0;
    double modelError = 0;
    double[] runNoise = new double[plan.jobs().size()];
    for (int i = 0; i < times.size(); i++) {
      Time time = times.get(i);
      total += time.seconds();
      modelError += time.seconds() * time.modelError();
      runNoise[plan.steps().get(i).job()] += time.seconds() * time.runNoise();
    }
    return Math.sqrt(modelError * modelError + Arrays.stream(runNoise).map(one -> one * one).sum())
        / total;
  }

  /**
   * When each step ends, with every job faster by the factor, as predicted, and slower. Arrivals
   * and gaps are certain.
   */
  private List<double[]> finishes(List<Placed> placed, List<Time> times, double factor) {
    DoubleStream stretches = DoubleStream.of(1 / factor, 1, factor);
    if (plan.isChain()) {
      return stretches.mapToObj(stretch -> inTurn(times, stretch)).toList();
    }
    Map<StageInput, WorkloadSimulator.Load> known = new HashMap<>();
    List<WorkloadSimulator.SubmittedJob> entries = new ArrayList<>();
    for (int i = 0; i < times.size(); i++) {
      StageRun step = plan.steps().get(i);
      double seconds = times.get(i).seconds();
      WorkloadSimulator.Load alone =
          known.computeIfAbsent(
              work(step),
              work -> placed.get(work.job()).load(simulator, work.stage(), work.scale(), seconds));
      entries.add(
          new WorkloadSimulator.SubmittedJob(alone, step.arrival(), step.after(), step.gap()));
    }
    return stretches.mapToObj(stretch -> simulator.finishes(entries, stretch)).toList();
  }

  private double[] inTurn(List<Time> times, double stretch) {
    double[] finishes = new double[times.size()];
    double now = 0;
    for (int i = 0; i < times.size(); i++) {
      StageRun step = plan.steps().get(i);
      now = Math.max(now, step.arrival()) + step.gap() + stretch * times.get(i).seconds();
      finishes[i] = now;
    }
    return finishes;
  }
}
