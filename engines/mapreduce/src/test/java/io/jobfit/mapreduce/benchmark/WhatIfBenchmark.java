package io.jobfit.mapreduce.benchmark;

import io.jobfit.core.advice.Advisor;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.policy.Policy;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.whatif.Prediction;
import io.jobfit.mapreduce.whatif.ResolvedQuestion;
import java.util.Arrays;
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
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** The speed of a what-if, with other settings on every call, and of tuning a job from its run. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 6, time = 1)
@Measurement(iterations = 6, time = 1)
public class WhatIfBenchmark {
  @Param({"300", "100000"})
  public int maps;

  private LargeJob job;
  private int calls;

  @Setup
  public void generate() {
    job = new LargeJob(maps);
  }

  /** JVMs differ in what they inline, and on two cores the compiler needs up to 15 seconds. */
  @Benchmark
  @Fork(3)
  @Warmup(iterations = 20, time = 1)
  public Prediction fastPath() {
    return job.model.predict(next());
  }

  @Benchmark
  public Prediction taskByTask() {
    return job.model.predict(next(), job.taskByTask);
  }

  @Benchmark
  public Recommendation tune() {
    return new Advisor<>(MapReduceEngine.INSTANCE, job.context, Policy.DEFAULT).advise(job.runs);
  }

  private ResolvedQuestion next() {
    return job.scenarios.get(calls++ & 1023);
  }

  public static void main(String[] args) throws RunnerException {
    new Runner(
            new OptionsBuilder().include("WhatIfBenchmark").addProfiler(GCProfiler.class).build())
        .run();
    printGaps("300", IntStream.of(300));
    printGaps("100,000", IntStream.of(100_000));
    printGaps("50 to 2,000", IntStream.rangeClosed(1, 40).map(step -> 50 * step));
  }

  private static void printGaps(String label, IntStream mapCounts) {
    double[] gaps =
        mapCounts
            .mapToObj(LargeJob::new)
            .flatMapToDouble(job -> Arrays.stream(job.gaps()))
            .sorted()
            .toArray();
    System.out.printf(
        "Fast path beside task by task, %s maps: median %.1f%%, worst %.1f%%, %.1f%% of settings"
            + " within 3%%%n",
        label,
        100 * gaps[gaps.length / 2],
        100 * gaps[gaps.length - 1],
        100.0 * Arrays.stream(gaps).filter(gap -> gap <= 0.03).count() / gaps.length);
  }
}
