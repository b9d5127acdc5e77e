package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.jobfit.store.snapshot.Snapshot;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A store that release 0.1.0 wrote. Every later release must open it, so it is never written anew.
 */
class OperationIT {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String TIED_RUN = "job_1798189613996_0009";

  @TempDir Path temp;
  private Path store;
  private Path released;

  @BeforeEach
  void unpack() throws Exception {
    store = RealData.oldStore("store-0.1.0", temp);
    released = Path.of(Snapshot.open(store.toString(), InstalledEngines.ALL).location());
  }

  private static JsonNode jobfit(Object... args) throws Exception {
    return Invocation.inNewJvm(
            List.of(), Stream.concat(Stream.of(args), Stream.of("--format", "json")).toArray())
        .json();
  }

  private static String mode(Path file) {
    try {
      return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void itsBackupRestoresToAStoreThatPublishesAllThatItDid() throws Exception {
    Path backup = temp.resolve("back up");
    Path restored = temp.resolve("restored");
    long cells = jobfit("backup", "--store", store, "--to", backup).get("cells").asLong();
    try (Stream<Path> files = Files.walk(backup)) {
      assertThat(files.map(OperationIT::mode)).containsOnly("rwx------", "rw-------");
    }

    assertThat(jobfit("restore", "--from", backup, "--store", restored).get("cells").asLong())
        .isEqualTo(cells);

    Path published = Path.of(jobfit("publish", "--store", restored).get("output").asText());
    Collection<File> tables = FileUtils.listFiles(released.toFile(), new String[] {"json"}, false);
    assertThat(tables.removeIf(table -> table.getName().equals("changes.json"))).isTrue();
    for (File table : tables) {
      // This sentence is not stored, but written when a table is published.
      JsonNode was =
          JSON.readTree(
              Files.readString(table.toPath())
                  .replace("No run has had it yet.", "No run has used it yet."));
      JsonNode now = JSON.readTree(published.resolve(table.getName()).toFile());
      List<String> columns = new ArrayList<>();
      was.path(0).fieldNames().forEachRemaining(columns::add);
      if (table.getName().equals("profiles.json")) {
        // Costs are this release's estimates from the stored runs. The dataflow is as measured.
        columns.removeIf(column -> column.contains("_cost"));
        was.forEach(row -> ((ObjectNode) row).retain(columns));
      }
      now.forEach(row -> ((ObjectNode) row).retain(columns));
      if (table.getName().equals("paste.json")) {
        now.forEach(
            row ->
                ((ObjectNode) row)
                    .put("text", GoldenTables.withoutComments(row.get("text").asText())));
      }
      if (table.getName().equals("runs.json")) {
        // This run's counter gives 4,631,040 MB-ms, or 4.5225 GB-seconds, which that release
        // rounded up.
        ObjectNode tie = (ObjectNode) was.get(was.findValuesAsText("job_id").indexOf(TIED_RUN));
        assertThat(tie.replace("task_gb_seconds", new DoubleNode(4.522)).asDouble())
            .isEqualTo(4.523);
      }
      assertThat(now).as(table.getName()).containsExactlyElementsOf(was);
    }
    assertThat(
            Invocation.inNewJvm(List.of(), "restore", "--from", backup, "--store", restored).err())
        .contains("Restore into a new store");
  }

  @Test
  void oldFoldersAndUnfinishedOnesAreDeletedAndNothingElse() throws Exception {
    Path out = released.getParent();
    FileUtils.copyDirectory(released.toFile(), out.resolve("2020-01-01T000000Z").toFile());
    Files.createDirectory(out.resolve("2999-01-01T000000Z"));
    Files.createDirectory(out.resolve("my notes"));

    Path backup = Files.createDirectory(out.resolve("2020-03-02T010000Z"));
    Files.writeString(backup.resolve("CONTENTS"), "format=1");
    Path annotated = out.resolve("2019-01-01T000000Z");
    FileUtils.copyDirectory(released.toFile(), annotated.toFile());
    Path own = Files.writeString(annotated.resolve("paste/default/mine.xml"), "mine");
    Path summary = temp.resolve("summary.json");

    JsonNode result =
        jobfit("publish", "--store", store, "--keep-published", 2, "--summary", summary);

    Path newest = Path.of(result.get("output").asText());
    assertThat(result.get("published_folders_deleted").asInt()).isEqualTo(3);
    assertThat(result.get("deleted_folders").get(2).asText()).isEqualTo(annotated.toString());
    assertThat(result.get("foreign_files_kept").asInt()).isEqualTo(1);
    assertThat(FileUtils.listFiles(annotated.toFile(), null, true)).containsExactly(own.toFile());
    assertThat(backup.resolve("CONTENTS")).exists();
    assertThat(
            Stream.of(summary, released.resolve("runs.csv"), released.resolve("snapshot/values-0")))
        .allMatch(file -> mode(file).equals("rw-------"));
    assertThat(mode(released.resolve("paste"))).isEqualTo("rwx------");
    assertThat(mode(released.resolve("tuner/header"))).isEqualTo("rw-r--r--");
    assertThat(out.toFile().list((folder, name) -> !name.startsWith("parts-")))
        .containsExactlyInAnyOrder(
            "LATEST",
            "my notes",
            backup.getFileName().toString(),
            annotated.getFileName().toString(),
            released.getFileName().toString(),
            newest.getFileName().toString());
    Invocation.of("publish", "--store", store, "--keep-published", 1)
        .assertRefused(2, "at least 2");
  }
}
