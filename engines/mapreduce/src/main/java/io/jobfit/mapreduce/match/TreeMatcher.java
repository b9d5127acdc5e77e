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

/** PStorM's learned baseline: the stored job for which boosted trees expect the least error. */
final class TreeMatcher implements Matcher {
  private final List<Features> all;
  private final Distances distances;
  private final Forest forest;

  /** A profile, with what the trees expect of it and the sum of its distances. */
  private record Measured(Features profile, double error, double distance) {}

  TreeMatcher(ProfileIndex index, Forest forest) {
    this.all = index.completed(index.dataflows());
    this.distances = new Distances(index.ranges());
    this.forest = forest;
  }

  /** Trees give many profiles one answer. Those are told apart by their plain distances. */
  @Override
  public Match match(Features probe) {
    boolean reduces = probe.reduce() != null;
    Measured best =
        all.stream()
            .filter(
                other ->
                    other.canAnswer(probe, TaskType.MAP) && (other.reduce() != null) == reduces)
            .map(other -> measure(probe, other))
            .min(
                Comparator.comparingDouble(Measured::error)
                    .thenComparingDouble(Measured::distance)
                    .thenComparing(Measured::profile, Features.NEWEST_FIRST))
            .orElse(null);
    if (best == null) {
      return Match.of(Matchers.GBRT, probe, null, null, List.of());
    }
    String detail =
        "The least expected error is " + Quantity.seconds(Math.max(0, best.error())) + ".";
    MatchingStep stage = new MatchingStep(TaskType.MAP, "trees", 1, detail);
    MatchedRun pick =
        new MatchedRun(best.profile().run(), Match.MatchType.ALIKE, NearestMatcher.CONFIDENCE);
    return Match.of(Matchers.GBRT, probe, pick, pick, List.of(stage));
  }

  private Measured measure(Features probe, Features other) {
    double[] x = distances.treeInputs(probe, other, other);
    double distance = x[1] + x[2] - x[0] - x[3] + x[5] + x[6] - x[4] - x[7];
    return new Measured(other, forest.predict(x), distance);
  }
}
