package io.jobfit.spark;

import io.jobfit.core.engine.Engine;
import io.jobfit.core.testing.EngineContract;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.testing.MadeUpLog;
import io.jobfit.spark.testing.Recordings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;

class SparkEngineTest extends EngineContract<SparkRun> {
  @Override
  protected Engine<SparkRun> engine() {
    return SparkEngine.INSTANCE;
  }

  @Override
  protected Path logs() {
    return Recordings.SAMPLE;
  }

  @Override
  protected Map<String, String> tunedSettings() {
    return Map.of(
        "spark.executor.memory",
        "2g",
        "spark.executor.instances",
        "7",
        "spark.sql.shuffle.partitions",
        "9");
  }

  @Override
  protected void writeLogWithSecret(Path folder, String secret) throws IOException {
    write(
        folder,
        new MadeUpLog(
                "load password=" + secret,
                "org.apache.spark.deploy.SparkSubmit --class a.Load a.jar --key " + secret,
                Map.of(
                    "spark.hadoop.fs.s3a.secret.key",
                    secret,
                    "spark.executor.extraJavaOptions",
                    "-Dkey=" + secret))
            .query("[id#1]", "SortMergeJoin", "select " + secret, Map.of("spark.my.token", secret))
            .failedJob("collect " + secret, "java.lang.IllegalStateException", secret)
            .end());
  }

  @Override
  protected void writeLogWith(Path folder, Map<String, String> settings) throws IOException {
    Map<String, String> spelt = new HashMap<>();
    // Spark passes on only the keys that start so.
    settings.forEach(
        (key, value) -> spelt.put(key.startsWith("spark.") ? key : "spark." + key, value));
    write(folder, MadeUpLog.started(spelt).job("count at Sales.scala:10", 8).end());
  }

  @Override
  protected SparkRun randomRun(Random random) {
    return MadeUpLog.started(Map.of("spark.executor.memory", 1 + random.nextInt(30) + "g"))
        .peakHeap(100 + random.nextInt(900))
        .job("count at Sales.scala:10", 1 + random.nextInt(40))
        .end()
        .run();
  }

  private static void write(Path folder, MadeUpLog log) throws IOException {
    Files.write(folder.resolve(MadeUpLog.ID), log.bytes());
  }
}
