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
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * How often each matcher is right. The jobs are dealt into two halves, and a matcher that learns is
 * scored on one half with what it learned from the other.
 */
final class Accuracy {
  private final Corpus corpus;
  private final List<String> jobs;

  /** One matcher's answers in one state of the store, on one side. */
  record Row(String matcher, State state, TaskType side, int probes, int right, int noMatch) {}

  Accuracy(Corpus corpus) {
    this.corpus = corpus;
    this.jobs = corpus.stored().stream().map(Case::job).distinct().toList();
  }

  /** For any matcher but the trees. */
  List<Row> of(Matchers matcher) {
    return score(
        matcher.label(),
        matcher,
        half ->
            InformationGain.choose(
                half.stream().map(Case::probe).toList(), matcher == Matchers.SP_FEATURES));
  }

  List<Row> ofTrees(String name, Function<List<Example>, Forest> train) {
    Ranges ranges =
        Ranges.of(corpus.stored().stream().flatMap(one -> one.features().stream()).toList());
    return score(
        name,
        Matchers.GBRT,
        half -> {
          List<ProfiledRun> models =
              half.stream()
                  .map(one -> ProfiledRun.of(one.probe(), Observation.of(one.run()).orElseThrow()))
                  .toList();
          return train.apply(MatcherTrainingSet.of(models, models, ranges));
        });
  }

  private List<Row> score(
      String name, Matchers matcher, Function<List<Case>, ModelParameters> learn) {
    List<ModelParameters> learned =
        IntStream.of(1, 0)
            .mapToObj(
                half ->
                    learn.apply(
                        corpus.stored().stream().filter(one -> halfOf(one) == half).toList()))
            .toList();
    List<Row> rows = new ArrayList<>();
    for (State state : State.values()) {
      List<Case> probes = state.probes(corpus);
      List<Match> matches =
          probes.stream()
              .map(
                  probe ->
                      matcher
                          .over(state.index(corpus, probe), learned.get(halfOf(probe)))
                          .match(probe.probe()))
              .toList();
      for (TaskType side : TaskType.values()) {
        int asked = 0;
        int right = 0;
        int none = 0;
        for (int i = 0; i < probes.size(); i++) {
          if (probes.get(i).probe().sides().contains(side)) {
            Match.MatchedRun pick = matches.get(i).pick(side);
            asked++;
            right += state.isRight(corpus, probes.get(i), pick) ? 1 : 0;
            none += pick == null ? 1 : 0;
          }
        }
        rows.add(new Row(name, state, side, asked, right, none));
      }
    }
    return rows;
  }

  private int halfOf(Case one) {
    return Math.floorMod(jobs.indexOf(one.job()), 2);
  }
}
