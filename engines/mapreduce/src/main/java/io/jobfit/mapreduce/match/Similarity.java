package io.jobfit.mapreduce.match;

import io.jobfit.core.text.Quantity;
import io.jobfit.mapreduce.features.Category;
import io.jobfit.mapreduce.features.FeatureIndex;
import io.jobfit.mapreduce.features.FeatureScale;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.features.TaskFeatures;
import io.jobfit.mapreduce.match.Match.MatchType;
import io.jobfit.mapreduce.match.Match.MatchedRun;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;

/** How the default matcher judges one stored profile against a probe. Gaps are in logarithms. */
record Similarity(Features probe, Features other) {
  /** The same code may meet other data, which moves its ratios by up to about 40%. */
  static final double SAME_CODE_GAP = 0.35;

  /** Where the code proves nothing, the dataflow must agree to about 20%. */
  static final double OTHER_CODE_GAP = FeatureIndex.CELL;

  private static final double SAME_CODE = 0.95;
  private static final double SAME_PLAN = 0.85;
  private static final double SIMILAR = 0.5;

  /** What the maps are to the probe's, if anything. */
  Optional<MatchedRun> maps() {
    if (!other.canAnswer(probe, TaskType.MAP)
        || (probe.reduce() == null) != (other.reduce() == null)
        || Double.isNaN(FeatureScale.PAIRS.of(probe))) {
      return Optional.empty();
    }
    boolean sameCode = sameCode(TaskType.MAP);
    // Longer input records move the count of pairs, and compressed input the size, but not both.
    double moved = Math.min(sizeGap(), gap(FeatureScale.PAIRS));
    // Input that is visibly other explains as much of a change. On like input, a parameter made it.
    double explained = Math.min(SAME_CODE_GAP, gap(FeatureScale.INPUT_WIDTH));
    double loose =
        Math.max(
            gap(FeatureScale.OUTPUT_WIDTH), moved * SAME_CODE_GAP / (SAME_CODE_GAP + explained));
    if (sameCode && !probe.scripted() && loose <= SAME_CODE_GAP) {
      return pick(MatchType.SAME, SAME_CODE, loose / SAME_CODE_GAP);
    }
    double strict =
        largestGap(
            FeatureScale.INPUT_WIDTH,
            FeatureScale.SIZE,
            FeatureScale.PAIRS,
            FeatureScale.OUTPUT_WIDTH);
    // Most stages that read another just pass records on, so only their reducers tell them apart.
    boolean otherStage = probe.scripted() && reduceGap() > SAME_CODE_GAP;
    if (strict > OTHER_CODE_GAP || otherStage || !similarCode(TaskType.MAP)) {
      return Optional.empty();
    }
    if (sameCode) {
      return pick(MatchType.SAME, SAME_PLAN, strict / OTHER_CODE_GAP);
    }
    // A job that makes its own input shows too little to be told by its dataflow alone.
    return Double.isNaN(FeatureScale.INPUT_WIDTH.of(probe))
        ? Optional.empty()
        : pick(MatchType.ALIKE, SIMILAR, strict / OTHER_CODE_GAP);
  }

  /** What the reducers are to the probe's, given what feeds them. */
  Optional<MatchedRun> reducers(MatchedRun maps) {
    if (maps.matchType() == MatchType.SAME && !probe.scripted() && sameCode(TaskType.REDUCE)) {
      return Optional.of(maps);
    }
    double gap = reduceGap();
    if (gap > SAME_CODE_GAP || !similarCode(TaskType.REDUCE)) {
      return Optional.empty();
    }
    return sameCode(TaskType.REDUCE)
        ? Optional.of(maps)
        : pick(MatchType.ALIKE, Math.min(SIMILAR, maps.confidence()), gap / SAME_CODE_GAP);
  }

  /** The same reduce function behind other maps, if they give it records like the probe's. */
  Optional<MatchedRun> reducersAlone() {
    double gap = Math.max(gap(FeatureScale.OUTPUT_WIDTH), reduceGap());
    return other.canAnswer(probe, TaskType.REDUCE)
            && !probe.scripted()
            && sameCode(TaskType.REDUCE)
            && gap <= OTHER_CODE_GAP
        ? pick(MatchType.ALIKE, SIMILAR, gap / OTHER_CODE_GAP)
        : Optional.empty();
  }

  /** Ranks those that qualify, least first. Settings and input size move the lighter terms. */
  double distance() {
    double flow =
        capped(FeatureScale.INPUT_WIDTH)
            + capped(FeatureScale.SIZE)
            + capped(FeatureScale.OUTPUT_WIDTH);
    double reduced = capped(FeatureScale.GROUP_SIZE) + capped(FeatureScale.REDUCED_SIZE);
    double input = Math.abs(Math.log((probe.inputBytes() + 1) / (other.inputBytes() + 1)));
    return flow
        + 0.25 * (input + capped(FeatureScale.OUTPUTS_PER_GROUP))
        + (probe.run().sample() ? 0 : 0.25 * reduced)
        + 0.05 * capped(FeatureScale.COMBINED)
        + (other.run().cluster().equals(probe.run().cluster()) ? 0 : 0.1)
        + (other.run().profiled() ? 0 : 0.02);
  }

  String describe() {
    return "%s (%s) differs by %s in map output, %s in its records' width and %s in input size."
        .formatted(
            other.run().jobId(),
            other.run().name(),
            Quantity.percent(Math.expm1(capped(FeatureScale.SIZE))),
            Quantity.percent(Math.expm1(capped(FeatureScale.OUTPUT_WIDTH))),
            Quantity.percent(Math.abs((other.inputBytes() + 1) / (probe.inputBytes() + 1) - 1)));
  }

  /** What a reducer makes of one group is all that a sample shows reliably of the reduce side. */
  private double reduceGap() {
    double gap = gap(FeatureScale.OUTPUTS_PER_GROUP);
    return Double.isInfinite(gap) ? OTHER_CODE_GAP : gap;
  }

  /** Two sizes that are both unknown do not agree. */
  private double sizeGap() {
    return Double.isNaN(FeatureScale.SIZE.of(probe))
        ? Double.POSITIVE_INFINITY
        : gap(FeatureScale.SIZE);
  }

  /** A combiner can be turned off, so it is no part of a job's identity. */
  private boolean sameCode(TaskType side) {
    Map<Category, String> own = probe.taskFeatures(side).names();
    Map<Category, String> others = other.taskFeatures(side).names();
    return probe.run().submitter() == other.run().submitter()
        && own.containsKey(Category.function(side))
        && others.containsKey(Category.function(side))
        && own.entrySet().stream()
            .filter(name -> name.getKey() != Category.COMBINER)
            .allMatch(
                name -> name.getValue().equals(others.getOrDefault(name.getKey(), name.getValue())))
        && probe.taskFeatures(side).graphAgrees(other.taskFeatures(side));
  }

  /** Whether nothing that is known of the code speaks against the match. */
  private boolean similarCode(TaskType side) {
    TaskFeatures own = probe.taskFeatures(side);
    return probe.run().submitter() == other.run().submitter()
        && own.graphAgrees(other.taskFeatures(side))
        && !(Distances.equalShare(own, other.taskFeatures(side)) < 0.5);
  }

  private Optional<MatchedRun> pick(MatchType matchType, double atBest, double shareOfLimit) {
    return Optional.of(new MatchedRun(other.run(), matchType, atBest * (1 - shareOfLimit / 2)));
  }

  private double largestGap(FeatureScale... scales) {
    return Arrays.stream(scales).mapToDouble(this::gap).max().orElseThrow();
  }

  private double capped(FeatureScale scale) {
    return Math.min(1, gap(scale));
  }

  private double gap(FeatureScale scale) {
    return scale.gap(probe, other);
  }
}
