package io.jobfit.testbed.production;

import static io.jobfit.testbed.production.Installed.assertSameTables;
import static io.jobfit.testbed.production.Installed.latest;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.jobfit.testbed.cluster.IdleResourceManager;
import io.jobfit.testbed.cluster.NodeSize;
import io.jobfit.testbed.production.Installed.Running;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.security.AuthenticationFilterInitializer;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive on a secured Hadoop. {@link DistributedIT} has the night on a secured HBase. */
class KerberosIT {
  private static final Duration HOUR = Duration.ofHours(1);
  private static final Deque<AutoCloseable> STARTED = new ArrayDeque<>();

  private static Kdc kdc;
  private static SecuredHadoop hadoop;
  private static String history;
  private static Map<String, String> expired;

  @TempDir Path temp;

  @BeforeAll
  static void startHadoop(@TempDir Path folder) throws Exception {
    kdc = new Kdc(folder);
    STARTED.push(kdc);
    expired = kdc.withTicket("etl", Duration.ofSeconds(2));
    Instant end = Instant.now().plusSeconds(3);
    hadoop = new SecuredHadoop(kdc);
    STARTED.push(hadoop);
    history = SecuredHadoop.addHistory(hadoop.fileSystem());
    Installed.sleepUntil(end);
  }

  @AfterAll
  static void stop() throws Exception {
    while (!STARTED.isEmpty()) {
      STARTED.pop().close();
    }
  }

  @Test
  void aNightOutlivesItsTicketAndTheTunersReadItsAdvice() throws Exception {
    Path unsecured = latest(Installed.firstNight().resolve("published"));
    String out = "hdfs:///jobfit/published";
    Map<String, String> brief = kdc.withTicket("etl", Duration.ofSeconds(20));
    Instant end = Instant.now().plusSeconds(21);

    Running night =
        hadoop.start(
            brief,
            "jobfit",
            "nightly",
            "--history",
            history,
            "--store",
            temp.resolve("store"),
            "--out",
            out);
    night.awaitLog("Tuning ...");
    night.pauseUntil(end);
    night.printed();

    assertSameTables(hadoop.download(out, temp.resolve("published")), unsecured);
    assertThat(hadoop.tunerSays(out)).contains("and the advice is for");
    assumeTrue(System.getenv("SPARK_HOME") != null, "SPARK_HOME is not set");
    Running wrapper =
        hadoop.start(
            kdc.withoutTicket(),
            "jobfit-spark-submit",
            "--principal=analyst",
            "--keytab=" + kdc.keytab("analyst"),
            "--conf=spark.jobfit.tuner.advice=" + out,
            "--conf=spark.jobfit.tuner.timeout-ms=60000",
            Files.writeString(temp.resolve("report.py"), "print('ran')"));
    assertThat(wrapper.printed()).contains("ran");
    assertThat(wrapper.log()).contains("there is no advice for its command yet");
  }

  @Test
  void aMissingTicketIsNamedBeforeAStoreIsMade() throws Exception {
    assertThat(night(kdc.withoutTicket()).complaint())
        .contains("There is no Kerberos ticket in", "Run kinit, or give --principal and --keytab");
    assertThat(temp.resolve("store")).doesNotExist();
  }

  @Test
  void anExpiredTicketIsNamed() throws Exception {
    assertThat(
            hadoop
                .start(expired, "jobfit", "tune", "--from", history, "--job", "sessionize")
                .complaint())
        .containsPattern("The Kerberos ticket in /.* has expired");
  }

  @Test
  void aDoneFolderThatMayNotBeReadIsNamedWithItsOwner() throws Exception {
    assertThat(night(kdc.withTicket("analyst", HOUR)).complaint())
        .contains(history + ": permission denied to the user analyst", "etl:hadoop:drwxrwx---");
    assertThat(temp.resolve("store")).doesNotExist();
  }

  @Test
  void missingSiteFilesAreNamed() throws Exception {
    assertThat(
            Installed.program(kdc.withTicket("etl", HOUR), "jobfit", "inspect", history)
                .complaint())
        .contains("The cluster demands Kerberos", "JOBFIT_CLASSPATH");
  }

  @Test
  void anOutdatedKeytabIsNamedInTheSummaryToo() throws Exception {
    Path outdated = kdc.keytab("former");
    kdc.administer("cpw -randkey former");
    Path summary = temp.resolve("summary.json");

    assertThat(
            night(
                    kdc.withoutTicket(),
                    "--principal=former",
                    "--keytab=" + outdated,
                    "--summary=" + summary)
                .complaint())
        .contains("Cannot log in to Kerberos as former", "the KDC refused it");
    assertThat(summary).content().contains("the KDC refused it");
  }

  @Test
  void anotherPrincipalsKeytabIsNamed() throws Exception {
    assertThat(
            hadoop
                .start(
                    kdc.withoutTicket(),
                    "jobfit",
                    "inspect",
                    history,
                    "--principal=etl",
                    "--keytab=" + kdc.keytab("analyst"))
                .complaint())
        .contains("it has no key for that principal");
  }

  @Test
  void clusterLogsInToTheResourceManager() throws Exception {
    YarnConfiguration conf = new YarnConfiguration(hadoop.configuration());
    conf.set("hadoop.http.filter.initializers", AuthenticationFilterInitializer.class.getName());
    conf.set("hadoop.http.authentication.type", "kerberos");
    conf.set("hadoop.http.authentication.kerberos.principal", "HTTP/localhost@" + Kdc.REALM);
    conf.set("hadoop.http.authentication.kerberos.keytab", kdc.keytab("HTTP/localhost").toString());
    try (IdleResourceManager manager = new IdleResourceManager(conf, new NodeSize(8192, 4))) {
      String address = "--resource-manager=" + manager.webAddress();

      assertThat(hadoop.start(kdc.withTicket("etl", HOUR), "jobfit", "cluster", address).printed())
          .contains("memory_mb: 8192");
      assertThat(
              Installed.program(
                      kdc.withoutTicket(),
                      "jobfit",
                      "cluster",
                      address,
                      "--principal=etl",
                      "--keytab=" + kdc.keytab("etl"))
                  .printed())
          .contains("memory_mb: 8192");
      assertThat(Installed.program(expired, "jobfit", "cluster", address).complaint())
          .contains("demands a login", "has expired")
          .doesNotContain("8088");
    }
  }

  private Running night(Map<String, String> login, String... options) throws Exception {
    return hadoop.start(
        login,
        "jobfit",
        Stream.concat(
                Stream.of("nightly", "--history", history, "--store", temp.resolve("store")),
                Stream.of(options))
            .toArray());
  }
}
