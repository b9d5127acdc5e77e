package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.core.engine.Engines;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.run.RunSummary;
import io.jobfit.ingest.IngestResult;
import io.jobfit.ingest.IngestStep;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.store.SparkSessions;
import io.jobfit.store.Store;
import io.jobfit.store.StoreLocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkIngestIT {
  private static final String ID = "app-20261225022424-0002";

  @TempDir Path temp;

  private IngestResult ingest(Store store, SparkSession spark) throws IOException {
    return new IngestStep(spark, store).run(List.of(temp.resolve("history").toString()), "c");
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
      assertThat(ingest(store, spark).skipped()).isOne();
    }

    try (Store store = Store.open(folder, InstalledEngines.ALL);
        SparkSession spark = SparkSessions.start()) {
      ingest(store, spark);
      assertThat(store.runs(spark).summaries().collect())
          .extracting(RunSummary::status)
          .containsExactly(RunStatus.INCOMPLETE);

      Files.write(log.resolve("events_2_" + ID), events.subList(20, events.size()));
      assertThat(ingest(store, spark).failed()).isZero();
      assertThat(store.runs(spark).summaries().collect())
          .singleElement()
          .satisfies(
              run -> {
                assertThat(run.status()).isEqualTo(RunStatus.SUCCEEDED);
                assertThat(run.counts()).containsEntry("tasks", 4L + 8 + 1);
              });
      assertThat(ingest(store, spark).unchanged()).isEqualTo(2);
    }
  }
}
