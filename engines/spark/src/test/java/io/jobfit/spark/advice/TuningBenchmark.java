package io.jobfit.spark.advice;

import io.jobfit.dag.run.Stage;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.testing.MadeUpApplication;

/**
 * Times the advice for generated applications of 10,000 tasks, fitting included: first in a cold
 * JVM, and then warm.
 */
final class TuningBenchmark {
  private TuningBenchmark() {}

  public static void main(String[] args) {
    for (int stages : new int[] {10, 10, 100, 500}) {
      MadeUpApplication application =
          new MadeUpApplication()
              .set("spark.sql.adaptive.enabled", "false")
              .set("spark.sql.shuffle.partitions", "" + 10_000 / stages);
      application.executors = 50;
      application.peakHeapMb = 700L;
      for (int i = 0; i < stages; i++) {
        application.stage(
            i % 2 == 0 ? Stage.Partitioning.FILE_SPLITS : Stage.Partitioning.SHUFFLE_SETTING,
            10_000 / stages,
            500 + 100L * (i % 7),
            8 << 20);
      }
      SparkRun run = application.run();
      long start = System.nanoTime();
      int changes = SparkAdviceTest.advise(run).changes().size();
      System.out.printf(
          "%d stages: %d changes in %.2f s%n", stages, changes, (System.nanoTime() - start) / 1e9);
    }
  }
}
