package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The nightly run on the real corpus, of which two jobs are only there as samples. */
class NewJobsNightlyIT {
  @Test
  void samplesAreMatchedAndAdvisedAndModelsAreTrainedOnce(@TempDir Path temp) throws Exception {
    List<Object> nightly =
        new ArrayList<>(
            List.of(
                "nightly",
                "--format=json",
                "--store",
                temp,
                "--jars",
                RealData.WORKLOADS,
                "--history"));
    try (Stream<Path> folders = Files.walk(RealData.corpus(), 5)) {
      folders
          .filter(folder -> folder.toString().matches(".*/base/(profiled|sample)"))
          .filter(folder -> !folder.toString().matches(".*/(word-count|join)/.*/profiled"))
          .forEach(nightly::add);
    }

    JsonNode report = Invocation.inNewJvm(List.of(), nightly.toArray()).json();
    Path output = Path.of(report.get("output").asText());
    Map<String, JsonNode> matches = byName(output.resolve("matches.json"));

    assertThat(report.get("model_failures").asInt() + report.get("code_problems").asInt()).isZero();
    assertThat(report.get("models_accepted").asInt()).isEqualTo(3);
    assertThat(matches.get("sort/sort").get("map_kinship").asText()).isEqualTo("own");
    assertThat(matches.get("join/join").get("summary").asText()).startsWith("No Match");
    assertThat(
            byName(output.resolve("families.json"))
                .get("word-count/count")
                .get("seconds_before")
                .asDouble())
        .isPositive();
    assertThat(Files.readString(output.resolve("functions.csv"))).contains("SumReducer,reduce,");
    for (String matcher : List.of("default", "pstorm", "gbrt", "p-features", "sp-features")) {
      JsonNode similar =
          Invocation.of(
                  "similar",
                  "--job=sort-sort",
                  "--store",
                  temp,
                  "--matcher",
                  matcher,
                  "--format=json")
              .json();
      assertThat(similar.get("map_family").asText())
          .as(matcher)
          .matches(matcher.equals("default") ? "sort-sort-.*" : ".+-\\w{10}");
    }
    assertThat(
            Invocation.inNewJvm(List.of(), "train", "--store", temp, "--format=json")
                .json()
                .get("models_trained")
                .asInt())
        .isZero();
  }

  private static Map<String, JsonNode> byName(Path table) throws IOException {
    Map<String, JsonNode> rows = new HashMap<>();
    new ObjectMapper()
        .readTree(table.toFile())
        .forEach(row -> rows.put(row.get("job_name").asText(), row));
    return rows;
  }
}
