package io.jobfit.mapreduce.match;

import io.jobfit.mapreduce.features.Catalog;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.features.Shelves;
import io.jobfit.mapreduce.match.Match.Pick;
import io.jobfit.mapreduce.match.Match.Stage;
import io.jobfit.mapreduce.settings.Side;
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
      Comparator.comparing((Found one) -> one.pick().kinship())
          .thenComparingDouble(one -> one.likeness().distance())
          .thenComparing(one -> one.likeness().other(), Features.NEWEST_FIRST);

  private final Catalog catalog;

  private record Found(Likeness likeness, Pick pick) {}

  RatioMatcher(Catalog catalog) {
    this.catalog = catalog;
  }

  @Override
  public Match match(Features probe) {
    List<Stage> stages = new ArrayList<>();
    List<Found> maps =
        find(probe, Shelves.sameClass(probe, Side.MAP, Likeness.SAME_CODE_GAP), Likeness::maps)
            .stream()
            .filter(one -> one.pick().kinship() == Match.Kinship.SAME && !probe.scripted())
            .toList();
    if (!probe.scripted()) {
      stages.add(
          new Stage(
              Side.MAP, "same code", maps.size(), "Equal classes and graph, and a like dataflow."));
    }
    if (maps.isEmpty()) {
      maps = find(probe, Shelves.near(probe), Likeness::maps);
      stages.add(
          new Stage(
              Side.MAP, "dataflow", maps.size(), "Ratios within 22%; no code that disagrees."));
    }
    if (maps.isEmpty()) {
      return answer(probe, null, null, stages);
    }
    Found map = maps.get(0);
    Pick reduce = null;
    if (probe.reduce() != null) {
      List<Found> whole =
          maps.stream()
              .filter(one -> one.pick().kinship() == map.pick().kinship())
              .filter(one -> one.likeness().reducers(one.pick()).isPresent())
              .sorted(Comparator.comparing(one -> reducers(one).kinship()))
              .toList();
      stages.add(
          new Stage(
              Side.REDUCE, "whole job", whole.size(), "Of those, with reducers that agree too."));
      if (!whole.isEmpty()) {
        return answer(probe, whole.get(0), reducers(whole.get(0)), stages);
      }
      List<Found> others =
          find(
              probe,
              Shelves.sameClass(probe, Side.REDUCE, Likeness.OTHER_CODE_GAP),
              Likeness::reducersAlone);
      stages.add(
          new Stage(
              Side.REDUCE, "composite", others.size(), "The same reducer behind other maps."));
      reduce = others.isEmpty() ? null : others.get(0).pick();
    }
    return answer(probe, map, reduce, stages);
  }

  private static Pick reducers(Found maps) {
    return maps.likeness().reducers(maps.pick()).orElseThrow();
  }

  private List<Found> find(
      Features probe, List<Shelves.Span> spans, Function<Likeness, Optional<Pick>> judge) {
    List<Found> found = new ArrayList<>();
    for (Features other : spans.isEmpty() ? List.<Features>of() : catalog.on(spans)) {
      Likeness likeness = new Likeness(probe, other);
      judge.apply(likeness).ifPresent(pick -> found.add(new Found(likeness, pick)));
    }
    found.sort(BEST_FIRST);
    return found;
  }

  private static Match answer(
      Features probe, @Nullable Found map, @Nullable Pick reduce, List<Stage> stages) {
    if (map != null) {
      stages.add(new Stage(Side.MAP, "nearest", 1, map.likeness().describe()));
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
