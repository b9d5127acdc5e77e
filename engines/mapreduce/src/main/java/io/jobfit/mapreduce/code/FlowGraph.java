package io.jobfit.mapreduce.code;

import io.jobfit.contract.Hashes;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * A function's control flow: its decisions, and how they lead to each other. Node 0 is the entry.
 *
 * <p>Which way a compiler writes a test is its own choice, so a node's successors are put in an
 * order that only the graph's shape decides, and nodes are numbered breadth first in that order. So
 * two graphs are equal just when PStorM's comparison, which walks both in step, finds no
 * difference.
 */
public record FlowGraph(List<GraphNode> nodes) implements Serializable {
  /** A function without a decision. */
  public static final FlowGraph STRAIGHT =
      new FlowGraph(List.of(new GraphNode(NodeKind.EXIT, List.of())));

  /** A loop without a decision in it. */
  public static final FlowGraph ONE_LOOP = parse("loop>0,1 exit");

  /** What a node does. */
  public enum NodeKind {
    /** Straight-line code that only one arm of a decision runs. */
    WORK,
    BRANCH,
    /** The decision that each round of a loop comes to first. */
    LOOP,
    SWITCH,
    /** Its first successor is the guarded code, and the others are its handlers. */
    TRY,
    EXIT
  }

  /** A node, and the numbers of those that can follow it. */
  public record GraphNode(NodeKind kind, List<Integer> next) implements Serializable {
    public GraphNode {
      next = List.copyOf(next);
    }
  }

  public FlowGraph {
    nodes = List.copyOf(nodes);
    int size = nodes.size();
    if (size == 0
        || nodes.stream().flatMap(node -> node.next().stream()).anyMatch(n -> n < 0 || n >= size)) {
      throw new IllegalArgumentException("A graph leads to a node that it does not have");
    }
  }

  /** The graph of the nodes that can be reached from the entry, however they are numbered. */
  public static FlowGraph of(List<GraphNode> nodes, int entry) {
    return new FlowGraph(new CanonicalNumbering(nodes, entry).canonical());
  }

  /** The same for equal graphs, so that a store can look them up. */
  public String hash() {
    return Hashes.of(text());
  }

  /** Each node as its kind and its successors, such as {@code loop>0,1 exit}. */
  public String text() {
    return nodes.stream()
        .map(
            node ->
                node.kind().name().toLowerCase(Locale.ROOT)
                    + (node.next().isEmpty() ? "" : ">")
                    + node.next().stream().map(String::valueOf).collect(Collectors.joining(",")))
        .collect(Collectors.joining(" "));
  }

  /** Reads what {@link #text} wrote. */
  public static FlowGraph parse(String text) {
    List<GraphNode> nodes = new ArrayList<>();
    for (String node : text.split(" ", -1)) {
      String[] parts = node.split("[>,]", -1);
      nodes.add(
          new GraphNode(
              NodeKind.valueOf(parts[0].toUpperCase(Locale.ROOT)),
              Arrays.stream(parts).skip(1).map(Integer::valueOf).toList()));
    }
    return new FlowGraph(nodes);
  }

  public long count(NodeKind kind) {
    return nodes.stream().filter(node -> node.kind() == kind).count();
  }
}
