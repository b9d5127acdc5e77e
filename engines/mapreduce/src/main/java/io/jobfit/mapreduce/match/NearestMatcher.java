package io.jobfit.mapreduce.match;

import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.features.Ranges;
import io.jobfit.mapreduce.learn.FeatureChoice;
import io.jobfit.mapreduce.match.Match.MatchedRun;
import io.jobfit.mapreduce.match.Match.MatchingStep;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** PStorM's simple baselines: the nearest profile, on features chosen by information gain. */
record NearestMatcher(Matchers kind, List<Features> all, Ranges ranges, FeatureChoice choice)
    implements Matcher {
  /** A matcher that always answers says little by answering. */
  static final double CONFIDENCE = 0.25;

  @Override
  public Match match(Features probe) {
    List<MatchingStep> stages = new ArrayList<>();
    MatchedRun map = side(probe, TaskType.MAP, stages);
    MatchedRun reduce = probe.reduce() == null ? null : side(probe, TaskType.REDUCE, stages);
    return Match.of(kind, probe, map, reduce, stages);
  }

  private @Nullable MatchedRun side(Features probe, TaskType side, List<MatchingStep> stages) {
    Map<String, Object> own = InformationGain.values(probe.taskFeatures(side), true);
    Features best = null;
    double least = Double.POSITIVE_INFINITY;
    for (Features other : all) {
      if (other.canAnswer(probe, side)) {
        double distance =
            squared(side, own, InformationGain.values(other.taskFeatures(side), true));
        if (best == null
            || distance < least
            || (distance == least && Features.NEWEST_FIRST.compare(other, best) < 0)) {
          best = other;
          least = distance;
        }
      }
    }
    stages.add(
        new MatchingStep(
            side, "nearest", best == null ? 0 : 1, "On " + String.join(", ", choice.of(side))));
    return best == null ? null : new MatchedRun(best.run(), Match.MatchType.ALIKE, CONFIDENCE);
  }

  /** Unequal names, and a feature that only one has, are as far apart as two values can be. */
  private double squared(TaskType side, Map<String, Object> a, Map<String, Object> b) {
    double sum = 0;
    for (String feature : choice.of(side)) {
      if (a.get(feature) instanceof Double first && b.get(feature) instanceof Double second) {
        sum += Math.pow(ranges.apart(side, feature, first, second), 2);
      } else {
        sum += Objects.equals(a.get(feature), b.get(feature)) ? 0 : 1;
      }
    }
    return sum;
  }
}
