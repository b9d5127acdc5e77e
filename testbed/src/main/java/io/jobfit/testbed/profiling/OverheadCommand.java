package io.jobfit.testbed.profiling;

import io.jobfit.testbed.cluster.LocalCluster;
import io.jobfit.testbed.cluster.NodeSize;
import io.jobfit.testbed.profiling.PairedRuns.Cpu;
import io.jobfit.testbed.profiling.PairedRuns.Pair;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToLongFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code bin/testbed profiler-overhead}. */
@Command(
    name = "profiler-overhead",
    description = "Measures the CPU time that the profiler adds, in alternating pairs of runs.",
    footer = "%nExample: bin/testbed profiler-overhead --results /tmp/pairs.csv --minutes 4")
public final class OverheadCommand implements Callable<Integer> {
  /** Pairs run in this many sequences at once, so tasks share the cores as on a busy node. */
  private static final int LANES = 2;

  /** A task, its application master, and the last one, which lingers for some seconds. */
  private static final int LANE_MB = 1408;

  @Option(
      names = "--results",
      paramLabel = "FILE",
      description = "The pairs so far, which are not run again. Default: ${DEFAULT-VALUE}.")
  Path results = Path.of("profiler-overhead.csv");

  @Option(names = "--pairs", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
  int wanted = 20;

  @Option(
      names = "--minutes",
      paramLabel = "M",
      description = "Start no pair that would end after this long. Default: no limit.")
  double minutes = Double.POSITIVE_INFINITY;

  @Override
  public Integer call() throws IOException, InterruptedException, ExecutionException {
    if (!Files.exists(results)) {
      Files.write(results, List.of(Pair.HEADER));
    }
    List<String> lines = Files.readAllLines(results);
    if (lines.isEmpty() || !lines.get(0).equals(Pair.HEADER)) {
      throw new IOException(results + " holds something else. Name another with --results.");
    }
    List<Pair> pairs = new ArrayList<>(lines.stream().skip(1).map(Pair::parse).toList());
    if (pairs.size() < wanted) {
      runMore(pairs);
    }
    System.out.printf("%d of %d pairs%n", pairs.size(), wanted);
    if (pairs.size() > 1) {
      System.out.println("Hadoop's CPU counter: " + overhead(pairs, Cpu::counted).describe());
      System.out.println("Whole JVMs:           " + overhead(pairs, Cpu::whole).describe());
      System.out.println(
          "Whole JVMs, less the profiler's own estimate: "
              + overhead(pairs, cpu -> cpu.whole() - cpu.admitted()).describe());
    }
    return 0;
  }

  private void runMore(List<Pair> pairs)
      throws IOException, InterruptedException, ExecutionException {
    long start = System.nanoTime();
    ExecutorService threads = Executors.newFixedThreadPool(LANES);
    try (LocalCluster cluster = LocalCluster.start(new NodeSize(LANES * LANE_MB, LANES))) {
      PairedRuns runs = new PairedRuns(cluster);
      AtomicInteger next = new AtomicInteger(pairs.size());
      Callable<Integer> lane = () -> runLane(runs, next, start, pairs);
      for (Future<Integer> ended : threads.invokeAll(Collections.nCopies(LANES, lane))) {
        ended.get();
      }
    } finally {
      threads.shutdown();
    }
  }

  private int runLane(PairedRuns runs, AtomicInteger next, long start, List<Pair> pairs)
      throws IOException, InterruptedException, ClassNotFoundException {
    int done = 0;
    long lastPair = 0;
    while ((System.nanoTime() + lastPair - start) / 60e9 < minutes) {
      int number = next.getAndIncrement();
      if (number >= wanted) {
        break;
      }
      long before = System.nanoTime();
      save(runs.run(number), pairs);
      lastPair = System.nanoTime() - before;
      done++;
    }
    return done;
  }

  private synchronized void save(Pair pair, List<Pair> pairs) throws IOException {
    pairs.add(pair);
    Files.write(results, List.of(pair.line()), StandardOpenOption.APPEND);
    System.err.printf("Pair %d: %s%n", pairs.size(), pair.line());
  }

  private static Overhead overhead(List<Pair> pairs, ToLongFunction<Cpu> millis) {
    return Overhead.of(
        pairs.stream().map(Pair::plain).mapToLong(millis).toArray(),
        pairs.stream().map(Pair::profiled).mapToLong(millis).toArray());
  }
}
