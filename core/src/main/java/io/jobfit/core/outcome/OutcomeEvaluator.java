package io.jobfit.core.outcome;

import io.jobfit.core.advice.Baselines;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.engine.Engine;
import io.jobfit.core.engine.JobModeler;
import io.jobfit.core.outcome.Outcome.OutcomeState;
import io.jobfit.core.outcome.Outcome.Realised;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.Failure;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.text.Quantity;
import io.jobfit.core.whatif.Interval;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the runs that had a version's values with the runs before them. */
record OutcomeEvaluator<R extends JobRun>(
    Engine<R> engine, Recommendation advice, List<R> with, List<R> whole, List<R> earlier) {
  private static final int MOST_RUNS_COMPARED = 20;

  /** A slowdown is significant above this many standard errors. */
  private static final double ERRORS_TO_WITHDRAW = 2;

  /** A job that failed at least this often before may fail again without a withdrawal. */
  private static final double FLAKY = 0.2;

  /** Updates an outcome. It keeps what old runs showed, even once they are no longer loaded. */
  static <R extends JobRun> Outcome judge(
      Engine<R> engine,
      Recommendation advice,
      Outcome before,
      List<R> with,
      List<R> runs,
      ClusterContext context,
      Policy policy) {
    if (before.state() == OutcomeState.WITHDRAWN) {
      return before;
    }
    if (with.isEmpty()) {
      boolean onlyStamped =
          runs.stream()
              .filter(run -> advice.version().equals(run.stamp()))
              .anyMatch(run -> engine.adviceTracker().uptake(advice, run, runs) == Uptake.NONE);
      return onlyStamped && hasBaseline(advice, runs)
          ? Outcome.proposed(
              advice, "Runs are marked with this version, but none ran with its settings.")
          : before;
    }
    List<R> whole =
        with.stream()
            .filter(run -> engine.adviceTracker().uptake(advice, run, runs) == Uptake.WHOLE)
            .toList();
    List<R> earlier = runs.stream().filter(run -> run.startMs() < with.get(0).startMs()).toList();
    return new OutcomeEvaluator<>(engine, advice, with, whole, earlier)
        .outcome(before, context, policy);
  }

  /** If the advice's baseline is loaded, so is every later run. */
  private static boolean hasBaseline(Recommendation advice, List<? extends JobRun> runs) {
    return runs.stream().map(JobRun::jobId).anyMatch(advice::startsFrom);
  }

  private Outcome outcome(Outcome before, ClusterContext context, Policy policy) {
    Outcome known =
        hasBaseline(advice, earlier) && whole.isEmpty() ? Outcome.proposed(advice) : before;
    Set<LocalDate> settled = settledDays(known);
    Map<String, Realised> byRun =
        advice.isFailureFix() ? Map.of() : realisedByRun(engine.modeler(context), settled);
    Realised realised = realised(byRun).orElse(known.realised());
    Optional<String> harm =
        with.stream()
            .flatMap(run -> harm(run).stream())
            .findFirst()
            .or(() -> slowdown(realised, policy.toleratedSlowdown()));
    OutcomeState state =
        harm.isPresent()
            ? OutcomeState.WITHDRAWN
            : known.state() == OutcomeState.CONFIRMED || saves(realised) || fixesFailure()
                ? OutcomeState.CONFIRMED
                : OutcomeState.APPLIED;
    Map<LocalDate, Outcome.Day> days = days(known, byRun, settled);
    int failures = Math.max(known.failures(), executions(whole.stream().filter(JobRun::failed)));
    return new Outcome(
        advice.cluster(),
        advice.unitKey(),
        advice.version(),
        state,
        harm.orElseGet(() -> describe(realised, state)),
        Math.max(
            known.runs(),
            days.values().stream().mapToInt(Outcome.Day::executions).sum() + failures),
        failures,
        realised,
        days);
  }

  /**
   * The days whose saving was measured before and that have no new execution, but for those of each
   * family's latest runs. Their runs are not predicted again.
   */
  private Set<LocalDate> settledDays(Outcome known) {
    Map<LocalDate, Integer> executions = new HashMap<>();
    for (List<R> stages : executionsWithIt()) {
      executions.merge(
          dayOf(stages), stages.stream().anyMatch(JobRun::failed) ? 0 : 1, Integer::sum);
    }
    Set<LocalDate> settled = new HashSet<>();
    known
        .days()
        .forEach(
            (day, its) -> {
              if (its.gbSecondsSaved() != 0
                  && its.executions() == executions.getOrDefault(day, 0)) {
                settled.add(day);
              }
            });
    Set<String> latest =
        whole.stream()
            .filter(JobRun::canBeModelled)
            .collect(Collectors.groupingBy(JobRun::family))
            .values()
            .stream()
            .flatMap(
                family -> family.stream().skip(Math.max(0, family.size() - MOST_RUNS_COMPARED)))
            .map(JobRun::execution)
            .collect(Collectors.toSet());
    executionsWithIt().stream()
        .filter(stages -> latest.contains(stages.get(0).execution()))
        .map(this::dayOf)
        .forEach(settled::remove);
    return settled;
  }

  private Collection<List<R>> executionsWithIt() {
    return whole.stream().collect(Collectors.groupingBy(JobRun::execution)).values();
  }

  private LocalDate dayOf(List<R> stages) {
    return stages.get(0).startDay();
  }

  /**
   * Runs that are no longer loaded still count. Once the baseline is gone too, a new execution
   * counts as the mean one.
   */
  private Map<LocalDate, Outcome.Day> days(
      Outcome known, Map<String, Realised> byRun, Set<LocalDate> settled) {
    Realised mean = known.realised();
    double usual = mean == null ? 0 : mean.gbSecondsSaved();
    Map<LocalDate, Outcome.Day> loaded = new HashMap<>();
    for (List<R> stages : executionsWithIt()) {
      boolean failed = stages.stream().anyMatch(JobRun::failed);
      double saved =
          byRun.isEmpty()
              ? usual
              : stages.stream()
                  .flatMap(run -> Stream.ofNullable(byRun.get(run.jobId())))
                  .mapToDouble(Realised::gbSecondsSaved)
                  .sum();
      loaded.merge(
          dayOf(stages),
          new Outcome.Day(failed ? 0 : 1, failed ? 0 : saved),
          (a, b) ->
              new Outcome.Day(
                  a.executions() + b.executions(), a.gbSecondsSaved() + b.gbSecondsSaved()));
    }
    loaded.keySet().removeAll(settled);
    boolean allLoaded = hasBaseline(advice, earlier);
    Map<LocalDate, Outcome.Day> days = new HashMap<>(known.days());
    loaded.forEach(
        (day, now) ->
            days.merge(
                day,
                now,
                (old, unused) -> allLoaded || now.executions() > old.executions() ? now : old));
    return days;
  }

  private int executions(Stream<R> runs) {
    return (int) runs.map(JobRun::execution).distinct().count();
  }

  /** A task that runs out of memory or disk counts even if its retry succeeds. */
  private Optional<String> harm(R run) {
    for (Failure cause : List.of(Failure.MEMORY, Failure.DISK)) {
      if (run.suffered(cause) && (run.failed() || !isUsual(other -> other.suffered(cause), run))) {
        return Optional.of(
            "%s ran out of %s with the advice applied."
                .formatted(run.jobId(), cause.name().toLowerCase(Locale.ROOT)));
      }
    }
    return run.failed() && !isUsual(JobRun::failed, run)
        ? Optional.of(run.jobId() + " failed with the advice applied.")
        : Optional.empty();
  }

  /** Whether the family did this often before, and does it no more than twice as often now. */
  private boolean isUsual(Predicate<R> trouble, R run) {
    List<R> old = ofFamily(earlier, run.family());
    List<R> now = ofFamily(with, run.family());
    double share = old.stream().filter(trouble).count() / Math.max(1.0, old.size());
    return share >= FLAKY
        && now.stream().filter(trouble).count() <= Math.max(1, 2 * share * now.size());
  }

  private List<R> ofFamily(List<R> runs, String family) {
    return runs.stream().filter(run -> run.family().equals(family)).toList();
  }

  /** The sum over the stages, whose run noise is taken to be fully correlated. */
  private Optional<Realised> realised(Map<String, Realised> byRun) {
    return whole.stream()
        .map(JobRun::family)
        .distinct()
        .flatMap(
            family ->
                meanOfLatest(
                    ofFamily(whole, family).stream()
                        .flatMap(run -> Stream.ofNullable(byRun.get(run.jobId())))
                        .toList())
                    .stream())
        .reduce(
            (a, b) ->
                new Realised(
                    a.secondsWithout() + b.secondsWithout(),
                    a.secondsWith() + b.secondsWith(),
                    (a.sigma() * a.secondsWithout() + b.sigma() * b.secondsWithout())
                        / (a.secondsWithout() + b.secondsWithout()),
                    a.gbSecondsWithout() + b.gbSecondsWithout(),
                    a.gbSecondsWith() + b.gbSecondsWith()));
  }

  /** By job id, for each run of another day that has an earlier one to be compared with. */
  private Map<String, Realised> realisedByRun(JobModeler<R> modeler, Set<LocalDate> settled) {
    Map<String, Realised> byRun = new HashMap<>();
    executionsWithIt().stream()
        .filter(stages -> !settled.contains(dayOf(stages)))
        .flatMap(List::stream)
        .filter(JobRun::canBeModelled)
        .collect(Collectors.groupingBy(JobRun::family))
        .forEach(
            (family, good) -> {
              List<R> old =
                  ofFamily(earlier, family).stream().filter(JobRun::canBeModelled).toList();
              if (!old.isEmpty()) {
                Function<R, Realised> counterfactual =
                    modeler.counterfactual(Baselines.ofFamily(old), earlier);
                good.forEach(
                    run -> byRun.put(run.jobId(), asMeasured(counterfactual.apply(run), run)));
              }
            });
    return byRun;
  }

  private static Optional<Realised> meanOfLatest(List<Realised> all) {
    if (all.isEmpty()) {
      return Optional.empty();
    }
    List<Realised> each = all.subList(Math.max(0, all.size() - MOST_RUNS_COMPARED), all.size());
    // Half of a forecast's variance is the new run's own noise, which more runs average out.
    return Optional.of(
        new Realised(
            mean(each, Realised::secondsWithout),
            mean(each, Realised::secondsWith),
            mean(each, Realised::sigma) * Math.sqrt((1 + 1.0 / each.size()) / 2),
            mean(each, Realised::gbSecondsWithout),
            mean(each, Realised::gbSecondsWith)));
  }

  /** The model gives the saving, and the run's own summary what it used. */
  private Realised asMeasured(Realised modelled, R run) {
    Double measured = engine.summarize(run, "").gbSeconds();
    return measured == null
        ? modelled
        : new Realised(
            modelled.secondsWithout(),
            modelled.secondsWith(),
            modelled.sigma(),
            measured + modelled.gbSecondsSaved(),
            measured);
  }

  private static double mean(List<Realised> runs, ToDoubleFunction<Realised> part) {
    return runs.stream().mapToDouble(part).average().orElseThrow();
  }

  /** A slowdown that the advice itself predicted, to save memory, does not count. */
  private Optional<String> slowdown(@Nullable Realised realised, double tolerated) {
    Recommendation.Effect effect = advice.effect();
    double foretold =
        effect == null ? 1 : Math.max(1, effect.after().seconds() / effect.before().seconds());
    if (realised == null
        || Math.log(realised.secondsWith() / realised.secondsWithout() / foretold)
            <= Math.max(Math.log1p(tolerated), ERRORS_TO_WITHDRAW * realised.sigma())) {
      return Optional.empty();
    }
    return Optional.of(
        "It is slower: %s instead of %s."
            .formatted(
                Quantity.seconds(realised.secondsWith()),
                Quantity.seconds(realised.secondsWithout())));
  }

  private boolean fixesFailure() {
    return advice.isFailureFix()
        && whole.stream().anyMatch(run -> run.status() == RunStatus.SUCCEEDED);
  }

  private static boolean saves(@Nullable Realised realised) {
    return realised != null
        && (realised.secondsSavedLow() > 0
            || realised.gbSecondsWith() * Interval.high(1, realised.sigma())
                < realised.gbSecondsWithout());
  }

  private String describe(@Nullable Realised realised, OutcomeState state) {
    if (fixesFailure()) {
      return "It finishes with the advice.";
    }
    if (whole.isEmpty() && realised == null) {
      return "Its runs had only some of the advised settings, so no saving is counted. A value that"
          + " is final or set in code stays as it is.";
    }
    if (realised == null) {
      return "No saving is measured yet: that takes a successful run with the advice, and one"
          + " before it.";
    }

    return "It takes %s instead of %s, and uses %s as much memory.%s%s"
        .formatted(
            Quantity.seconds(realised.secondsWith()),
            Quantity.seconds(realised.secondsWithout()),
            Quantity.percent(realised.gbSecondsWith() / realised.gbSecondsWithout()),
            state == OutcomeState.CONFIRMED ? "" : " Any saving is less than its runs vary.",
            engine
                .adviceTracker()
                .leftToTheUser(advice, with.get(with.size() - 1))
                .map(sentence -> " " + sentence)
                .orElse(""));
  }
}
