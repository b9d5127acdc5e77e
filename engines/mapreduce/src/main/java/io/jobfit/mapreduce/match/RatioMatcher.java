package io.jobfit.mapreduce.match;

import io.jobfit.mapreduce.features.FeatureIndex;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.features.ProfileIndex;
import io.jobfit.mapreduce.match.Match.MatchedRun;
import io.jobfit.mapreduce.match.Match.MatchingStep;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The default matcher. It takes only a profile whose dataflow is within a fixed ratio of the
 * probe's, so it can answer No Match, and an index can tell which profiles need reading.
 */
record RatioMatcher(ProfileIndex index) implements Matcher {
  private static final Comparator<ScoredMatch> BEST_FIRST =
      Comparator.comparing((ScoredMatch one) -> one.pick().matchType())
          .thenComparingDouble(one -> one.similarity().distance())
          .thenComparing(one -> one.similarity().other(), Features.NEWEST_FIRST);

  private record ScoredMatch(Similarity similarity, MatchedRun pick) {}

  @Override
  public Match match(Features probe) {
    List<MatchingStep> stages = new ArrayList<>();
    List<ScoredMatch> maps =
        find(
                probe,
                FeatureIndex.sameClass(probe, TaskType.MAP, Similarity.SAME_CODE_GAP),
                Similarity::maps)
            .stream()
            .filter(one -> one.pick().matchType() == Match.MatchType.SAME && !probe.scripted())
            .toList();
    if (!probe.scripted()) {
      stages.add(
          new MatchingStep(
              TaskType.MAP,
              "same code",
              maps.size(),
              "Equal classes and graph, and a like dataflow."));
    }
    if (maps.isEmpty()) {
      maps = find(probe, FeatureIndex.near(probe), Similarity::maps);
      stages.add(
          new MatchingStep(
              TaskType.MAP, "dataflow", maps.size(), "Ratios within 22%; no code that disagrees."));
    }
    if (maps.isEmpty()) {
      return Match.of(Matchers.DEFAULT, probe, null, null, stages);
    }
    ScoredMatch map = maps.get(0);
    MatchedRun reduce = null;
    if (probe.reduce() != null) {
      List<ScoredMatch> whole =
          maps.stream()
              .filter(one -> one.pick().matchType() == map.pick().matchType())
              .filter(one -> one.similarity().reducers(one.pick()).isPresent())
              .sorted(Comparator.comparing(one -> reducers(one).matchType()))
              .toList();
      stages.add(
          new MatchingStep(
              TaskType.REDUCE,
              "whole job",
              whole.size(),
              "Of those, with reducers that agree too."));
      if (!whole.isEmpty()) {
        return answer(probe, whole.get(0), reducers(whole.get(0)), stages);
      }
      List<ScoredMatch> others =
          find(
              probe,
              FeatureIndex.sameClass(probe, TaskType.REDUCE, Similarity.OTHER_CODE_GAP),
              Similarity::reducersAlone);
      stages.add(
          new MatchingStep(
              TaskType.REDUCE, "composite", others.size(), "The same reducer behind other maps."));
      reduce = others.isEmpty() ? null : others.get(0).pick();
    }
    return answer(probe, map, reduce, stages);
  }

  private static MatchedRun reducers(ScoredMatch maps) {
    return maps.similarity().reducers(maps.pick()).orElseThrow();
  }

  private List<ScoredMatch> find(
      Features probe,
      List<FeatureIndex.Span> spans,
      Function<Similarity, Optional<MatchedRun>> judge) {
    List<ScoredMatch> found = new ArrayList<>();
    for (Features other : spans.isEmpty() ? List.<Features>of() : index.on(spans)) {
      Similarity similarity = new Similarity(probe, other);
      judge.apply(similarity).ifPresent(pick -> found.add(new ScoredMatch(similarity, pick)));
    }
    found.sort(BEST_FIRST);
    return found;
  }

  private static Match answer(
      Features probe, ScoredMatch map, @Nullable MatchedRun reduce, List<MatchingStep> stages) {
    stages.add(new MatchingStep(TaskType.MAP, "nearest", 1, map.similarity().describe()));
    return Match.of(Matchers.DEFAULT, probe, map.pick(), reduce, stages);
  }
}
