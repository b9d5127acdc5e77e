package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DoctorTest {
  private static final Path HISTORY = RealData.SAMPLE.getParent();

  @TempDir Path temp;

  private static List<JsonNode> checks(int code, Object... options) throws IOException {
    Invocation doctor =
        Invocation.of(
            Stream.concat(Stream.of("doctor", "--format=json"), Stream.of(options)).toArray());
    assertThat(doctor.code()).as(doctor.out() + doctor.err()).isEqualTo(code);
    List<JsonNode> checks = new ArrayList<>();
    new ObjectMapper().readTree(doctor.out()).get("checks").forEach(checks::add);
    return checks;
  }

  private static String said(List<JsonNode> checks, String name, boolean passed) {
    return checks.stream()
        .filter(
            check ->
                check.get("check").asText().equals(name)
                    && check.get("passed").asBoolean() == passed)
        .map(check -> check.get("detail").asText() + " -> " + check.get("remedy").asText())
        .collect(Collectors.joining("\n"));
  }

  @Test
  void theSamplePassesAndNothingIsCreated() throws IOException {
    List<JsonNode> checks =
        checks(
            0,
            "--history",
            HISTORY,
            "--store",
            temp.resolve("a/store"),
            "--out",
            temp.resolve("out"),
            "--queries",
            Invocation.ROOT.resolve("conf/queries"),
            "--keep-days",
            7);
    assertThat(said(checks, "logs", true)).contains("mapreduce, spark");
    assertThat(said(checks, "retention", true)).contains("has 31 files");
    assertThat(said(checks, "settings", true))
        .contains("usd_per_month", "site_defaults_after_days")
        .doesNotContain("_conf.xml");
    assertThat(temp).isEmptyDirectory();
  }

  @Test
  void everyFaultIsNamedAtOnceWithWhatToDo() throws IOException {
    Path odd = Files.writeString(temp.resolve("odd.yaml"), "colour: blue\n");
    List<JsonNode> checks =
        checks(
            1,
            "--history",
            temp.resolve("gone"),
            temp,
            "--store",
            temp,
            "--out",
            odd,
            "--policy",
            odd,
            "--teams",
            odd,
            "--grid",
            odd,
            "--jars",
            temp.resolve("no.jar"),
            "--metrics",
            temp.resolve("no/m.prom"));
    assertThat(said(checks, "history", false))
        .contains("gone: no such file or folder -> Check the path");
    assertThat(said(checks, "logs", false)).contains("spark.eventLog.dir");
    assertThat(said(checks, "store", false)).contains("-> Give --store a new folder.");
    assertThat(said(checks, "out", false)).contains("is a file");
    for (String file : List.of("policy", "teams", "grid")) {
      assertThat(said(checks, file, false)).contains("odd.yaml:1", "colour");
    }
    assertThat(said(checks, "jars", false)).contains("no.jar");
    assertThat(said(checks, "summary", false)).contains("m.prom");
  }

  @Test
  void eachEngineIsFoundAmongYearsOfFoldersAndSaysWhatItsLogsLack() throws Exception {
    Path history = temp.resolve("history");
    for (int day = 0; day < 400; day++) {
      LocalDate date = LocalDate.of(2020, 1, 1).plusDays(day);
      Files.createDirectories(history.resolve("done/" + date.toString().replace('-', '/')));
      Files.createDirectories(history.resolve("tez/dag_data/date=" + date));
    }
    Path oldest = Files.writeString(history.resolve("done/2020/01/01/notes"), "");
    Files.setLastModifiedTime(oldest, FileTime.from(Instant.now().minus(Duration.ofDays(900))));
    FileUtils.copyDirectory(
        RealData.SAMPLE.toFile(),
        history.resolve("done/2026").toFile(),
        file -> !file.getName().endsWith(".xml"),
        false);
    FileUtils.copyDirectory(
        HISTORY.resolve("spark-events").toFile(), history.resolve("spark").toFile(), false);
    FileUtils.copyDirectory(
        RealData.tez().resolve("protobuf").toFile(), history.resolve("tez").toFile(), false);
    List<JsonNode> checks = checks(0, "--history", history, "--store", temp.resolve("store"));
    assertThat(said(checks, "logs", true)).contains("mapreduce, spark, tez");
    assertThat(said(checks, "retention", true)).contains("has over", "900 days");
    assertThat(said(checks, "settings", true))
        .contains("job_ID_conf.xml", "processTreeMetrics", "history-text=true");
  }

  @Test
  void aHistoryServerThatKeepsOneDayFails() throws IOException {
    String key = "spark.hadoop.mapreduce.jobhistory.max-age-ms";
    System.setProperty(key, "86400000");
    try {
      assertThat(said(checks(1, "--history", HISTORY, "--store", temp), "retention", false))
          .contains("24 hours", "Raise mapreduce.jobhistory.max-age-ms");
    } finally {
      System.clearProperty(key);
    }
  }
}
