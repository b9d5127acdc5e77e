package io.jobfit.testbed.production;

import static io.jobfit.testbed.production.Installed.assertSameTables;
import static io.jobfit.testbed.production.Installed.latest;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.jobfit.testbed.production.Installed.Running;
import io.jobfit.testbed.scale.HistoryGenerator;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spark's own distribution with two executors, an HBase and an HDFS, each in its own process. */
class DistributedIT {
  @TempDir Path temp;

  @Test
  void theTablesEqualTheEmbeddedRunsThoughAnExecutorAndThenHBaseAreLost() throws Exception {
    assumeTrue(System.getenv("SPARK_HOME") != null, "SPARK_HOME is not set");
    Path embedded = latest(Installed.firstNight().resolve("published"));
    try (MiniDFSCluster cluster =
            new MiniDFSCluster.Builder(new Configuration(), temp.resolve("hdfs").toFile()).build();
        HBaseProcess hbase = new HBaseProcess(temp.resolve("hbase"))) {
      FileSystem hdfs = cluster.getFileSystem();
      hdfs.copyFromLocalFile(
          new org.apache.hadoop.fs.Path(Installed.sample().toUri()),
          new org.apache.hadoop.fs.Path("/history"));
      String out = hdfs.getUri() + "/published";

      Running night =
          submit(
              "nightly",
              "--history",
              hdfs.getUri() + "/history",
              "--store",
              hbase.address(),
              "--out",
              out);
      try {
        night.awaitLog("Tuning ...");
        List<ProcessHandle> executors =
            night
                .process()
                .descendants()
                .filter(
                    one ->
                        String.join(" ", one.info().arguments().orElse(new String[0]))
                            .contains("spark.driver.port"))
                .toList();
        assertThat(executors).hasSize(2);
        executors.get(0).destroyForcibly();
        night.awaitLog("Publishing ...");
        hbase.close();
        hbase.start();

        // Whether HBase's client outlasts the outage depends on the call that it was in.
        if (night.exit() != 0) {
          assertThat(night.log())
              .contains("The HBase at " + hbase.address() + " has stopped answering");
          assertThat(hdfs.exists(new org.apache.hadoop.fs.Path(out, "LATEST"))).isFalse();
          submit("publish", "--store", hbase.address(), "--out", out).printed();
        }
      } finally {
        night.process().descendants().forEach(ProcessHandle::destroyForcibly);
        night.process().destroyForcibly();
      }

      assertThat(Installed.jobfit("tune", "--from", out, "--job", "sessionize").printed())
          .contains("mapreduce.task.io.sort.mb");
      hdfs.copyToLocalFile(
          false,
          new org.apache.hadoop.fs.Path("/published"),
          new org.apache.hadoop.fs.Path(temp.resolve("published").toUri()),
          true);
      assertSameTables(latest(temp.resolve("published")), embedded);

      assertAKilledRunFreesItAndNoRegionIsHot(hbase);
    }
  }

  private Running submit(Object... arguments) throws Exception {
    String quick = "-XX:+UseSerialGC -XX:TieredStopAtLevel=1";
    return Installed.start(
        Map.of(
            "SPARK_LOCAL_IP",
            "127.0.0.1",
            "SPARK_SCALA_VERSION",
            "2.12",
            "SPARK_WORKER_DIR",
            temp.toString()),
        Stream.concat(
                Stream.of(
                    Installed.home().resolve("bin/jobfit-submit"),
                    "--master",
                    "local-cluster[2,1,1024]",
                    "--driver-java-options",
                    quick,
                    "--conf",
                    "spark.executor.extraJavaOptions=" + quick,
                    "--"),
                Stream.of(arguments))
            .toArray());
  }

  /** The server has been started anew, so nearly all that it counts is of this night. */
  private void assertAKilledRunFreesItAndNoRegionIsHot(HBaseProcess hbase) throws Exception {
    new HistoryGenerator(temp.resolve("generated"), 16).add(1000, 100);
    Object[] nightly = {
      "nightly",
      "--history",
      temp.resolve("generated"),
      "--store",
      hbase.address(),
      "--out",
      temp.resolve("more")
    };
    Running killed = Installed.jobfit(nightly);
    killed.awaitLog("Starting Spark");
    Running rival = Installed.jobfit(nightly);
    assertThat(rival.exit()).isEqualTo(1);
    assertThat(rival.log()).contains("in use by another jobfit run");
    killed.process().destroyForcibly().waitFor();
    Installed.jobfit(nightly).printed();

    Map<String, Long> writes = hbase.writesByRegion();
    long all = writes.values().stream().mapToLong(Long::longValue).sum();
    assertThat(all).isGreaterThan(4000);
    assertThat(writes)
        .allSatisfy((region, count) -> assertThat(count).as(region).isLessThan(all / 5));
  }
}
