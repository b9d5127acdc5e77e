package io.jobfit.testbed.production;

import static io.jobfit.testbed.production.Installed.JSON;
import static io.jobfit.testbed.production.Installed.jobfit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive, unpacked elsewhere and run as an operator would. */
class InstallationIT {
  @TempDir Path temp;

  @Test
  void theCronExampleRunsFromTheArchiveAndTellsAMonitorHowItWent() throws Exception {
    Path state = Installed.firstNight();

    assertThat(Installed.latest(state.resolve("published")).resolve("report.html"))
        .isNotEmptyFile();
    assertThat(Files.getPosixFilePermissions(state.resolve("store")))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    JsonNode summary = JSON.readTree(state.resolve("summary.json").toFile());
    assertThat(summary.get("succeeded").asBoolean()).isTrue();
    assertThat(summary.get("runs_stored").asInt()).isEqualTo(14);
    assertThat(summary.get("step_seconds").fieldNames())
        .toIterable()
        .containsSubsequence("ingest", "retention", "sweep", "publish");
    assertThat(Files.readAllLines(state.resolve("jobfit.prom")))
        .contains(
            "# TYPE jobfit_succeeded gauge",
            "jobfit_succeeded{command=\"nightly\"} 1",
            "jobfit_files{command=\"nightly\",outcome=\"ingested\"} 28")
        .allMatch(
            line ->
                line.matches(
                    "# (HELP|TYPE) jobfit_\\w+ .+|jobfit_\\w+\\{(\\w+=\"\\w+\",?)+} [\\d.]+"));
  }

  @Test
  void aRunThatFailsSaysSoInBothFiles() throws Exception {
    assertThat(
            jobfit(
                    "nightly",
                    "--history",
                    temp.resolve("gone"),
                    "--store",
                    temp.resolve("store"),
                    "--summary",
                    temp.resolve("s.json"),
                    "--metrics",
                    temp.resolve("m.prom"))
                .exit())
        .isEqualTo(1);

    assertThat(JSON.readTree(temp.resolve("s.json").toFile()).get("error").asText())
        .contains("gone");
    assertThat(Files.readAllLines(temp.resolve("m.prom")))
        .contains("jobfit_succeeded{command=\"nightly\"} 0");
  }

  @Test
  void itHasTheLicencesAndTheJarsForTheClusterAndFindsThem() throws Exception {
    Path home = Installed.home();

    assertThat(jobfit("--version").printed()).matches("jobfit \\d+\\.\\d+\\.\\d+\n");
    assertThat(home.resolve("LICENSE")).content().contains("Apache License");
    assertThat(home.resolve("licenses/THIRD-PARTY.txt"))
        .content()
        .contains("org.soot-oss:soot", "org.apache.hbase:hbase-server");
    assertThat(Files.readString(home.resolve("lib/classpath")).split(":", -1))
        .allMatch(jar -> Files.isRegularFile(home.resolve(jar)));
    assertThat(home.resolve("on-cluster/jobfit-tuner.jar")).isNotEmptyFile();
    assertThat(jobfit("benchmark", "--node-type", "m5.xlarge", "--dry-run").printed())
        .contains(home.resolve("on-cluster/jobfit-workloads.jar").toString());
  }

  @Test
  void theAirflowExampleRunsAndKeepsTheSummary() throws Exception {
    String airflow = System.getenv("JOBFIT_TEST_AIRFLOW");
    assumeTrue(airflow != null, "JOBFIT_TEST_AIRFLOW does not name Airflow's program");
    Map<String, String> environment =
        Map.of(
            "AIRFLOW_HOME",
            temp.resolve("airflow").toString(),
            "AIRFLOW__CORE__LOAD_EXAMPLES",
            "false",
            "AIRFLOW__CORE__DAGS_FOLDER",
            Installed.home().resolve("conf/schedule").toString(),
            "AIRFLOW_VAR_JOBFIT_HOME",
            Installed.home().toString(),
            "AIRFLOW_VAR_JOBFIT_CLUSTERS",
            Installed.clusterFile().toString(),
            "AIRFLOW_VAR_JOBFIT_STATE",
            temp.toString());

    Installed.start(environment, airflow, "db", "migrate").printed();
    String log =
        Installed.start(environment, airflow, "tasks", "test", "jobfit", "nightly").printed();

    assertThat(log).containsPattern("\"runs_stored\": 14.*\"output\"");
    assertThat(Installed.latest(temp.resolve("published")).resolve("recommendations.csv"))
        .isNotEmptyFile();
  }
}
