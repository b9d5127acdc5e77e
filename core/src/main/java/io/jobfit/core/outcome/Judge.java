package io.jobfit.core.outcome;

import io.jobfit.core.advice.Baselines;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.cluster.Site;
import io.jobfit.core.observed.Observation;
import io.jobfit.core.outcome.Outcome.Realised;
import io.jobfit.core.outcome.Outcome.State;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.Failure;
import io.jobfit.core.run.Run;
import io.jobfit.core.settings.Changes;
import io.jobfit.core.settings.Setting;
import io.jobfit.core.text.Quantity;
import io.jobfit.core.whatif.Forecast;
import io.jobfit.core.whatif.Forecaster;
import io.jobfit.core.whatif.JobModel;
import io.jobfit.core.whatif.Question;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the runs that had a version's values with the runs before them. */
final class Judge {
  private static final int MOST_RUNS_COMPARED = 20;

  /** A slowdown is real if it is over so many of its errors. */
  private static final double ERRORS_TO_WITHDRAW = 2;

  /** A job that failed at least this often before may fail once more without blame. */
  private static final double FLAKY = 0.2;

  private final Recommendation advice;
  private final List<Run> with;
  private final List<Run> whole;
  private final List<Run> earlier;

  private Judge(Recommendation advice, List<Run> with, List<Run> whole, List<Run> earlier) {
    this.whole = whole;
    this.advice = advice;
    this.with = with;
    this.earlier = earlier;
  }

  /** Runs drop out of sight as they age, and what they showed must not go with them. */
  static Outcome judge(
      Recommendation advice,
      Outcome before,
      List<Run> with,
      List<Run> runs,
      Site site,
      Policy policy) {
    if (before.state() == State.WITHDRAWN) {
      return before;
    }
    if (with.isEmpty()) {
      return runs.stream()
                  .anyMatch(
                      run ->
                          Stamped.with(advice.version(), run)
                              && Uptake.of(advice, run, runs) == Uptake.NONE)
              && runs.stream().anyMatch(run -> isBaseline(advice, run))
          ? Outcome.proposed(advice, "Runs carry its stamp, but none had its values.")
          : before;
    }
    List<Run> whole =
        with.stream().filter(run -> Uptake.of(advice, run, runs) == Uptake.WHOLE).toList();
    List<Run> earlier = runs.stream().filter(run -> run.startMs() < with.get(0).startMs()).toList();
    return new Judge(advice, with, whole, earlier).outcome(before, site, policy);
  }

  /** While that is in sight, so is every run since. */
  private static boolean isBaseline(Recommendation advice, Run run) {
    return advice.stages().stream().anyMatch(stage -> stage.jobId().equals(run.jobId()));
  }

  private Outcome outcome(Outcome before, Site site, Policy policy) {
    boolean allInSight = earlier.stream().anyMatch(run -> isBaseline(advice, run));
    Outcome known = allInSight && whole.isEmpty() ? Outcome.proposed(advice) : before;
    Realised realised = realised(site).orElse(known.realised());
    Optional<String> harm =
        with.stream()
            .flatMap(run -> harm(run).stream())
            .findFirst()
            .or(() -> slowdown(realised, policy.toleratedSlowdown()));
    State state =
        harm.isPresent()
            ? State.WITHDRAWN
            : known.state() == State.CONFIRMED || saves(realised) ? State.CONFIRMED : State.APPLIED;
    return new Outcome(
        advice.cluster(),
        advice.subject(),
        advice.version(),
        state,
        harm.orElseGet(() -> describe(realised, state)),
        Math.max(known.runs(), executions(whole.stream())),
        Math.max(known.failures(), executions(whole.stream().filter(Run::failed))),
        realised);
  }

  private static int executions(Stream<Run> runs) {
    return (int) runs.map(Run::execution).distinct().count();
  }

  /** A task that runs out of memory or disk counts even if its retry succeeds. */
  private Optional<String> harm(Run run) {
    for (Failure cause : List.of(Failure.MEMORY, Failure.DISK)) {
      if (run.suffered(cause) && (run.failed() || !isUsual(other -> other.suffered(cause), run))) {
        return Optional.of(
            "%s ran out of %s with it."
                .formatted(run.jobId(), cause.name().toLowerCase(Locale.ROOT)));
      }
    }
    return run.failed() && !isUsual(Run::failed, run)
        ? Optional.of(run.jobId() + " failed with it.")
        : Optional.empty();
  }

  /** Whether the family did this often before, and does it no more than twice as often now. */
  private boolean isUsual(Predicate<Run> trouble, Run run) {
    List<Run> old = ofFamily(earlier, run.family());
    List<Run> now = ofFamily(with, run.family());
    double share = old.stream().filter(trouble).count() / Math.max(1.0, old.size());
    return share >= FLAKY
        && now.stream().filter(trouble).count() <= Math.max(1, 2 * share * now.size());
  }

  private static List<Run> ofFamily(List<Run> runs, String family) {
    return runs.stream().filter(run -> run.family().equals(family)).toList();
  }

  /** The sum over the stages, which share their luck. */
  private Optional<Realised> realised(Site site) {
    return whole.stream()
        .map(Run::family)
        .distinct()
        .flatMap(
            family -> realised(ofFamily(earlier, family), ofFamily(whole, family), site).stream())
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

  private Optional<Realised> realised(List<Run> old, List<Run> all, Site site) {
    List<Run> good = all.stream().filter(Observation::possible).toList();
    if (good.isEmpty() || old.stream().noneMatch(Observation::possible)) {
      return Optional.empty();
    }
    List<Run> compared = good.subList(Math.max(0, good.size() - MOST_RUNS_COMPARED), good.size());
    Forecaster without =
        new Forecaster(
            Baselines.ofFamily(old.stream().filter(Observation::possible).toList()), earlier, site);
    double secondsWithout = 0;
    double secondsWith = 0;
    double sigma = 0;
    double gbSecondsWithout = 0;
    double gbSecondsWith = 0;
    for (Run run : compared) {
      Observation seen = Observation.of(run).orElseThrow();
      JobModel model = new JobModel(seen, site);
      double gbSeconds = model.predict(model.asItRan()).gbSeconds();
      secondsWith += seen.seconds();
      gbSecondsWith += gbSeconds;
      if ((seen.inputRecords() == 0) != (without.baseline().seen().inputRecords() == 0)) {
        // An empty run says nothing of a full one, so it counts as no saving.
        secondsWithout += seen.seconds();
        gbSecondsWithout += gbSeconds;
        sigma += without.noise();
        continue;
      }
      Changes alike =
          Changes.NONE
              .with(Setting.PROFILE, seen.settings().get(Setting.PROFILE))
              .with(Setting.INPUT_FILES, seen.settings().get(Setting.INPUT_FILES));
      Forecast expected =
          without.forecast(
              new Question(
                  alike, Math.min(1e6, seen.inputBeside(without.baseline().seen())), null, null));
      secondsWithout += expected.seconds();
      sigma += expected.sigma();
      gbSecondsWithout += expected.gbSeconds();
    }
    int n = compared.size();
    // Half of a forecast's variance is the new run's own luck, which more runs average out.
    return Optional.of(
        new Realised(
            secondsWithout / n,
            secondsWith / n,
            sigma / n * Math.sqrt((1 + 1.0 / n) / 2),
            gbSecondsWithout / n,
            gbSecondsWith / n));
  }

  /** Advice for resources may have foretold some of it. */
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
        "It is slower: %s in place of %s."
            .formatted(
                Quantity.seconds(realised.secondsWith()),
                Quantity.seconds(realised.secondsWithout())));
  }

  private static boolean saves(@Nullable Realised realised) {
    return realised != null
        && (realised.secondsSavedLow() > 0
            || realised.gbSecondsWith() * Forecast.high(1, realised.sigma())
                < realised.gbSecondsWithout());
  }

  private String describe(@Nullable Realised realised, State state) {
    if (whole.isEmpty() && realised == null) {
      return "Its runs had only some of its values, so no saving is counted. A value that is final"
          + " or set in code stays as it is.";
    }
    if (realised == null) {
      return "No run has yet succeeded with it beside an earlier one to compare with.";
    }
    Run latest = with.get(with.size() - 1);
    boolean partly =
        Stamped.byTheTuner(latest) && Stamped.replaced(latest).size() < advice.changes().size();
    return "It takes %s in place of %s, and %s of the memory.%s%s"
        .formatted(
            Quantity.seconds(realised.secondsWith()),
            Quantity.seconds(realised.secondsWithout()),
            Quantity.percent(realised.gbSecondsWith() / realised.gbSecondsWithout()),
            state == State.CONFIRMED ? "" : " No saving stands out from the noise.",
            partly
                ? " The tuner leaves the reducers alone; paste the SET block for the rest."
                : "");
  }
}
