package io.jobfit.evaluation.matchers;

import static io.jobfit.mapreduce.match.MatcherTrainingSet.INPUT_BYTES;
import static io.jobfit.mapreduce.match.MatcherTrainingSet.NODES;

import io.jobfit.core.advice.Advisor;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.policy.Objective;
import io.jobfit.core.policy.Patterns;
import io.jobfit.core.policy.Policy;
import io.jobfit.evaluation.matchers.Corpus.Case;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.match.Match;
import io.jobfit.mapreduce.match.Matchers;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.safety.RiskyChange;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.tuning.FirstRun;
import io.jobfit.mapreduce.tuning.MapReduceJob;
import io.jobfit.mapreduce.tuning.OwnHistory;
import io.jobfit.mapreduce.tuning.TuningUnits;
import io.jobfit.mapreduce.whatif.Forecast;
import io.jobfit.mapreduce.whatif.Forecaster;
import io.jobfit.mapreduce.whatif.Question;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/**
 * What advice from a sample and its match is worth. Every piece of advice is judged by the model of
 * the job's own full profile, on the paper's scale, so these figures are predicted, not measured.
 */
final class Gains {

  private static final List<State> STATES =
      List.of(State.SAME_DATA, State.OTHER_DATA, State.NEW_JOB);

  private final Corpus corpus;
  private final Policy policy;

  /**
   * One job on one data set. Speed-ups are over its settings as it was recorded.
   *
   * @param speedUps by the state of the store
   * @param kept the share of its own profile's gain in the objective; NaN if that gains nothing
   * @param oneTask the container memory that a sample holds, beside the run set by rules of thumb
   * @param tenth the same for a tenth of the maps with their reducers
   */
  record Row(
      String job,
      String data,
      double rules,
      double ownProfile,
      Map<State, Double> speedUps,
      Map<State, Double> kept,
      double oneTask,
      double tenth) {}

  /** The real time of a whole run, beside what its sample and match foretold. */
  record Foretold(State state, double error, boolean covered) {}

  Gains(Corpus corpus, Policy policy) {
    this.corpus = corpus;
    this.policy = policy;
  }

  /** As in the paper: for time alone, with the number of reducers free. */
  static Policy papersPolicy() {
    Policy usual = Policy.DEFAULT;
    return new Policy(
        Objective.TIME,
        usual.minGain(),
        usual.memoryHeadroom(),
        usual.toleratedSlowdown(),
        usual.siteDefaultsAfterDays(),
        Map.of(),
        Set.of(),
        Patterns.NONE,
        Patterns.NONE,
        Map.of(
            RiskyChange.SINGLE_REDUCER_CHANGE.key(),
            Patterns.ALL,
            RiskyChange.CODED_REDUCER_CHANGE.key(),
            Patterns.ALL,
            RiskyChange.PARTITIONED_REDUCER_CHANGE.key(),
            Patterns.ALL),
        Patterns.NONE);
  }

  List<Row> rows() {
    return corpus.samples().stream().map(this::row).toList();
  }

  /** At the recorded size, so against real times. */
  List<Foretold> foretold() {
    List<Foretold> all = new ArrayList<>();
    for (State state : List.of(State.OTHER_DATA, State.NEW_JOB)) {
      for (Case sample : corpus.samples()) {
        double real = Objects.requireNonNull(corpus.twinOf(sample).run().seconds());
        Forecast forecast =
            first(sample, state).job().forecast(Question.AS_IT_RAN.with(profiler(1)));
        all.add(
            new Foretold(
                state,
                Math.abs(forecast.seconds() / real - 1),
                forecast.secondsLow() <= real && real <= forecast.secondsHigh()));
      }
    }
    return all;
  }

  private Row row(Case sample) {
    Run twin = corpus.twinOf(sample).run();
    ClusterContext context = corpus.context();
    Forecaster judge = new Forecaster(twin, List.of(twin), context);
    Question large = large(judge, 1);
    Function<Recommendation, Forecast> outcome =
        advice -> judge.forecast(large.with(Changes.of(advice.changes())));
    Forecast before = judge.forecast(large);
    Forecast rules =
        outcome.apply(
            new Advisor<>(MapReduceEngine.INSTANCE, context, policy, Advisor.TuningMethod.RULES)
                .advise(
                    twin,
                    List.of(twin),
                    () ->
                        new MapReduceJob(
                            TuningUnits.of(twin, List.of(twin), large, context, policy))));

    Forecast own =
        outcome.apply(new OwnHistory(twin, large).advise(List.of(twin), context, policy));
    Map<State, Double> speedUps = new EnumMap<>(State.class);
    Map<State, Double> kept = new EnumMap<>(State.class);
    for (State state : STATES) {
      FirstRun first = first(sample, state);
      Forecast after = outcome.apply(first.advise(policy, large(first.job(), 1)));
      speedUps.put(state, before.seconds() / after.seconds());
      kept.put(state, gain(before, own) > 0 ? gain(before, after) / gain(before, own) : Double.NaN);
    }
    double maps = before.detail().maps().count();
    return new Row(
        sample.job(),
        sample.data(),
        before.seconds() / rules.seconds(),
        before.seconds() / own.seconds(),
        speedUps,
        kept,
        judge.forecast(large(judge, 1 / maps).with(profiler(1))).gbSeconds() / rules.gbSeconds(),
        judge.forecast(large(judge, 0.1).with(profiler(1))).gbSeconds() / rules.gbSeconds());
  }

  private FirstRun first(Case sample, State state) {
    Match match =
        Matchers.DEFAULT
            .over(state.index(corpus, sample, Control.NONE), List.of())
            .match(sample.probe());
    return new FirstRun(
        sample.run(), match, corpus.stored().stream().map(Case::run).toList(), corpus.context());
  }

  /** Advice that makes a job slower has lost, which the objective alone would call infinite. */
  private double gain(Forecast before, Forecast after) {
    double time = after.seconds() / before.seconds();
    return 1
        - Math.max(1, time)
            * policy.objective().score(Math.min(1, time), after.gbSeconds() / before.gbSeconds());
  }

  private static Question large(Forecaster job, double share) {
    return new Question(
        profiler(0), share * INPUT_BYTES / job.baseline().observation().inputBytes(), null, NODES);
  }

  private static Changes profiler(int on) {
    return Changes.NONE.with(Setting.PROFILE, on);
  }
}
