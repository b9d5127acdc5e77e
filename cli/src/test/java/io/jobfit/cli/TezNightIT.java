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
  private static final String DAG = "dag_1798613197852_0002_1";
  private static final String QUERY =
      "SELECT region, sum(cents) AS total FROM sales JOIN shops ON sales.shop = shops.shop WHERE"
          + " region != 'x' AND cents > 9 GROUP BY region ORDER BY total";

  @TempDir static Path temp;
  private static Path published;

  @BeforeAll
  static void night() throws Exception {
    Path history = Files.createDirectories(temp.resolve("history"));
    assertThat(
            new ProcessBuilder(
                    "tar",
                    "xf",
                    Invocation.ROOT.resolve("test-resources/tez.tar.xz").toString(),
                    "-C",
                    history.toString())
                .start()
                .waitFor())
        .isZero();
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
        .containsExactlyInAnyOrder("mapreduce", "tez", "tez", "tez", "tez");
    assertThat(FileUtils.listFiles(published.toFile(), new String[] {"csv", "json", "hql"}, true))
        .isNotEmpty()
        .allSatisfy(file -> assertThat(file).content().doesNotContain("PLANTED"));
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
