package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Questions to what release 0.1.0 published. {@link OperationIT} opens its store. */
class OldSnapshotTest {
  private Path store;

  @BeforeEach
  void unpack(@TempDir Path temp) throws IOException {
    store = RealData.oldStore("store-0.1.0", temp);
  }

  private JsonNode ask(Object... question) throws IOException {
    return Invocation.of(
            Stream.concat(Stream.of(question), Stream.of("--store", store, "--format", "json"))
                .toArray())
        .json();
  }

  /** The figures are those that release 0.1.0 gives, whose model differs a little. */
  @Test
  void itsSnapshotGivesTheAnswersThatItGave() throws IOException {
    JsonNode status = ask("status");
    assertThat(status.get("runs").asInt()).isEqualTo(22);
    assertThat(status.get("families").asInt()).isEqualTo(15);
    assertThat(status.get("recommendations").asInt()).isEqualTo(8);
    JsonNode whatIf = ask("whatif", "--job", "error-scan", "--nodes", 2);
    assertThat(whatIf.get("job_id").asText()).isEqualTo("job_1798190155086_0003");
    assertThat(
            Stream.of("seconds", "seconds_low", "seconds_high", "gb_seconds")
                .mapToDouble(field -> whatIf.get(field).asDouble())
                .toArray())
        .containsExactly(new double[] {26.711, 22.041, 32.371, 43.764}, within(0.1));
    assertThat(ask("jobs").get("jobs")).hasSize(15);

    JsonNode similar = ask("similar", "--job", "page-views");
    assertThat(similar.get("map").asText()).isEqualTo("job_1798189613996_0008");
    assertThat(similar.get("confidence").asDouble()).isCloseTo(0.949987, within(1e-6));
  }
}
