package io.jobfit.dag.model;

import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/**
 * The speed of a what-if on 10,000 generated tasks and 60 other runs, each call with new settings.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
public class WhatIfBenchmark {
  private static final int TASKS = 10_000;

  @Param({"10", "100", "500"})
  public int stages;

  private DagModel model;
  private int calls;

  @Setup
  public void generate() {
    List<ObservedRun> others = IntStream.rangeClosed(1, 60).mapToObj(this::run).toList();
    model = DagModel.fit(run(25), others);
  }

  private ObservedRun run(int executors) {
    Random random = new Random(executors);
    MadeUpRun run = new MadeUpRun(executors, 4).coldJvm(2);
    for (int i = 0; i < stages; i++) {
      run.driver(1).stage(TASKS / stages, task -> 5 * Math.exp(random.nextGaussian() / 2)).run();
    }
    return run.end();
  }

  /** Every other call has dynamic allocation. */
  @Benchmark
  public DagForecast predict() {
    int most = 2 + calls++ % 199;
    Allocation allocation =
        calls % 2 == 0 ? Allocation.fixed(most) : new Allocation(1, 1, most, 1000, 60_000, 1);
    ExecutorShape shape = MadeUpRun.shape(1 + calls % 7, 1024 << (calls % 3));
    return model.predict(new DagSettings(allocation, shape, MadeUpRun.PARTITIONS), 1);
  }

  public static void main(String[] args) throws RunnerException {
    new Runner(new OptionsBuilder().include(WhatIfBenchmark.class.getName()).build()).run();
  }
}
