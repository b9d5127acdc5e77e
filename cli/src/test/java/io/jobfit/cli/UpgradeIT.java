package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A store of format 1, which release 0.1.0 made of {@link SecretJobs} in two nights. By the second,
 * the copy had followed its advice, and a job called rollup carried its stamp and none of its
 * values.
 */
class UpgradeIT {
  @TempDir Path temp;

  private JsonNode table(JsonNode night, String name) throws IOException {
    return new ObjectMapper()
        .readTree(Path.of(night.get("output").asText(), name + ".json").toFile());
  }

  @Test
  void itLosesItsSecretsAndKeepsItsRunsAndOutcomes() throws Exception {
    Path store = RealData.oldStore("store-0.1.0-secrets", temp);
    assertThat(SecretJobs.leaks(store.resolve("hbase"))).isNotEmpty();
    Invocation old = Invocation.of("tune", "--store", store, "--job", SecretJobs.copy(1, 1).id());
    assertThat(SecretJobs.holds(old.out())).as(old.out()).isFalse();
    assertThat(old.out())
        .containsIgnoringWhitespaces("too little of its configuration is stored")
        .doesNotContain("memory.mb");

    JsonNode upgraded =
        Invocation.inNewJvm(List.of(), "publish", "--store", store, "--format", "json").json();
    assertThat(SecretJobs.leaks(store.resolve("hbase"))).isEmpty();
    assertThat(SecretJobs.leaks(Path.of(upgraded.get("output").asText()))).isEmpty();
    assertThat(store.resolve("FORMAT")).content().contains("format 2");
    assertThat(table(upgraded, "runs")).hasSize(7);

    // One run is read again, as a named cluster's, and one is new.
    Path history = SecretJobs.copy(1, 1).writeTo(temp.resolve("history"));
    SecretJobs.copy(8, 4).writeTo(history);
    Path cluster = Files.writeString(temp.resolve("cluster.yaml"), "name: prod");
    JsonNode night =
        Invocation.inNewJvm(
                List.of(),
                "nightly",
                "--history",
                history,
                "--store",
                store,
                "--cluster",
                cluster,
                "--format",
                "json")
            .json();
    assertThat(table(night, "runs").findValuesAsText("cluster")).hasSize(8).containsOnly("prod");
    assertThat(table(night, "families")).hasSize(3);
    assertThat(table(night, "outcomes"))
        .filteredOn(row -> row.get("state").asText().equals("confirmed"))
        .singleElement()
        .matches(
            row ->
                row.get("job_name").asText().startsWith("copy")
                    && row.get("cluster").asText().equals("prod"));
    assertThat(
            Invocation.of("status", "--store", store, "--format", "json")
                .json()
                .get("clusters")
                .toString())
        .isEqualTo("[\"prod\"]");
  }
}
