package io.jobfit.evaluation;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

/** On three real runs, every task of which was profiled. */
class CompareProfilesIT {
  @Test
  void theComparisonFindsCountersTheSameAndMemoryBeyondTheHistory() throws IOException {
    JsonNode comparison =
        Commands.evaluation("compare-profiles", "--from", Recordings.PROFILED, "--format=json");

    assertThat(comparison.get("runs").asInt()).isEqualTo(3);
    assertThat(comparison.get("fields"))
        .anyMatch(
            row ->
                row.get("name").asText().equals("REDUCE_PAIRS_SEL")
                    && row.get("factor").asDouble() == 1)
        .anyMatch(
            row ->
                row.get("name").asText().equals("MAP_CPU_COST") && row.get("factor").asDouble() > 1)
        .anyMatch(
            row -> row.get("name").asText().equals("STARTUP_MEM") && row.get("factor").isNull());
  }

  @Test
  void historyWithoutTracesIsRefused() {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] args = {"compare-profiles", "--from", Recordings.SAMPLE.toString()};

    assertThat(new Evaluation().execute(new PrintWriter(out), new PrintWriter(err), args)).isOne();
    assertThat(err.toString().lines())
        .singleElement()
        .asString()
        .contains("No successful run was profiled");
    assertThat(out.toString()).isEmpty();
  }
}
