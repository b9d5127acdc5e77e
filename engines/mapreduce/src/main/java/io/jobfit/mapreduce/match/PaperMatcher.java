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

/** PStorM's matcher (its section 5). A graph or a name that is unknown rules nothing out. */
public final class PaperMatcher implements Matcher {
  private static final double LEAST_JACCARD = 0.5;

  /** The paper has no confidence, so these only say which way the match was found. */
  private static final double BY_CODE = 0.5;

  private static final double BY_COSTS = 0.25;

  private static final String COSTS = "costs";

  private final ProfileIndex index;
  private final Distances distances;
  private final List<Features> dataflows;

  /** One filter, and the profiles that passed it. */
  public record Stage(String name, List<Features> left, String detail) {}

  public PaperMatcher(ProfileIndex index) {
    this.index = index;
    this.distances = new Distances(index.ranges());
    this.dataflows = index.dataflows();
  }

  @Override
  public Match match(Features probe) {
    List<MatchingStep> steps = new ArrayList<>();
    MatchedRun map = side(probe, TaskType.MAP, steps);
    MatchedRun reduce = probe.reduce() == null ? null : side(probe, TaskType.REDUCE, steps);
    return Match.of(Matchers.PSTORM, probe, map, reduce, steps);
  }

  private @Nullable MatchedRun side(Features probe, TaskType side, List<MatchingStep> steps) {
    List<Stage> stages = stages(probe, side);
    stages.forEach(
        stage ->
            steps.add(new MatchingStep(side, stage.name(), stage.left().size(), stage.detail())));
    List<Features> left = stages.get(stages.size() - 1).left();
    boolean byCosts = stages.stream().anyMatch(stage -> stage.name().equals(COSTS));
    return left.isEmpty()
        ? null
        : new MatchedRun(left.get(0).run(), MatchType.ALIKE, byCosts ? BY_COSTS : BY_CODE);
  }

  /** The search on one side. Its last stage leaves the answer, or nothing for No Match. */
  public List<Stage> stages(Features probe, TaskType side) {
    TaskFeatures own = probe.taskFeatures(side);
    List<Stage> stages = new ArrayList<>();
    List<Features> near =
        dataflows.stream()
            .filter(other -> other.canAnswer(probe, side))
            .filter(other -> distances.dataflow(side, own, other.taskFeatures(side)).near())
            .toList();
    stages.add(new Stage("dataflow", near, "Within half of the greatest distance."));
    if (near.isEmpty()) {
      return stages;
    }
    List<Features> sameGraph = sameGraph(own, side, near);
    String graph = own.graph() == null ? "Its graph is unknown." : "The same graph, or none known.";
    stages.add(new Stage("graph", sameGraph, graph));
    List<Features> left =
        sameGraph.stream()
            .filter(other -> !(Distances.jaccard(own, other.taskFeatures(side)) < LEAST_JACCARD))
            .toList();
    stages.add(new Stage("jaccard", left, "At least two thirds of the names are equal."));
    if (left.isEmpty()) {
      left =
          index.completed(near).stream()
              .filter(other -> distances.costs(side, own, other.taskFeatures(side)).near())
              .toList();
      stages.add(new Stage(COSTS, left, "Of those near in dataflow, the ones near in costs."));
    }
    if (!left.isEmpty()) {
      Features best = Collections.min(left, nearestFirst(probe, side));
      stages.add(new Stage("input size", List.of(best), best.run().jobId() + " has the nearest."));
    }
    return stages;
  }

  /** The paper leaves open which wins of those that read as much. Here, the nearest in dataflow. */
  private Comparator<Features> nearestFirst(Features probe, TaskType side) {
    TaskFeatures own = probe.taskFeatures(side);
    return Comparator.comparingDouble(
            (Features other) -> Math.abs(other.inputBytes() - probe.inputBytes()))
        .thenComparingDouble(
            other -> distances.dataflow(side, own, other.taskFeatures(side)).distance())
        .thenComparing(Features.NEWEST_FIRST);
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
