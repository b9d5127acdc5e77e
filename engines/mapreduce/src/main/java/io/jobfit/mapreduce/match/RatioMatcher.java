package io.jobfit.mapreduce.match;

import io.jobfit.mapreduce.features.FeatureIndex;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.features.ProfileIndex;
import io.jobfit.mapreduce.match.Match.Pick;
import io.jobfit.mapreduce.match.Match.Stage;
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
final class RatioMatcher implements Matcher {
  private static final Comparator<Found> BEST_FIRST =
      Comparator.comparing((Found one) -> one.pick().matchType())
          .thenComparingDouble(one -> one.likeness().distance())
          .thenComparing(one -> one.likeness().other(), Features.NEWEST_FIRST);

  private final ProfileIndex catalog;

  private record Found(Similarity likeness, Pick pick) {}

  RatioMatcher(ProfileIndex catalog) {
    this.catalog = catalog;
  }

  @Override
  public Match match(Features probe) {
    List<Stage> stages = new ArrayList<>();
    List<Found> maps =
        find(
                probe,
                FeatureIndex.sameClass(probe, TaskType.MAP, Similarity.SAME_CODE_GAP),
                Similarity::maps)
            .stream()
            .filter(one -> one.pick().matchType() == Match.MatchType.SAME && !probe.scripted())
            .toList();
    if (!probe.scripted()) {
      stages.add(
          new Stage(
              TaskType.MAP,
              "same code",
              maps.size(),
              "Equal classes and graph, and a like dataflow."));
    }
    if (maps.isEmpty()) {
      maps = find(probe, FeatureIndex.near(probe), Similarity::maps);
      stages.add(
          new Stage(
              TaskType.MAP, "dataflow", maps.size(), "Ratios within 22%; no code that disagrees."));
    }
    if (maps.isEmpty()) {
      return answer(probe, null, null, stages);
    }
    Found map = maps.get(0);
    Pick reduce = null;
    if (probe.reduce() != null) {
      List<Found> whole =
          maps.stream()
              .filter(one -> one.pick().matchType() == map.pick().matchType())
              .filter(one -> one.likeness().reducers(one.pick()).isPresent())
              .sorted(Comparator.comparing(one -> reducers(one).matchType()))
              .toList();
      stages.add(
          new Stage(
              TaskType.REDUCE,
              "whole job",
              whole.size(),
              "Of those, with reducers that agree too."));
      if (!whole.isEmpty()) {
        return answer(probe, whole.get(0), reducers(whole.get(0)), stages);
      }
      List<Found> others =
          find(
              probe,
              FeatureIndex.sameClass(probe, TaskType.REDUCE, Similarity.OTHER_CODE_GAP),
              Similarity::reducersAlone);
      stages.add(
          new Stage(
              TaskType.REDUCE, "composite", others.size(), "The same reducer behind other maps."));
      reduce = others.isEmpty() ? null : others.get(0).pick();
    }
    return answer(probe, map, reduce, stages);
  }

  private static Pick reducers(Found maps) {
    return maps.likeness().reducers(maps.pick()).orElseThrow();
  }

  private List<Found> find(
      Features probe, List<FeatureIndex.Span> spans, Function<Similarity, Optional<Pick>> judge) {
    List<Found> found = new ArrayList<>();
    for (Features other : spans.isEmpty() ? List.<Features>of() : catalog.on(spans)) {
      Similarity likeness = new Similarity(probe, other);
      judge.apply(likeness).ifPresent(pick -> found.add(new Found(likeness, pick)));
    }
    found.sort(BEST_FIRST);
    return found;
  }

  private static Match answer(
      Features probe, @Nullable Found map, @Nullable Pick reduce, List<Stage> stages) {
    if (map != null) {
      stages.add(new Stage(TaskType.MAP, "nearest", 1, map.likeness().describe()));
    }
    return new Match(
        Matchers.DEFAULT.label(),
        probe.run(),
        probe.reduce() != null,
        map == null ? null : map.pick(),
        reduce,
        stages);
  }
}
