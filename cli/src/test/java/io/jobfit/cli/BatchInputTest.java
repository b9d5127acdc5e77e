package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BatchInputTest {
  private static final Path HISTORY = Invocation.ROOT.resolve("test-resources/history/2026");

  @TempDir Path temp;

  @Test
  void badInputIsRefusedBeforeAStoreIsMade() throws IOException {
    Path store = temp.resolve("store");
    Path missing = temp.resolve("missing");
    Path yaml = Files.writeString(temp.resolve("odd.yaml"), "colour: blue\n");

    Invocation.of("nightly", "--history", HISTORY, missing, "--store", store)
        .assertRefused(1, missing.toString());
    Invocation.of("nightly", "--history", HISTORY, "--store", store, "--policy", yaml)
        .assertRefused(1, "odd.yaml", "colour");
    Invocation.of("nightly", "--history", HISTORY, "--store", store, "--cluster", yaml)
        .assertRefused(1, "odd.yaml", "colour");
    Invocation.of("nightly", "--history", HISTORY, "--store", store, "--out", yaml)
        .assertRefused(1, "is a file");
    Invocation.of("nightly", "--history", HISTORY, "--store", store, "--grid", yaml)
        .assertRefused(1, "odd.yaml:1", "colour");
    Invocation.of("sweep", "--store", store).assertRefused(1, "is no jobfit store");
    assertThat(store).doesNotExist();
  }

  @Test
  void anOptionThatTheStepNeedsIsAskedFor() {
    Invocation.of("ingest", "--store", temp).assertRefused(2, "--history");
    Invocation.of("nightly", "--history", HISTORY).assertRefused(2, "--store");
    Invocation.of("publish", "--store", "hbase://store.invalid:2181").assertRefused(2, "--out");
  }

  @Test
  void aStoreFromANewerReleaseIsRefused() throws IOException {
    Files.writeString(temp.resolve("FORMAT"), "jobfit store format 99\n");

    Invocation.of("nightly", "--history", HISTORY, "--store", temp).assertRefused(1, "format 99");
    Invocation.of("status", "--store", temp).assertRefused(1, "format 99");
  }
}
