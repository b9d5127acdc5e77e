package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A night on real runs of imitated node types, with sizing queries. */
class SizingNightIT {
  private static final Path IMITATED = Invocation.ROOT.resolve("test-resources/node-types.csv");

  @TempDir Path temp;

  @Test
  void theNightlyRunTrainsRelativeModelsOnceAndPublishesTheAnswers() throws Exception {
    Path recorded = RealData.nodeTypes();
    Path queries = Files.createDirectories(temp.resolve("queries"));
    Path move =
        Files.writeString(
            queries.resolve("move.yaml"),
            "workload: [word-count-count, join-join]\n"
                + "nodes: 1..3\n"
                + "node_types: [standard, single]\n"
                + "settings: '*'\n"
                + "minimize: time");
    Files.writeString(queries.resolve("night.yml"), "workload: last night\nnodes: [1, 2]");
    Files.writeString(queries.resolve("typo.yaml"), "workload: join-join\nnodes: many");
    Files.writeString(queries.resolve("gone.yaml"), "\nworkload: no-such-job");
    Path store = temp.resolve("store");
    Invocation night =
        Invocation.inNewJvm(
            List.of(),
            "nightly",
            "--store",
            store,
            "--queries",
            queries,
            "--catalogue",
            IMITATED,
            "--format",
            "json",
            "--history",
            recorded.resolve("standard/workload"),
            recorded.resolve("standard/custom"),
            recorded.resolve("single/custom"));
    assertThat(night.json().get("queries_answered").asInt()).isEqualTo(2);
    assertThat(night.err())
        .contains("typo.yaml:2: \"many\" is no number of nodes", "gone.yaml:2: no job or family");
    Path published = Path.of(night.json().get("output").asText());
    assertThat(Files.readString(published.resolve("models.csv")))
        .contains(
            "relative,standard to single,1,accepted", "relative,single to standard,1,accepted");
    assertThat(Files.readAllLines(published.resolve("sizing_candidates.csv")))
        .hasSize(1 + 7 + 3)
        .anyMatch(row -> row.matches("move,candidate,single,1,.*paired profiles.*"));
    JsonNode asked =
        Invocation.of("size", move, "--store", store, "--catalogue", IMITATED, "--format", "json")
            .json();
    assertThat(Files.readString(published.resolve("sizing.csv")))
        .contains(asked.get("summary").asText());
    assertThat(
            Invocation.inNewJvm(List.of(), "train", "--store", store, "--format", "json")
                .json()
                .get("models_trained")
                .asInt())
        .isZero();
  }
}
