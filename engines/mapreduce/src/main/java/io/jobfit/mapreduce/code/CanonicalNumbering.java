package io.jobfit.mapreduce.code;

import io.jobfit.mapreduce.code.FlowGraph.GraphNode;
import io.jobfit.mapreduce.code.FlowGraph.NodeKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Numbers a graph's nodes by its shape alone. Each node's colour is refined by its neighbours'
 * until no more nodes can be told apart, and successors are then taken in the order of colours.
 */
record CanonicalNumbering(List<GraphNode> nodes, int entry) {
  List<GraphNode> canonical() {
    List<Integer> reachable = order(new long[nodes.size()], new ArrayList<>());
    List<GraphNode> numbered = new ArrayList<>();
    order(colours(reachable), numbered);
    return numbered;
  }

  /** The old numbers, breadth first. The nodes under their new numbers go into {@code numbered}. */
  private List<Integer> order(long[] colours, List<GraphNode> numbered) {
    int[] numbers = new int[nodes.size()];
    Arrays.fill(numbers, Integer.MAX_VALUE);
    numbers[entry] = 0;
    List<Integer> order = new ArrayList<>(List.of(entry));
    for (int i = 0; i < order.size(); i++) {
      GraphNode node = nodes.get(order.get(i));
      List<Integer> next = new ArrayList<>(node.next());
      next.subList(node.kind() == NodeKind.TRY ? 1 : 0, next.size())
          .sort(
              Comparator.<Integer>comparingInt(n -> numbers[n]).thenComparingLong(n -> colours[n]));
      for (int successor : next) {
        if (numbers[successor] == Integer.MAX_VALUE) {
          numbers[successor] = order.size();
          order.add(successor);
        }
      }
      numbered.add(new GraphNode(node.kind(), next.stream().map(n -> numbers[n]).toList()));
    }
    return order;
  }

  private long[] colours(List<Integer> reachable) {
    long[] colours = new long[nodes.size()];
    for (int n : reachable) {
      colours[n] = mix(nodes.get(n).kind().name().hashCode() + (n == entry ? 1L << 40 : 0));
    }
    for (long known = 0, distinct = 1; distinct > known; ) {
      known = distinct;
      long[] refined = new long[colours.length];
      for (int n : reachable) {
        GraphNode node = nodes.get(n);
        refined[n] += mix(colours[n]);
        for (int i = 0; i < node.next().size(); i++) {
          int successor = node.next().get(i);
          int guarded = node.kind() == NodeKind.TRY && i == 0 ? 2 : 0;
          refined[n] += mix(colours[successor] + 1 + guarded);
          refined[successor] += mix(colours[n] + 2 + guarded);
        }
      }
      colours = refined;
      distinct = reachable.stream().mapToLong(n -> refined[n]).distinct().count();
    }
    return colours;
  }

  /** The finalizer of SplitMix64. Stored hashes depend on it. */
  private static long mix(long value) {
    long z = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
    z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
    return z ^ (z >>> 31);
  }
}
