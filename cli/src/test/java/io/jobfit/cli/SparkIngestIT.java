package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.jobfit.core.engine.Engines;
import io.jobfit.ingest.IngestStep;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.store.SparkSessions;
import io.jobfit.store.Store;
import io.jobfit.store.StoreLocation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkIngestIT {
  private static final String ID = "app-20261225022424-0002";

  @TempDir Path temp;

  private Invocation ingest() throws Exception {
    return Invocation.inNewJvm(
        List.of(),
        "ingest",
        "--format=json",
        "--history",
        temp.resolve("history"),
        "--store",
        temp.resolve("store"));
  }

  @Test
  void aLogThatWasSkippedIsReadOnceSparkIsAnEngineAndAgainAsItRolls() throws Exception {
    List<String> events =
        Files.readAllLines(RealData.SAMPLE.resolveSibling("spark-events").resolve(ID));
    Path log = Files.createDirectories(temp.resolve("history/eventlog_v2_" + ID));
    Files.write(log.resolve("events_1_" + ID), events.subList(0, 20));
    StoreLocation folder = new StoreLocation.Folder(Files.createDirectories(temp.resolve("store")));
    try (Store store =
            Store.open(
                folder,
                new Engines(List.of(MapReduceEngine.INSTANCE), InstalledEngines.ALL.simulator()));
        SparkSession spark = SparkSessions.start()) {
      assertThat(
              new IngestStep(spark, store)
                  .run(List.of(temp.resolve("history").toString()), "default")
                  .skipped())
          .isOne();
    }

    assertThat(ingest().err()).contains("it stops before the application's end");

    Files.write(log.resolve("events_2_" + ID), events.subList(20, events.size()));
    JsonNode rolled = ingest().json();
    assertThat(rolled.at("/files/ingested").asInt()).isEqualTo(2);
    assertThat(rolled.get("runs_stored").asInt()).isOne();
  }
}
