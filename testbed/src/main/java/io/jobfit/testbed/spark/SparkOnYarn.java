package io.jobfit.testbed.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jobfit.testbed.cluster.LocalCluster;
import io.jobfit.testbed.cluster.NodeSize;
import io.jobfit.testbed.sample.JobfitProgram;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A YARN cluster with Spark and TPC-H's tables. Its site's files, the event logs and the results
 * are in one folder.
 */
public final class SparkOnYarn implements AutoCloseable {
  private static final NodeSize NODE = new NodeSize(12_288, 2);

  private final LocalCluster cluster;
  private final Path sparkHome;
  private final Path folder;

  /**
   * What one submission did.
   *
   * @param result null if it failed
   */
  public record Submitted(String id, @Nullable String result, String log) {}

  /** The scale is TPC-H's: 1 is a gigabyte. */
  public SparkOnYarn(Path sparkHome, Path folder, double scale) throws IOException {
    this.sparkHome = sparkHome;
    this.folder = folder;
    Files.createDirectories(folder.resolve("history"));
    Files.writeString(
        folder.resolve("cluster.yaml"),
        "nodes: 1\nmemory_mb: %d\nvcores: %d\n".formatted(NODE.memoryMb(), NODE.vcores()));
    String quickJvm = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";
    Files.writeString(
        Files.createDirectories(folder.resolve("conf")).resolve("spark-defaults.conf"),
        """
        spark.master yarn
        spark.yarn.jars local:%1$s/jars/*
        spark.yarn.populateHadoopClasspath false
        spark.yarn.maxAppAttempts 1
        spark.yarn.report.interval 200ms
        spark.eventLog.enabled true
        spark.eventLog.dir %2$s
        spark.eventLog.logStageExecutorMetrics true
        spark.executor.processTreeMetrics.enabled true
        spark.ui.enabled false
        spark.executor.instances 2
        spark.executor.memory 2g
        spark.executor.heartbeatInterval 1s
        spark.driver.extraJavaOptions %3$s
        spark.executor.extraJavaOptions %3$s
        spark.yarn.am.extraJavaOptions %3$s
        spark.yarn.am.memory 256m
        spark.yarn.am.memoryOverhead 128m
        spark.jobfit.tuner.advice %4$s
        spark.jobfit.tuner.timeout-ms 20000
        """
            .formatted(
                sparkHome, folder.resolve("history").toUri(), quickJvm, published().toUri()));
    this.cluster =
        LocalCluster.start(
            NODE, Map.of("yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", "200"));
    for (TpchTable<?> table : List.of(TpchTable.LINE_ITEM, TpchTable.ORDERS, TpchTable.CUSTOMER)) {
      try (Writer out =
          new BufferedWriter(
              new OutputStreamWriter(
                  cluster
                      .fileSystem()
                      .create(
                          new org.apache.hadoop.fs.Path("/tpch/" + table.getTableName() + "/rows")),
                  UTF_8))) {
        for (TpchEntity row : table.createGenerator(scale, 1, 1)) {
          out.write(row.toLine() + "\n");
        }
      }
    }
  }

  public Path published() {
    return folder.resolve("published");
  }

  /** With Spark's own {@code spark-submit}, and more options after the application's. */
  public Submitted submit(SparkApplication application, List<String> options)
      throws IOException, InterruptedException {
    return submit(sparkHome.resolve("bin/spark-submit"), application, options);
  }

  public Submitted submitThroughWrapper(SparkApplication application)
      throws IOException, InterruptedException {
    return submit(JobfitProgram.ROOT.resolve("bin/jobfit-spark-submit"), application, List.of());
  }

  private Submitted submit(Path launcher, SparkApplication application, List<String> options)
      throws IOException, InterruptedException {
    Path result = folder.resolve("result");
    Files.deleteIfExists(result);
    List<String> command =
        new ArrayList<>(List.of(launcher.toString(), "--name", application.title()));
    command.addAll(List.of(application.options.split(" ", -1)));
    command.addAll(options);
    command.addAll(
        List.of(
            JobfitProgram.ROOT.resolve("testbed/spark/tpch.py").toString(),
            application.program,
            "/tpch",
            result.toString()));
    ProcessBuilder client =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    client
        .environment()
        .putAll(
            Map.of(
                "SPARK_HOME",
                sparkHome.toString(),
                "SPARK_CONF_DIR",
                folder.resolve("conf").toString(),
                "HADOOP_CONF_DIR",
                cluster.siteFolder().toString(),
                "HADOOP_USER_NAME",
                "etl",
                "SPARK_LOCAL_IP",
                "127.0.0.1"));
    int before = cluster.jobIds().size();
    Process process = client.start();
    String log = new String(process.getInputStream().readAllBytes(), UTF_8);
    boolean succeeded = process.waitFor() == 0;
    if (cluster.jobIds().size() == before) {
      throw new IOException("Nothing was submitted: " + log);
    }
    return new Submitted(
        cluster.jobIds().get(before).replace("job_", "application_"),
        succeeded ? Files.readString(result) : null,
        log);
  }

  @Override
  public void close() {
    cluster.close();
  }
}
