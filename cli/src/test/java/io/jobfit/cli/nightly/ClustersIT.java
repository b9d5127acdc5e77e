package io.jobfit.cli.nightly;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jobfit.cli.InstalledEngines;
import io.jobfit.cli.Jobfit;
import io.jobfit.cli.batch.BatchResult;
import io.jobfit.cli.batch.Pipeline;
import io.jobfit.cli.batch.Progress;
import io.jobfit.cli.options.ClusterArgument;
import io.jobfit.store.ClusterEdits;
import io.jobfit.store.Keys;
import io.jobfit.store.Schema;
import io.jobfit.store.SparkSessions;
import io.jobfit.store.Store;
import io.jobfit.store.StoreLocation;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** Two clusters in one night. Then one is renamed, and the other removed. */
class ClustersIT {
  private static final Path DATA = Path.of(System.getProperty("jobfit.root"), "test-resources");
  private static final List<String> TABLES =
      List.of(
          "runs",
          "families",
          "files",
          "recommendations",
          "outcomes",
          "usage",
          "findings",
          "backtests");

  @TempDir Path temp;
  private Store store;
  private SparkSession spark;

  private BatchResult run(BatchCommand command, String... options) throws IOException {
    new CommandLine(command)
        .registerConverter(ClusterArgument.class, ClusterArgument::new)
        .parseArgs(
            Stream.concat(
                    Stream.of("--store", temp.resolve("store").toString()), Stream.of(options))
                .toArray(String[]::new));
    return new Pipeline(
            command.plan(), spark, store, new Progress(new PrintWriter(new StringWriter())))
        .steps();
  }

  private BatchResult night(String... entries) throws IOException {
    Path file =
        Files.writeString(
            temp.resolve("clusters.yaml"), "clusters:\n" + String.join("\n", entries));
    return run(new BatchCommand.Nightly(), "--cluster", file.toString());
  }

  private BatchResult night(Path history, String clusterFile) throws IOException {
    return run(
        new BatchCommand.Nightly(),
        "--history=" + history,
        "--cluster=" + Files.writeString(temp.resolve("cluster.yaml"), clusterFile));
  }

  private static String entry(String name, Path history, double price) {
    return "- {name: %s, history: '%s', usd_per_gb_hour: %s}".formatted(name, history, price);
  }

  private JsonNode ask(int code, String... question) throws IOException {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] all =
        Stream.concat(
                Stream.of(question), Stream.of("--format=json", "--store=" + temp.resolve("store")))
            .toArray(String[]::new);
    assertThat(Jobfit.run(new PrintWriter(out), new PrintWriter(err), all))
        .as(err.toString())
        .isEqualTo(code);
    return new ObjectMapper().readTree(out.toString());
  }

  private static List<String> rows(BatchResult night, String table, String without)
      throws IOException {
    List<String> rows = new ArrayList<>();
    new ObjectMapper()
        .readTree(new File(night.publish().output(), table + ".json"))
        .forEach(row -> rows.add(row.toString()));
    // A rank counts the rows of all clusters. An answer without changes gets a new version.
    return rows.stream()
        .filter(row -> !row.contains(without))
        .map(row -> row.replaceFirst("\"rank\":\\d+", ""))
        .map(row -> table.equals("families") ? row.replaceAll("v\\p{XDigit}{12}", "") : row)
        .toList();
  }

  @Test
  void eachKeepsItsOwnRunsAndPriceThroughARenameAndARemoval() throws Exception {
    Path mapReduce = DATA.resolve("history/2026");
    String west = entry("west-1", DATA.resolve("history/spark-events"), 2);
    try (Store opened =
            Store.open(new StoreLocation.Folder(temp.resolve("store")), InstalledEngines.ALL);
        SparkSession started = SparkSessions.start()) {
      store = opened;
      spark = started;
      BatchResult first =
          night(
              entry("east-1", mapReduce, 0.5),
              west,
              entry("idle-1", Files.createDirectory(temp.resolve("idle")), 1));
      assertThat(first.ingest().ingested()).isEqualTo(31);
      assertThat(first.idleClusters()).containsExactly("idle-1");
      assertThat(ask(0, "cost", "--by=cluster").get("rows"))
          .extracting(
              row ->
                  row.get("key").asText()
                      + " "
                      + Math.round(row.get("usd").asDouble() / row.get("gb_hours").asDouble() * 10))
          .containsExactlyInAnyOrder("east-1 5", "west-1 20");
      assertThat(
              ask(0, "cost", "--by=engine", "--cluster=west-1").get("rows").findValuesAsText("key"))
          .containsExactly("spark");
      assertThat(ask(0, "jobs", "--cluster=west-1").get("jobs")).hasSize(2);
      ask(0, "whatif", "--job=sales-report", "--cluster=west-1");
      ask(1, "whatif", "--job=sales-report", "--cluster=east-1");
      ask(1, "jobs", "--cluster=north-1");

      assertThatThrownBy(() -> night(entry("north-1", mapReduce, 0.5)))
          .hasMessageContaining("would count twice");
      assertThatThrownBy(() -> night(mapReduce, "name: north-1"))
          .hasMessageContaining("would count twice");
      ClusterEdits edits = store.clusterEdits(spark);
      assertThatThrownBy(() -> edits.rename("east-1", "west-1")).hasMessageContaining("already");
      assertThatThrownBy(() -> edits.remove("eest-1")).hasMessageContaining("Did you mean east-1?");
      assertThat(edits.rename("east-1", "north-1")).isEqualTo(14);
      assertThat(edits.remove("west-1")).isEqualTo(3);
      // As a removal leaves it, if it is killed at once.
      try (var meta = store.connection().getTable(Schema.META.table())) {
        meta.put(Schema.put(Keys.texts("cluster-edit", "idle-1"), new byte[0]));
      }
      edits.finish();

      store.noteClusters();
      assertThatThrownBy(
              () -> run(new BatchCommand.Nightly(), "--cluster=nort-1", "--history=" + mapReduce))
          .hasMessageContaining("Did you mean north-1?");
      // A file without a name is about the cluster that has this history.
      BatchResult second = night(mapReduce, "usd_per_gb_hour: 0.5");
      assertThat(second.ingest().unchanged()).isEqualTo(28);
      assertThat(second.publish().manifest().clusters()).containsOnlyKeys("north-1");
      assertThat(second.publish().adviceChanges().counts().values()).allMatch(count -> count == 0);
      assertThat(rows(second, "recommendations", "west-1")).isNotEmpty();
      SoftAssertions all = new SoftAssertions();
      for (String table : TABLES) {
        all.assertThat(rows(second, table, "\0"))
            .as(table)
            .containsExactlyInAnyOrderElementsOf(
                rows(first, table, "west-1").stream()
                    .map(row -> row.replace("east-1", "north-1"))
                    .toList());
      }
      for (Schema table : Schema.values()) {
        try (var stored = store.connection().getTable(table.table());
            var cells = stored.getScanner(Schema.DATA)) {
          all.assertThat(cells)
              .extracting(row -> new String(row.getRow(), UTF_8))
              .noneMatch(key -> key.matches("(?s).*(east|west|idle)-1.*"));
        }
      }
      all.assertAll();
    }
  }
}
