package io.jobfit.mapreduce.match;

import io.jobfit.mapreduce.code.FlowGraph;
import io.jobfit.mapreduce.features.FeatureIndex;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.features.ProfileIndex;
import io.jobfit.mapreduce.features.TaskFeatures;
import io.jobfit.mapreduce.match.Match.MatchType;
import io.jobfit.mapreduce.match.Match.MatchedRun;
import io.jobfit.mapreduce.match.Match.MatchingStep;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** PStorM's matcher (its section 4.3). A graph or a name that is unknown rules nothing out. */
final class PaperMatcher implements Matcher {
  private static final double LEAST_JACCARD = 0.5;

  /** The paper has no confidence, so these only say which way the match was found. */
  private static final double BY_CODE = 0.5;

  private static final double BY_COSTS = 0.25;

  private final ProfileIndex index;
  private final Distances distances;
  private final List<Features> dataflows;

  PaperMatcher(ProfileIndex index) {
    this.index = index;
    this.distances = new Distances(index.ranges());
    this.dataflows = index.dataflows();
  }

  @Override
  public Match match(Features probe) {
    List<MatchingStep> stages = new ArrayList<>();
    MatchedRun map = side(probe, TaskType.MAP, stages);
    MatchedRun reduce = probe.reduce() == null ? null : side(probe, TaskType.REDUCE, stages);
    return Match.of(Matchers.PSTORM, probe, map, reduce, stages);
  }

  private @Nullable MatchedRun side(Features probe, TaskType side, List<MatchingStep> stages) {
    TaskFeatures own = probe.taskFeatures(side);
    List<Features> near =
        dataflows.stream()
            .filter(other -> other.canAnswer(probe, side))
            .filter(other -> distances.dataflow(side, own, other.taskFeatures(side)).near())
            .toList();
    stages.add(
        new MatchingStep(side, "dataflow", near.size(), "Within half of the greatest distance."));
    if (near.isEmpty()) {
      return null;
    }
    List<Features> sameGraph = sameGraph(own, side, near);
    String graph = own.graph() == null ? "Its graph is unknown." : "The same graph, or none known.";
    stages.add(new MatchingStep(side, "graph", sameGraph.size(), graph));
    List<Features> left =
        sameGraph.stream()
            .filter(other -> !(Distances.jaccard(own, other.taskFeatures(side)) < LEAST_JACCARD))
            .toList();
    stages.add(
        new MatchingStep(side, "jaccard", left.size(), "At least half of the names are equal."));
    boolean byCode = !left.isEmpty();
    if (!byCode) {
      left =
          index.completed(near).stream()
              .filter(other -> distances.costs(side, own, other.taskFeatures(side)).near())
              .toList();
      stages.add(
          new MatchingStep(
              side, "costs", left.size(), "Of those near in dataflow, the ones near in costs."));
    }
    if (left.isEmpty()) {
      return null;
    }
    Features best =
        Collections.min(
            left,
            Comparator.comparingDouble(
                    (Features other) -> Math.abs(other.inputBytes() - probe.inputBytes()))
                .thenComparing(Features.NEWEST_FIRST));
    stages.add(new MatchingStep(side, "input size", 1, best.run().jobId() + " has the nearest."));
    return new MatchedRun(best.run(), MatchType.ALIKE, byCode ? BY_CODE : BY_COSTS);
  }

  private List<Features> sameGraph(TaskFeatures own, TaskType side, List<Features> near) {
    FlowGraph graph = own.graph();
    if (graph == null) {
      return index.completed(near);
    }
    Set<String> ids = near.stream().map(Features::id).collect(Collectors.toSet());
    return index.on(FeatureIndex.sameGraph(side, graph)).stream()
        .filter(other -> ids.contains(other.id()) && own.graphAgrees(other.taskFeatures(side)))
        .toList();
  }
}
