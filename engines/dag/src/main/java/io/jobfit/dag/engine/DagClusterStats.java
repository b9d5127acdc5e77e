package io.jobfit.dag.engine;

import io.jobfit.core.Drift;
import io.jobfit.core.cluster.ClusterStats;
import io.jobfit.core.codec.Codec;
import io.jobfit.core.codec.Encoded;
import io.jobfit.dag.model.ExecutorSupply;
import io.jobfit.dag.run.Dag;
import io.jobfit.dag.run.Executor;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The most that any one run has had of its cluster.
 *
 * @param nodeMb on one node at once, with the run's master
 * @param nodeCores on one node at once
 */
public record DagClusterStats(
    String executionEngine,
    char letter,
    int nodes,
    int nodeMb,
    int nodeCores,
    int containerMb,
    int containerCores)
    implements ClusterStats {

  /** Each engine stores them under a letter of its own. */
  public static Codec<DagClusterStats> codec(String engine, char letter) {
    return new Codec<>(
        "cluster's statistics for " + engine,
        letter,
        1,
        (out, stats) ->
            out.number(stats.nodes)
                .number(stats.nodeMb)
                .number(stats.nodeCores)
                .number(stats.containerMb)
                .number(stats.containerCores),
        in ->
            new DagClusterStats(
                engine,
                letter,
                in.integer(),
                in.integer(),
                in.integer(),
                in.integer(),
                in.integer()));
  }

  public static DagClusterStats of(SubmittedRun run, char letter) {
    Dag dag = run.dag();
    if (!run.hasConf() || dag.executors().isEmpty() || dag.omitted().executors() > 0) {
      return new DagClusterStats(run.executionEngine(), letter, 0, 0, 0, 0, 0);
    }
    Submission its = run.submission();
    int onOneNode =
        dag.executors().stream().collect(Collectors.groupingBy(Executor::host)).values().stream()
            .mapToInt(ExecutorSupply::peak)
            .max()
            .orElseThrow();
    return new DagClusterStats(
        run.executionEngine(),
        letter,
        Math.min(dag.hosts(), ExecutorSupply.peak(dag.executors())),
        atMostInt((long) onOneNode * its.grantedMb() + its.masterMb()),
        atMostInt((long) onOneNode * its.cores()),
        its.containerMb(),
        its.cores());
  }

  private static int atMostInt(long number) {
    return (int) Math.min(Integer.MAX_VALUE, number);
  }

  @Override
  public DagClusterStats merge(ClusterStats more) {
    DagClusterStats other = (DagClusterStats) more;
    return new DagClusterStats(
        executionEngine,
        letter,
        Math.max(nodes, other.nodes),
        Math.max(nodeMb, other.nodeMb),
        Math.max(nodeCores, other.nodeCores),
        Math.max(containerMb, other.containerMb),
        Math.max(containerCores, other.containerCores));
  }

  @Override
  public ClusterStats withoutCosts() {
    return this;
  }

  @Override
  public boolean hasMovedFrom(ClusterStats earlier, Drift drift) {
    DagClusterStats before = (DagClusterStats) earlier;
    return Stream.<ToIntFunction<DagClusterStats>>of(
                DagClusterStats::nodeMb,
                DagClusterStats::nodeCores,
                DagClusterStats::containerMb,
                DagClusterStats::containerCores)
            .anyMatch(
                limit ->
                    limit.applyAsInt(this) < limit.applyAsInt(before)
                        || drift.grew(limit.applyAsInt(before), limit.applyAsInt(this)))
        || drift.moved(before.nodes, nodes);
  }

  @Override
  public Encoded encoded() {
    return new Encoded(codec(executionEngine, letter).encode(this));
  }
}
