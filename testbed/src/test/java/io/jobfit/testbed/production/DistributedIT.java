package io.jobfit.testbed.production;

import static io.jobfit.testbed.production.Installed.assertSameTables;
import static io.jobfit.testbed.production.Installed.latest;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.jobfit.testbed.production.Installed.Running;
import io.jobfit.testbed.scale.HistoryGenerator;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/**
 * Spark's own distribution with two executors on YARN, two HDFS and an HBase, which all demand
 * Kerberos. The nights share one store.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class DistributedIT {
  private static final Duration HOUR = Duration.ofHours(1);
  private static final Deque<AutoCloseable> STARTED = new ArrayDeque<>();

  private static Kdc kdc;
  private static SecuredHadoop hadoop;
  private static HBaseProcess hbase;

  @TempDir Path temp;

  @BeforeAll
  static void startServers(@TempDir Path folder) throws Exception {
    kdc = new Kdc(folder.resolve("kdc"));
    STARTED.push(kdc);
    hadoop = new SecuredHadoop(kdc);
    STARTED.push(hadoop);
    hbase = new HBaseProcess(folder.resolve("hbase"), kdc);
    STARTED.push(hbase);
    hbase.writeClientSettings(hadoop.siteFolder());
  }

  @AfterAll
  static void stop() throws Exception {
    while (!STARTED.isEmpty()) {
      STARTED.pop().close();
    }
  }

  @Test
  @Order(1)
  void aLoginThatHBaseRefusesIsNotCalledAWrongAddress() throws Exception {
    Object[] publish = {"publish", "--store", hbase.address(), "--out", temp};
    Running noTicket = hadoop.start(kdc.withoutTicket(), "jobfit", publish);
    Running noGrant = hadoop.start(kdc.withTicket("analyst", HOUR), "jobfit", publish);
    Running noSiteFiles = Installed.program(kdc.withTicket("etl", HOUR), "jobfit", publish);

    assertThat(noTicket.complaint()).contains("There is no Kerberos ticket");
    assertThat(noGrant.complaint()).contains("denies analyst permission", "grant 'analyst'");
    assertThat(noSiteFiles.complaint()).contains("demands Kerberos", "hbase-site.xml");
  }

  @Test
  @Order(2)
  void theTablesEqualTheEmbeddedRunsThoughAnExecutorAndThenHBaseAreLost() throws Exception {
    assumeTrue(System.getenv("SPARK_HOME") != null, "SPARK_HOME is not set");
    Path embedded = latest(Installed.firstNight().resolve("published"));
    String out = "hdfs:///jobfit/published";
    Map<String, String> ticket = kdc.withTicket("etl", HOUR);
    try (MiniDFSCluster other =
        new MiniDFSCluster.Builder(hadoop.configuration(), temp.resolve("hdfs").toFile()).build()) {
      Running night = submitNight(SecuredHadoop.addHistory(other.getFileSystem()), out);
      try {
        night.awaitLog("Tuning ...");
        List<ProcessHandle> executors = executors();
        assertThat(executors).hasSize(2);
        executors.get(0).destroyForcibly();
        night.awaitLog("Publishing ...");
        hbase.close();
        hbase.start();

        // Whether HBase's client outlasts the outage depends on the call that it was in.
        if (night.exit() != 0) {
          assertThat(night.log())
              .contains("The HBase at " + hbase.address() + " has stopped answering");
          assertThat(hadoop.fileSystem().exists(new org.apache.hadoop.fs.Path(out, "LATEST")))
              .isFalse();
          hadoop
              .start(ticket, "jobfit", "publish", "--store", hbase.address(), "--out", out)
              .printed();
        }
      } finally {
        night.process().destroyForcibly();
      }
    }

    assertSameTables(hadoop.download(out, temp.resolve("published")), embedded);
    assertThat(
            hadoop.start(ticket, "jobfit", "tune", "--from", out, "--job", "sessionize").printed())
        .contains("mapreduce.task.io.sort.mb");
    assertThat(hadoop.tunerSays(hbase.address())).contains("and the advice is for");
    assertThat(
            hadoop
                .start(
                    ticket,
                    "jobfit",
                    "doctor",
                    "--history=" + SecuredHadoop.addHistory(hadoop.fileSystem()),
                    "--store=" + hbase.address(),
                    "--out=" + out)
                .printed())
        .contains("Logged in as etl", "has a store that may be written to", "Ready.");
  }

  private static Running submitNight(String history, String out) throws Exception {
    String quick =
        "-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=240m "
            + kdc.javaOption();
    return hadoop.start(
        kdc.withoutTicket(),
        "jobfit-submit",
        "--master=yarn",
        "--num-executors=2",
        "--driver-java-options=" + quick,
        "--conf=spark.executor.extraJavaOptions=" + quick,
        "--conf=spark.yarn.am.extraJavaOptions=" + quick,
        "--conf=spark.yarn.jars=local:" + System.getenv("SPARK_HOME") + "/jars/*",
        "--",
        "nightly",
        "--principal=etl",
        "--keytab=" + kdc.keytab("etl"),
        "--history=" + history,
        "--store=" + hbase.address(),
        "--out=" + out);
  }

  /** The NodeManager is in this JVM, and starts each through a shell. */
  private static List<ProcessHandle> executors() {
    return ProcessHandle.current()
        .descendants()
        .filter(one -> one.info().command().orElse("").endsWith("/java"))
        .filter(one -> one.info().commandLine().orElse("").contains("spark.driver.port"))
        .toList();
  }

  /** The server has been started anew, so nearly all that it counts is of this night. */
  @Test
  @Order(3)
  void aKilledRunFreesTheStoreAKeytabOutlivesItsTicketsAndNoRegionIsHot() throws Exception {
    new HistoryGenerator(temp.resolve("generated"), 16, List.of(HistoryGenerator.Engine.MAPREDUCE))
        .add(0, 1000, 100);
    Object[] nightly = {
      "nightly",
      "--principal=etl",
      "--keytab=" + kdc.keytab("etl"),
      "--history=" + temp.resolve("generated"),
      "--store=" + hbase.address(),
      "--out=hdfs:///jobfit/more"
    };
    Running killed = hadoop.start(kdc.withoutTicket(), "jobfit", nightly);
    killed.awaitLog("Starting Spark");
    assertThat(hadoop.start(kdc.withoutTicket(), "jobfit", nightly).complaint())
        .contains("in use by another jobfit run");
    killed.process().destroyForcibly().waitFor();

    Duration life = Duration.ofSeconds(15);
    kdc.administer("modprinc -maxlife " + life.toSeconds() + "s etl");
    Running night = hadoop.start(kdc.withoutTicket(), "jobfit", nightly);
    night.awaitLog("Starting Spark");
    long logins = kdc.logins("etl");
    Instant end = Instant.now().plus(life);
    night.awaitLog("Tuning ...");
    night.pauseUntil(end);
    night.printed();
    assertThat(kdc.logins("etl")).isGreaterThan(logins);

    Map<String, Long> writes = hbase.writesByRegion();
    long all = writes.values().stream().mapToLong(Long::longValue).sum();
    assertThat(all).isGreaterThan(4000);
    assertThat(writes)
        .allSatisfy((region, count) -> assertThat(count).as(region).isLessThan(all / 5));
  }
}
