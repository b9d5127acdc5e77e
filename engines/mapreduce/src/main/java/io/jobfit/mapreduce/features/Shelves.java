package io.jobfit.mapreduce.features;

import io.jobfit.contract.Hashes;
import io.jobfit.mapreduce.code.FlowGraph;
import io.jobfit.mapreduce.settings.Side;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The index of a store's profiles. A profile lies on several shelves, each sorted by the width of
 * the maps' output records, so that a lookup reads one short span of a few of them.
 */
public final class Shelves {
  /** The width of a cell of the grid of dataflows, and so the most that {@link #near} reaches. */
  public static final double CELL = 0.2;

  private static final int STEPS_PER_UNIT = 100;
  private static final int UNKNOWN = -100_000;

  private Shelves() {}

  /** A part of a shelf, with both its ends. */
  public record Span(String shelf, int from, int to) {}

  public static List<String> holding(Features profile) {
    List<String> shelves = new ArrayList<>();
    shelves.add(cell(cellOf(Gauge.INPUT_WIDTH, profile), cellOf(Gauge.SIZE, profile)));
    for (Side side : profile.input() == 0 ? profile.sides() : List.of(Side.MAP)) {
      shelves.add(graph(side, profile.half(side).graph()));
      code(profile, side).ifPresent(shelves::add);
    }
    return shelves;
  }

  /** Where a profile lies on each of its shelves. */
  public static int position(Features profile) {
    return position(Gauge.OUTPUT_WIDTH.of(profile));
  }

  /** Holds all whose input width, size and output width are within {@link #CELL} of the probe's. */
  public static List<Span> near(Features probe) {
    List<Span> spans = new ArrayList<>();
    for (int width : around(cellOf(Gauge.INPUT_WIDTH, probe))) {
      for (int size : around(cellOf(Gauge.SIZE, probe))) {
        spans.add(span(cell(width, size), probe, CELL));
      }
    }
    return spans;
  }

  /** Holds all with the probe's class on this side, and an output width within reach of its own. */
  public static List<Span> sameClass(Features probe, Side side, double reach) {
    return code(probe, side).map(shelf -> span(shelf, probe, reach)).stream().toList();
  }

  /** Holds all with this graph, or with none. */
  public static List<Span> sameGraph(Side side, FlowGraph graph) {
    return Stream.of(graph(side, graph), graph(side, null))
        .map(shelf -> new Span(shelf, UNKNOWN, -UNKNOWN))
        .toList();
  }

  private static Span span(String shelf, Features probe, double reach) {
    double middle = Gauge.OUTPUT_WIDTH.of(probe);
    return new Span(shelf, position(middle - reach) - 1, position(middle + reach) + 1);
  }

  private static int position(double log) {
    return Double.isNaN(log) ? UNKNOWN : (int) Math.floor(log * STEPS_PER_UNIT);
  }

  private static int cellOf(Gauge gauge, Features profile) {
    double log = gauge.of(profile);
    return Double.isNaN(log) ? UNKNOWN : (int) Math.floor(log / CELL);
  }

  private static List<Integer> around(int cell) {
    return cell == UNKNOWN ? List.of(cell) : List.of(cell - 1, cell, cell + 1);
  }

  private static String cell(int width, int size) {
    return "flow " + width + " " + size;
  }

  private static String graph(Side side, @Nullable FlowGraph graph) {
    return Ranges.key(side, "graph ") + (graph == null ? "" : graph.hash());
  }

  private static Optional<String> code(Features profile, Side side) {
    return Optional.ofNullable(profile.half(side).names().get(Category.function(side)))
        .filter(name -> !profile.scripted())
        .map(name -> Ranges.key(side, "class ") + Hashes.of(name));
  }
}
