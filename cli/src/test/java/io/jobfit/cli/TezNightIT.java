package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * One night on the recorded sessions in all three forms, and on a MapReduce job that is given their
 * query.
 */
class TezNightIT {
  private static final String FIRST = "1798626620618_0001";
  private static final String DAG = "dag_1798626941306_0001_1";
  private static final String QUERY =
      "SELECT region, sum(cents) AS total FROM sales JOIN shops ON sales.shop = shops.shop WHERE"
          + " region != 'x' AND cents > 9 GROUP BY region ORDER BY total";

  @TempDir static Path temp;
  private static Path published;

  @BeforeAll
  static void night() throws Exception {
    Path history = Files.createDirectories(temp.resolve("history"));
    FileUtils.copyDirectory(RealData.tez().toFile(), history.toFile());
    for (String application : List.of("_0008", "_0009")) {
      // Another user's session, which recurs, in containers that are four times too large.
      Files.writeString(
          history.resolve("oversized" + application),
          Files.readString(history.resolve("text/history.txt.appattempt_" + FIRST + "_000001"))
              .replace(FIRST, FIRST.replace("_0001", application))
              .replace("\"etl\"", "\"bi\"")
              .replaceAll("(hive.tez.container.size[\\\\\":]+)\\d+", "$14096"));
    }
    File job =
        FileUtils.listFiles(RealData.SAMPLE.toFile(), new String[] {"jhist"}, true).stream()
            .filter(file -> file.getName().contains("browser"))
            .sorted()
            .findFirst()
            .orElseThrow();
    Files.writeString(
        history.resolve(job.getName()),
        Files.readString(job.toPath())
            .replace("\"userName\":\"reports", "\"userName\":\"etl")
            .replace("\"workflowId\":{\"string\":\"", "\"workflowId\":{\"string\":\"hive_1")
            .replace("\"workflowName\":{\"string\":\"", "\"workflowName\":{\"string\":\"" + QUERY));

    published =
        Path.of(
            Invocation.inNewJvm(
                    List.of(),
                    "nightly",
                    "--history",
                    history,
                    "--store",
                    temp.resolve("store"),
                    "--policy",
                    Files.writeString(temp.resolve("policy.yaml"), "site_defaults_after_days: 0"),
                    "--format",
                    "json")
                .json()
                .get("output")
                .asText());
  }

  @Test
  void eachDagIsStoredOnceAndNothingPublishedHasALiteral() throws IOException {
    assertThat(
            new ObjectMapper()
                .readTree(published.resolve("runs.json").toFile())
                .findValuesAsText("execution_engine"))
        .hasSize(1 + 6 + 2 * 5)
        .containsOnly("mapreduce", "tez");
    assertThat(FileUtils.listFiles(published.toFile(), new String[] {"csv", "json", "hql"}, true))
        .isNotEmpty()
        .allSatisfy(file -> assertThat(file).content().doesNotContain("PLANTED"));
  }

  @Test
  void theSiteIsAdvisedASmallerContainerThanMostQueriesInherit() throws IOException {
    assertThat(new ObjectMapper().readTree(published.resolve("site_defaults.json").toFile()))
        .filteredOn(row -> row.get("execution_engine").asText().equals("tez"))
        .singleElement()
        .satisfies(
            row -> {
              assertThat(row.get("setting").asText()).isEqualTo("hive.tez.container.size");
              assertThat(row.get("current").asText()).isEqualTo("4096");
              assertThat(row.get("recommended").asText()).isIn("1024", "2048");
              assertThat(row.get("jobs").asInt()).isEqualTo(4);
              assertThat(row.get("gb_hours_saved").asDouble())
                  .isPositive()
                  .isLessThan(row.get("gb_hours_held").asDouble());
            });
  }

  @Test
  void aQueryThatWaitsForContainersIsQuickerOnMoreNodes() throws IOException {
    Path query =
        Files.writeString(
            temp.resolve("size.yaml"),
            "workload: [{job: %s, input_scale: 20}]\nnodes: [1, 4]\nsettings: keep\n"
                .formatted(DAG));

    JsonNode candidates =
        Invocation.of("size", query, "--from", published, "--format", "json")
            .json()
            .get("candidates");

    assertThat(candidates).hasSize(2);
    assertThat(candidates.get(1).get("seconds").asDouble())
        .isLessThan(candidates.get(0).get("seconds").asDouble() / 2);
  }

  @Test
  void theReportLinksAQuerysTwoEngines() throws IOException {
    String family =
        Invocation.of("tune", "--job", DAG, "--from", published, "--format", "json")
            .json()
            .get("family")
            .asText();
    try (Browser browser = new Browser()) {
      browser.open(published.resolve("report.html"), "#job/default/" + family);
      browser.follow("main a[href^='#job/default/hive-']");

      assertThat(browser.texts("main a[href='#job/default/" + family + "']"))
          .containsExactly("runs on Tez");
      assertThat(browser.complaints()).isEmpty();
    }
  }
}
