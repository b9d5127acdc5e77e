package io.jobfit.mapreduce.code;

import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.mapreduce.code.FlowGraph.GraphNode;
import io.jobfit.mapreduce.code.FlowGraph.NodeKind;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FlowGraphTest {
  @Test
  void theWalkEqualityAndTheHashAgreeOnEveryPairOfRandomGraphs() {
    Random random = new Random(1);
    List<FlowGraph> graphs =
        Stream.generate(() -> FlowGraph.of(random(random, 1 + random.nextInt(4)), 0))
            .limit(400)
            .toList();
    int matches = 0;
    for (FlowGraph a : graphs) {
      for (FlowGraph b : graphs) {
        assertThat(walkInStep(a, b)).isEqualTo(a.equals(b)).isEqualTo(a.hash().equals(b.hash()));
        matches += a.equals(b) ? 1 : 0;
      }
    }
    assertThat(matches).isBetween(graphs.size() + 1, graphs.size() * graphs.size() / 2);
  }

  @Test
  void neitherTheNumbersOfNodesNorTheSenseOfATestChangeAGraph() {
    Random random = new Random(2);
    for (int i = 0; i < 2000; i++) {
      List<GraphNode> nodes = random(random, 2 + random.nextInt(14));
      List<Integer> places = new ArrayList<>(IntStream.range(0, nodes.size()).boxed().toList());
      Collections.shuffle(places, random);
      GraphNode[] moved = new GraphNode[nodes.size()];
      for (int n = 0; n < moved.length; n++) {
        List<Integer> next =
            new ArrayList<>(nodes.get(n).next().stream().map(places::get).toList());
        Collections.shuffle(next, random);
        moved[places.get(n)] = new GraphNode(nodes.get(n).kind(), next);
      }
      assertThat(FlowGraph.of(List.of(moved), places.get(0))).isEqualTo(FlowGraph.of(nodes, 0));
    }
  }

  @Test
  void aHandlerIsNotTheCodeThatItGuards() {
    FlowGraph guardsALoop = FlowGraph.of(FlowGraph.parse("try>1,2 loop>1,2 exit").nodes(), 0);
    FlowGraph loopsInHandler = FlowGraph.of(FlowGraph.parse("try>2,1 loop>1,2 exit").nodes(), 0);

    assertThat(guardsALoop).isNotEqualTo(loopsInHandler);
  }

  @Test
  void aRunIsLinkedToTheLastJarFromBeforeIt() {
    CodeLibrary code = new CodeLibrary(List.of(jar(200, "new"), jar(100, "old")));

    assertThat(
            Stream.of(50L, 150L, 250L)
                .map(ms -> code.find("M", TaskType.MAP, ms).orElseThrow().problem()))
        .containsExactly("old", "old", "new");
    assertThat(code.find("M", TaskType.REDUCE, 150)).isEmpty();
  }

  /** PStorM's comparison: both graphs are walked breadth first, in step, until they differ. */
  private static boolean walkInStep(FlowGraph one, FlowGraph other) {
    Map<Integer, Integer> twins = new HashMap<>(Map.of(0, 0));
    Set<Integer> taken = new HashSet<>(Set.of(0));
    Deque<List<Integer>> waiting = new ArrayDeque<>(List.of(List.of(0, 0)));
    while (!waiting.isEmpty()) {
      List<Integer> pair = waiting.remove();
      GraphNode mine = one.nodes().get(pair.get(0));
      GraphNode theirs = other.nodes().get(pair.get(1));
      if (mine.kind() != theirs.kind() || mine.next().size() != theirs.next().size()) {
        return false;
      }
      for (int i = 0; i < mine.next().size(); i++) {
        Integer twin = theirs.next().get(i);
        Integer known = twins.putIfAbsent(mine.next().get(i), twin);
        if (known == null ? !taken.add(twin) : !known.equals(twin)) {
          return false;
        }
        if (known == null) {
          waiting.add(List.of(mine.next().get(i), twin));
        }
      }
    }
    return true;
  }

  private static JarCode jar(long modifiedMs, String mark) {
    return new JarCode(
        mark, mark, modifiedMs, List.of(UserFunction.unread("M", TaskType.MAP, mark)), List.of());
  }

  private static List<GraphNode> random(Random random, int decisions) {
    List<GraphNode> nodes = new ArrayList<>();
    for (int n = 0; n < decisions; n++) {
      nodes.add(
          new GraphNode(
              random.nextBoolean() ? NodeKind.BRANCH : NodeKind.LOOP,
              List.of(n + 1 + random.nextInt(decisions - n), random.nextInt(decisions + 1))));
    }
    nodes.add(new GraphNode(NodeKind.EXIT, List.of()));
    return nodes;
  }
}
