package io.jobfit.mapreduce.features;

import io.jobfit.contract.Hashes;
import io.jobfit.mapreduce.code.FlowGraph;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The index of a store's profiles. A profile is in several buckets, each sorted by the width of the
 * maps' output records, so that a lookup reads one short span of a few of them.
 */
public final class FeatureIndex {
  /** The width of a cell of the grid of dataflows, and so the most that {@link #near} reaches. */
  public static final double CELL = 0.2;

  private static final int STEPS_PER_UNIT = 100;
  private static final int UNKNOWN = -100_000;

  private FeatureIndex() {}

  /** A range of a bucket, with both its ends. */
  public record Span(String bucket, int from, int to) {}

  public static List<String> bucketsOf(Features profile) {
    List<String> buckets = new ArrayList<>();
    buckets.add(
        cell(cellOf(FeatureScale.INPUT_WIDTH, profile), cellOf(FeatureScale.SIZE, profile)));
    for (TaskType side : profile.input() == 0 ? profile.sides() : List.of(TaskType.MAP)) {
      buckets.add(graph(side, profile.taskFeatures(side).graph()));
      code(profile, side).ifPresent(buckets::add);
    }
    return buckets;
  }

  /** A profile's sort key within each of its buckets. */
  public static int position(Features profile) {
    return position(FeatureScale.OUTPUT_WIDTH.of(profile));
  }

  /**
   * Covers the profiles within {@link #CELL} of the probe in input width, size and output width.
   */
  public static List<Span> near(Features probe) {
    List<Span> spans = new ArrayList<>();
    for (int width : around(cellOf(FeatureScale.INPUT_WIDTH, probe))) {
      for (int size : around(cellOf(FeatureScale.SIZE, probe))) {
        spans.add(span(cell(width, size), probe, CELL));
      }
    }
    return spans;
  }

  /** Covers the profiles with the probe's class on this side, and an output width within reach. */
  public static List<Span> sameClass(Features probe, TaskType side, double reach) {
    return code(probe, side).map(bucket -> span(bucket, probe, reach)).stream().toList();
  }

  /** Covers all profiles with this graph, or with none. */
  public static List<Span> sameGraph(TaskType side, FlowGraph graph) {
    return Stream.of(graph(side, graph), graph(side, null))
        .map(bucket -> new Span(bucket, UNKNOWN, -UNKNOWN))
        .toList();
  }

  private static Span span(String bucket, Features probe, double reach) {
    double middle = FeatureScale.OUTPUT_WIDTH.of(probe);
    return new Span(bucket, position(middle - reach) - 1, position(middle + reach) + 1);
  }

  private static int position(double log) {
    return Double.isNaN(log) ? UNKNOWN : (int) Math.floor(log * STEPS_PER_UNIT);
  }

  private static int cellOf(FeatureScale scale, Features profile) {
    double log = scale.of(profile);
    return Double.isNaN(log) ? UNKNOWN : (int) Math.floor(log / CELL);
  }

  private static List<Integer> around(int cell) {
    return cell == UNKNOWN ? List.of(cell) : List.of(cell - 1, cell, cell + 1);
  }

  private static String cell(int width, int size) {
    return "flow " + width + " " + size;
  }

  private static String graph(TaskType side, @Nullable FlowGraph graph) {
    return Ranges.key(side, "graph ") + (graph == null ? "" : graph.hash());
  }

  private static Optional<String> code(Features profile, TaskType side) {
    return Optional.ofNullable(profile.taskFeatures(side).names().get(Category.function(side)))
        .filter(name -> !profile.scripted())
        .map(name -> Ranges.key(side, "class ") + Hashes.of(name));
  }
}
