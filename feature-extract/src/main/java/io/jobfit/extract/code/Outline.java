package io.jobfit.extract.code;

import io.jobfit.mapreduce.code.FlowGraph;
import io.jobfit.mapreduce.code.FlowGraph.GraphNode;
import io.jobfit.mapreduce.code.FlowGraph.NodeKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Shrinks a function's steps to its decisions. Straight-line code stays only where one arm of a
 * decision has it to itself, and never beside a loop's test: there a {@code for} has its counter.
 */
final class Outline {
  /** Where every path ends, even one that would loop for ever without a decision. */
  private final FlowStep exit = new FlowStep(NodeKind.EXIT);

  private final Map<FlowStep, Integer> arrivals = new HashMap<>();
  private final Map<FlowStep, List<Arm>> arms = new LinkedHashMap<>();
  private final Set<FlowStep> loops = new HashSet<>();

  /** The way from one decision to the next, and whether it has work that no other way has. */
  private record Arm(FlowStep to, boolean works) {}

  private Outline() {}

  static FlowGraph of(FlowStep first) {
    Outline outline = new Outline();
    outline.countArrivals(outline.real(first));
    FlowStep entry = outline.follow(first).to();
    outline.explore(entry);
    return outline.graph();
  }

  private void countArrivals(FlowStep first) {
    Deque<FlowStep> waiting = new ArrayDeque<>(List.of(first));
    while (!waiting.isEmpty()) {
      FlowStep step = waiting.remove();
      if (arrivals.merge(step, 1, Integer::sum) == 1) {
        step.next.forEach(next -> waiting.add(real(next)));
      }
    }
  }

  /** The first step from here on that does anything. */
  private FlowStep real(FlowStep from) {
    Set<FlowStep> passed = new HashSet<>();
    FlowStep step = from;
    while (step.kind == null && passed.add(step)) {
      step = step.next.get(0);
    }
    return step.kind == null || step.kind == NodeKind.EXIT ? exit : step;
  }

  private Arm follow(FlowStep from) {
    Set<FlowStep> passed = new HashSet<>();
    FlowStep step = real(from);
    boolean alone = step.kind == NodeKind.WORK && !joins(step);
    boolean joined = joins(step);
    while (step.kind == NodeKind.WORK) {
      step = passed.add(step) ? real(step.next.get(0)) : exit;
      joined |= joins(step);
    }
    return new Arm(step, alone && joined);
  }

  private boolean joins(FlowStep step) {
    return step.kind == NodeKind.EXIT || arrivals.getOrDefault(step, 0) > 1;
  }

  /** Depth first: a decision that is reached again from below itself heads a loop. */
  private void explore(FlowStep entry) {
    Deque<FlowStep> path = new ArrayDeque<>(List.of(entry));
    Map<FlowStep, Iterator<Arm>> open = new HashMap<>();
    while (!path.isEmpty()) {
      FlowStep step = path.element();
      Iterator<Arm> left =
          open.computeIfAbsent(
              step,
              its ->
                  arms.computeIfAbsent(its, same -> same.next.stream().map(this::follow).toList())
                      .iterator());
      if (!left.hasNext()) {
        open.remove(path.pop());
        continue;
      }
      FlowStep next = left.next().to();
      if (open.containsKey(next)) {
        loops.add(next);
      } else if (!arms.containsKey(next)) {
        path.push(next);
      }
    }
  }

  private FlowGraph graph() {
    Map<FlowStep, Integer> numbers = new HashMap<>();
    arms.keySet().forEach(step -> numbers.put(step, numbers.size()));
    List<GraphNode> decisions = new ArrayList<>();
    List<GraphNode> work = new ArrayList<>();
    arms.forEach(
        (step, its) -> {
          NodeKind kind =
              step.kind == NodeKind.BRANCH && loops.contains(step) ? NodeKind.LOOP : step.kind;
          List<Integer> next = new ArrayList<>();
          for (Arm arm : its) {
            int to = Objects.requireNonNull(numbers.get(arm.to()));
            if (arm.works() && kind != NodeKind.LOOP) {
              next.add(numbers.size() + work.size());
              work.add(new GraphNode(NodeKind.WORK, List.of(to)));
            } else {
              next.add(to);
            }
          }
          decisions.add(new GraphNode(Objects.requireNonNull(kind), next));
        });
    decisions.addAll(work);
    return FlowGraph.of(decisions, 0);
  }
}
