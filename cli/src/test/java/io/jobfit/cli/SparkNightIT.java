package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jobfit.store.snapshot.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One night on the whole sample, with both engines. */
class SparkNightIT {
  @TempDir static Path temp;
  private static Invocation night;
  private static Path published;

  @BeforeAll
  static void run() throws Exception {
    Path grid =
        Files.writeString(
            temp.resolve("grid.yaml"),
            "jobs: [sales-report]\nsettings:\n  spark.executor.instances: [1, 4]\n");
    night =
        Invocation.inNewJvm(
            List.of(),
            "nightly",
            "--strict",
            "--store",
            temp.resolve("store"),
            "--history",
            RealData.SAMPLE.getParent(),
            "--grid",
            grid,
            "--queries",
            Invocation.ROOT.resolve("conf/queries"));
    assertThat(night.code()).as(night.out() + night.err()).isZero();
    published =
        Path.of(Snapshot.open(temp.resolve("store").toString(), InstalledEngines.ALL).location());
  }

  private static JsonNode table(String name) throws IOException {
    return new ObjectMapper().readTree(published.resolve(name + ".json").toFile());
  }

  @Test
  void sparkIsInTheSummaryAndTheTables() throws IOException {
    assertThat(night.out()).contains("data-skew", "hot key");
    assertThat(table("runs").findValuesAsText("execution_engine"))
        .filteredOn("spark"::equals)
        .hasSize(3);
    assertThat(table("families").findValuesAsText("execution_engine"))
        .filteredOn("spark"::equals)
        .hasSize(2);
    assertThat(table("backtests").findValuesAsText("job_name")).contains("sales-report");
    assertThat(table("grid").get(0).get("seconds").asDouble())
        .isGreaterThan(table("grid").get(1).get("seconds").asDouble());
  }

  @Test
  void theStoreAnswersAsTheFilesDo() throws IOException {
    JsonNode stored =
        Invocation.of(
                "whatif",
                "--format=json",
                "--job=sales-report",
                "--input-scale=3",
                "--store",
                temp.resolve("store"))
            .json();
    assertThat(stored)
        .isEqualTo(
            Invocation.of(
                    "whatif",
                    "--format=json",
                    "--job=sales-report",
                    "--input-scale=3",
                    "--from",
                    RealData.SAMPLE.getParent())
                .json());
  }

  @Test
  void theReportShowsAnApplicationsStagesAndFindings() throws Exception {
    try (Browser browser = new Browser()) {
      browser.open(published.resolve("report.html"), "");
      assertThat(browser.texts("#unadvised td.name")).contains("data-skew");
      browser.follow("#unadvised a[href*='data-skew']");
      assertThat(browser.texts("figcaption"))
          .anyMatch(caption -> caption.startsWith("Stages of app-"));
      assertThat(browser.texts("#findings tbody tr").get(0)).contains("hot key");
      assertThat(browser.complaints()).isEmpty();
    }
  }
}
