package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.core.cluster.ClusterFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
  void aBadPathInAnyCommandLeavesNothingBehind() throws IOException {
    Path store = temp.resolve("store");
    Path empty = Files.createDirectory(temp.resolve("empty"));
    Path dates = Files.createDirectories(temp.resolve("done/2026/03")).getParent().getParent();
    Path old = Files.createDirectory(temp.resolve("old"));
    Path format = Files.writeString(old.resolve("FORMAT"), "jobfit store format 1\n");
    Invocation.of("nightly", "--history", empty, "--store", store)
        .assertRefused(1, "No job history");
    Invocation.of("nightly", "--history", dates, "--store", store)
        .assertRefused(1, "No job history");
    Invocation.of("nightly", "--history", HISTORY, "--store", store, "--cluster", "prod")
        .assertRefused(1, "No file or stored cluster");
    Invocation.of("nightly", "--history", HISTORY, "--store", store, "--cluster", "prod.yml")
        .assertRefused(1, "prod.yml: no such file");
    Invocation.of("restore", "--from", empty, "--store", store)
        .assertRefused(1, "no complete backup");
    Invocation.of("backup", "--store", old, "--to", empty).assertRefused(1, "exists");
    Invocation.of("backup", "--store", old, "--to", format.resolve("b"))
        .assertRefused(1, "is a file");
    Invocation.of("remove-cluster", "--store", store, "prod")
        .assertRefused(1, "is no jobfit store");
    Invocation.of("rename-cluster", "--store", old, "prod", "a/b")
        .assertRefused(2, "a cluster's name");
    assertThat(store).doesNotExist();
    assertThat(old.toFile().list()).containsExactly("FORMAT");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          clusters: [{name: a, history: h}, {name: a, history: g}]   | a is listed at
          clusters: [{name: a, history: h}, {history: g}]            | needs a name
          clusters: [{name: a, history: h}, {name: b}]               | b has no history
          clusters: [{name: a, history: h}, {name: b, history: h/i}] | overlap
          clusters: [{name: a, histroy: h}]                          | Did you mean history?
          clusters: {name: a, history: h}                            | must be a list
          {nodes: 3, clusters: [{name: a, history: h}]}              | nodes is outside the list
          """)
  void aFaultyListOfClustersIsRefused(String yaml, String words) throws IOException {
    Files.createDirectories(temp.resolve("h/i"));
    Path file = Files.writeString(temp.resolve("clusters.yaml"), yaml);
    Invocation.of("nightly", "--cluster", file, "--store", temp.resolve("store"))
        .assertRefused(1, words);
    assertThat(temp.resolve("store")).doesNotExist();
  }

  @Test
  void aFileWithHistoriesTakesNoOther() throws IOException {
    assertThat(ClusterFile.readAll(Invocation.ROOT.resolve("conf/clusters.yaml")))
        .extracting(cluster -> cluster.history().size())
        .containsExactly(2, 1);
    Invocation.of(
            "nightly",
            "--cluster",
            Files.writeString(temp.resolve("c.yaml"), "history: h"),
            "--history",
            HISTORY,
            "--store",
            temp)
        .assertRefused(2, "Leave out --history");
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
