package io.jobfit.evaluation.matchers;

import io.jobfit.evaluation.matchers.Corpus.Case;
import io.jobfit.mapreduce.features.Ranges;
import io.jobfit.mapreduce.learn.Example;
import io.jobfit.mapreduce.learn.Forest;
import io.jobfit.mapreduce.learn.ModelParameters;
import io.jobfit.mapreduce.match.InformationGain;
import io.jobfit.mapreduce.match.Match;
import io.jobfit.mapreduce.match.MatcherTrainingSet;
import io.jobfit.mapreduce.match.MatcherTrainingSet.ProfiledRun;
import io.jobfit.mapreduce.match.Matchers;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How often one matcher is right. One that learns is scored in two ways. As in the paper, it learns
 * from all stored profiles, those of the probe's job among them. Held out, the jobs are dealt into
 * two halves, and each is matched with what was learned from the other.
 */
final class Accuracy {
  private final Corpus corpus;
  private final String name;
  private final Matchers matcher;
  private final List<String> jobs;
  private final @Nullable ModelParameters fromAll;

  /** For each half, what was learned from the other. Empty if the matcher learns nothing. */
  private final List<ModelParameters> fromOtherHalf = new ArrayList<>();

  /** The answers in one state of the store, on one side. */
  record Score(int probes, int right, int noMatch) {}

  private Accuracy(
      Corpus corpus,
      String name,
      Matchers matcher,
      @Nullable Function<List<Case>, ModelParameters> learn) {
    this.corpus = corpus;
    this.name = name;
    this.matcher = matcher;
    this.jobs = corpus.stored().stream().map(Case::job).distinct().toList();
    this.fromAll = learn == null ? null : learn.apply(corpus.stored());
    if (learn != null && jobs.size() > 1) {
      for (int half : List.of(0, 1)) {
        fromOtherHalf.add(
            learn.apply(corpus.stored().stream().filter(one -> halfOf(one) != half).toList()));
      }
    }
  }

  /** For any matcher but the trees. */
  static Accuracy of(Corpus corpus, Matchers matcher) {
    Function<List<Case>, ModelParameters> choose =
        cases ->
            InformationGain.choose(
                cases.stream().map(Case::probe).toList(), matcher == Matchers.SP_FEATURES);
    boolean learns = matcher == Matchers.P_FEATURES || matcher == Matchers.SP_FEATURES;
    return new Accuracy(corpus, matcher.label(), matcher, learns ? choose : null);
  }

  static Accuracy ofTrees(
      Corpus corpus, String name, int composites, Function<List<Example>, Forest> train) {
    Ranges ranges =
        Ranges.of(corpus.stored().stream().flatMap(one -> one.features().stream()).toList());
    return new Accuracy(
        corpus,
        name,
        Matchers.GBRT,
        cases -> {
          List<ProfiledRun> models =
              cases.stream()
                  .map(one -> ProfiledRun.of(one.probe(), Observation.of(one.run()).orElseThrow()))
                  .toList();
          return train.apply(MatcherTrainingSet.of(models, models, ranges, composites));
        });
  }

  String name() {
    return name;
  }

  /** By the paper's protocol. */
  Score score(State state, TaskType side, Control control) {
    return score(state, side, control, probe -> fromAll);
  }

  /** Empty if the matcher learns nothing. */
  Optional<Score> heldOut(State state, TaskType side) {
    return fromOtherHalf.isEmpty()
        ? Optional.empty()
        : Optional.of(score(state, side, Control.NONE, probe -> fromOtherHalf.get(halfOf(probe))));
  }

  private Score score(
      State state,
      TaskType side,
      Control control,
      Function<Case, @Nullable ModelParameters> learned) {
    int asked = 0;
    int right = 0;
    int none = 0;
    for (Case probe : state.probes(corpus)) {
      if (probe.probe().sides().contains(side)) {
        Match.MatchedRun pick =
            matcher
                .over(state.index(corpus, probe, control), learned.apply(probe))
                .match(control.features(corpus, probe))
                .pick(side);
        asked++;
        right += state.isRight(corpus, probe, pick) ? 1 : 0;
        none += pick == null ? 1 : 0;
      }
    }
    return new Score(asked, right, none);
  }

  private int halfOf(Case one) {
    return Math.floorMod(jobs.indexOf(one.job()), 2);
  }
}
