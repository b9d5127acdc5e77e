package io.jobfit.mapreduce.match;

import io.jobfit.core.text.Quantity;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.features.ProfileIndex;
import io.jobfit.mapreduce.learn.Forest;
import io.jobfit.mapreduce.match.Match.MatchedRun;
import io.jobfit.mapreduce.match.Match.MatchingStep;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;

/** PStorM's learned baseline: the profile for which boosted trees expect the least error. */
final class TreeMatcher implements Matcher {
  /** Composites are tried among this many of the best whole profiles. */
  private static final int SHORTLIST = 48;

  private final List<Features> all;
  private final Distances distances;
  private final Forest forest;

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Measured(Features profile, double[] map, double[] reduce, double error) {
    double sum() {
      return map[1] + map[2] - map[0] - map[3] + reduce[1] + reduce[2] - reduce[0] - reduce[3];
    }
  }

  TreeMatcher(ProfileIndex index, Forest forest) {
    this.all = index.completed(index.dataflows());
    this.distances = new Distances(index.ranges());
    this.forest = forest;
  }

  /** Trees give many profiles one answer. Those are told apart by their plain distances. */
  @Override
  public Match match(Features probe) {
    boolean reduces = probe.reduce() != null;
    List<Measured> best =
        all.stream()
            .filter(
                other ->
                    other.canAnswer(probe, TaskType.MAP) && (other.reduce() != null) == reduces)
            .map(other -> measure(probe, other))
            .sorted(
                Comparator.comparingDouble(Measured::error)
                    .thenComparingDouble(Measured::sum)
                    .thenComparing(Measured::profile, Features.NEWEST_FIRST))
            .limit(SHORTLIST)
            .toList();
    if (best.isEmpty()) {
      return Match.of(Matchers.GBRT, probe, null, null, List.of());
    }
    Measured map = best.get(0);
    Measured reduce = map;
    double least = map.error();
    for (Measured first : best) {
      for (Measured second : reduces ? best : List.<Measured>of()) {
        double error = forest.predict(ArrayUtils.addAll(first.map(), second.reduce()));
        if (error < least) {
          least = error;
          map = first;
          reduce = second;
        }
      }
    }
    String detail = "The least expected error is " + Quantity.seconds(Math.max(0, least)) + ".";
    MatchingStep stage = new MatchingStep(TaskType.MAP, "trees", 1, detail);
    return Match.of(Matchers.GBRT, probe, pick(map), pick(reduce), List.of(stage));
  }

  private Measured measure(Features probe, Features other) {
    double[] map = distances.sideInputs(TaskType.MAP, probe, other);
    double[] reduce = distances.sideInputs(TaskType.REDUCE, probe, other);
    return new Measured(other, map, reduce, forest.predict(ArrayUtils.addAll(map, reduce)));
  }

  private static MatchedRun pick(Measured one) {
    return new MatchedRun(one.profile().run(), Match.MatchType.ALIKE, NearestMatcher.CONFIDENCE);
  }
}
