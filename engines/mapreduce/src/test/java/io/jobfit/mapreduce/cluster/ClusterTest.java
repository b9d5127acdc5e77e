package io.jobfit.mapreduce.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jobfit.core.BadInputException;
import io.jobfit.core.cluster.ClusterFile;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.mapreduce.cluster.Cluster.Containers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClusterTest {
  @TempDir Path folder;

  @Test
  void requestsRoundUpAndTheMasterTakesRoomOnOneNode() {
    Containers yarn = new Containers(8192, 1024, 1024, 8192, 1536);
    assertThat(yarn.granted(1100)).isEqualTo(2048);
    assertThat(yarn.granted(100)).isEqualTo(1024);
    assertThat(yarn.fitting(1100, 3)).isEqualTo(4 + 4 + 3);
  }

  @Test
  void decomposedAccentsAndNoBreakSpacesReadAsTheyLook() throws IOException {
    assertThat(read("name:\u00a0cafe\u0301\nnodes: 4"))
        .isEqualTo(read("name: caf\u00e9\nnodes: 4"));
  }

  @Test
  void aFileDeclaresEitherKindOfCluster() throws IOException {
    assertThat(
            read("nodes: 4\nmemory_mb: 23552\nvcores: 4\nnode_type: m5.xlarge\nname: production"))
        .isEqualTo(new ClusterSpec("production", 4, 23552, 4, "m5.xlarge", null, null, null));
    assertThat(read("nodes: 15\nmap_slots: 2\nreduce_slots: 2\ntask_heap_mb: 300"))
        .isEqualTo(new ClusterSpec("default", 15, null, null, null, 2, 2, 300));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "node: 4 | Did you mean nodes?",
        "nodes: 0 | must be from 1",
        "memory_mb: 23.552 | with no separator",
        "memory_mb: 23 GB | must be a number",
        "# nothing | describes no cluster"
      })
  void aMistakeNamesItsFileAndLine(String text, String why) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("cluster.yaml:1: ", why);
  }

  private ClusterSpec read(String text) throws IOException {
    return ClusterFile.read(Files.writeString(folder.resolve("cluster.yaml"), text));
  }
}
