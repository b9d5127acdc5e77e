package io.jobfit.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jobfit.core.BadInputException;
import io.jobfit.core.files.EncodedProfile;
import io.jobfit.core.files.Problem;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.run.RunSummary;
import io.jobfit.ingest.files.HistoryFiles;
import io.jobfit.ingest.files.ImitatedJob;
import io.jobfit.ingest.files.ProfileXmlTest;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.testing.MapReduceOnly;
import io.jobfit.mapreduce.testing.Recorded;
import io.jobfit.store.Store;
import io.jobfit.store.row.SourceEntry;
import io.jobfit.store.row.StoredRun;
import io.jobfit.store.testing.StoreExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** On real Spark and HBase. */
@ExtendWith(StoreExtension.class)
class IngestStepIT {
  private final SparkSession spark;
  private final Store store;
  private final Path history = Recorded.history("Avro-Binary");
  private final Path conf = Recorded.confOf(history);
  @TempDir Path folder;

  IngestStepIT(SparkSession spark, Store store) throws IOException {
    this.spark = spark;
    this.store = store;
  }

  private IngestResult ingest(Path... roots) {
    return new IngestStep(spark, store).run(Arrays.stream(roots).map(Path::toString).toList(), "c");
  }

  /** Ingested, unchanged, skipped, failed, and the runs stored. */
  private static String counts(IngestResult r) {
    return "%d %d %d %d, %d"
        .formatted(r.ingested(), r.unchanged(), r.skipped(), r.failed(), r.runsStored());
  }

  private List<StoredRun> stored() {
    return store.runs(spark).all().collect();
  }

  private Path copy(Path file, String subfolder) throws IOException {
    Path target = Files.createDirectories(folder.resolve(subfolder)).resolve(file.getFileName());
    return Files.copy(file, target, StandardCopyOption.REPLACE_EXISTING);
  }

  private static Path cut(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    return Files.write(file, Arrays.copyOf(bytes, bytes.length - 500));
  }

  @Test
  void storesWhatTheReadersReadAndNothingTheSecondTime() throws IOException {
    int jobs = Recorded.histories().size();
    IngestResult first = ingest(Recorded.FOLDER, history.getParent());
    assertThat(first.ingested()).isEqualTo(2 * jobs);
    assertThat(first.failures()).isEmpty();
    assertThat(stored())
        .map(StoredRun::run)
        .containsExactlyInAnyOrderElementsOf(
            MapReduceEngine.runsAmong(
                HistoryFiles.read(List.of(Recorded.FOLDER.toString()), "c", MapReduceOnly.ENGINES)
                    .runs()));
    assertThat(counts(ingest(Recorded.FOLDER)))
        .isEqualTo("0 %d %d 0, %d".formatted(2 * jobs, first.skipped(), jobs));
  }

  @Test
  void deletedFileLeavesTheLedgerOnceItsFolderIsSearchedAndItsRunStays() throws IOException {
    Path done = copy(history, "done");
    Path rubbish = Files.writeString(done.resolveSibling("job_1_1.jhist"), "rubbish");
    Path elsewhere = copy(conf, "done_intermediate");
    ingest(folder);
    new IngestStep(spark, store).run(List.of(rubbish.toString()), "other");
    for (Path file : List.of(done, rubbish, elsewhere)) {
      Files.delete(file);
    }
    assertThat(counts(ingest(done.getParent()))).isEqualTo("0 0 0 0, 1");
    assertThat(store.sources(spark).all().collect())
        .map(entry -> entry.cluster() + " " + entry.file().path())
        .containsExactlyInAnyOrder("c " + elsewhere, "other " + rubbish);
  }

  @Test
  void hiveBenchmarkIsStoredAsElevenFamiliesWithoutItsSecrets() throws IOException {
    assertThat(counts(ingest(SharedData.hive()))).isEqualTo("446 0 94 0, 223");
    assertThat(store.runs(spark).summaries().map(RunSummary::family).countByValue()).hasSize(11);
    String all = stored().toString() + store.sources(spark).all().collect();
    assertThat(all.indexOf("Stage-17")).isPositive();
    assertThat(all.indexOf("PLANTED-SECRET")).isNegative();
  }

  private long tracesStored() {
    return ((Run) stored().get(0).run())
        .attempts().stream().filter(task -> task.trace() != null).count();
  }

  @Test
  void aLateTraceCompletesItsRunAndADamagedOneFailsUntilItIsWhole() throws IOException {
    ImitatedJob job = new ImitatedJob(folder).withHistory();
    assertThat(counts(ingest(folder))).isEqualTo("2 0 0 0, 1");

    Path damaged = Files.writeString(job.withTraces().trace("m_000001"), "MAP\tREAD\t5\n");
    IngestResult second = ingest(folder);
    assertThat(counts(second)).isEqualTo("7 0 0 1, 1");
    assertThat(second.failures()).map(Problem::path).containsExactly(damaged.toString());
    assertThat(tracesStored()).isEqualTo(3);
    assertThat(counts(ingest(folder))).isEqualTo("0 7 0 1, 1");

    Files.delete(job.withTraces().trace("m_000000"));
    assertThat(counts(ingest(folder))).isEqualTo("7 0 0 0, 1");
    assertThat(tracesStored()).as("with the one whose file is gone").isEqualTo(4);
  }

  @Test
  void tracesThatWereSeenWithoutTheirHistoryAreReadOnceBothAreInSight() throws IOException {
    new ImitatedJob(folder).withHistory().withTraces();
    assertThat(counts(ingest(folder.resolve("history")))).isEqualTo("2 0 0 0, 1");
    assertThat(counts(ingest(folder.resolve("task_profiles")))).isEqualTo("0 0 6 0, 1");

    assertThat(counts(ingest(folder))).isEqualTo("8 0 0 0, 1");
    assertThat(tracesStored()).isEqualTo(4);
  }

  @Test
  void aProfileIsStoredWithoutAHistoryAndASecondOfItsJobIsSkipped() throws IOException {
    Files.writeString(folder.resolve("a.xml"), ProfileXmlTest.NESTED);
    Files.writeString(folder.resolve("b.xml"), ProfileXmlTest.NESTED.replace("5001", "1"));
    Files.writeString(folder.resolve("c.xml"), "<job_profile id=");
    List<EncodedProfile> first =
        HistoryFiles.read(List.of(folder + "/a.xml"), "c", MapReduceOnly.ENGINES).profiles();

    assertThat(counts(ingest(folder))).isEqualTo("1 0 1 1, 0");
    assertThat(store.profiles(spark).all().collect()).hasSize(1).isEqualTo(first);
    assertThat(counts(ingest(folder))).isEqualTo("0 1 1 1, 0");
  }

  @Test
  void halfWrittenFileFailsUntilItIsWhole() throws IOException {
    Path half = cut(copy(history, "."));
    Files.writeString(folder.resolve("job_1_1.jhist"), "rubbish");
    Files.writeString(folder.resolve("job_1_1.summary"), "jobId=job_1_1");
    Files.writeString(folder.resolve("events"), "{\"Event\":\"SparkListenerLogStart\"}\n");
    IngestResult first = ingest(folder);
    assertThat(counts(first)).isEqualTo("0 0 2 2, 1");
    assertThat(first.failures()).map(Problem::path).contains(half.normalize().toString());
    assertThat(first.skips()).singleElement().asString().contains("Spark event log");
    assertThat(stored().get(0).run().status()).isEqualTo(RunStatus.INCOMPLETE);
    assertThat(ingest(folder)).isEqualTo(first);

    copy(history, ".");
    assertThat(counts(ingest(folder))).isEqualTo("1 0 2 1, 1");
    assertThat(stored().get(0).run().status()).isEqualTo(RunStatus.SUCCEEDED);
  }

  @Test
  void lateConfMovesTheRunToItsFamily() throws IOException {
    Files.copy(history, folder.resolve("a name that tells nothing"));
    Path damaged = cut(copy(conf, "confs"));
    IngestResult first = ingest(folder);
    assertThat(counts(first)).isEqualTo("1 0 0 1, 1");
    assertThat(first.failures()).map(Problem::path).containsExactly(damaged.toString());
    Run before = (Run) stored().get(0).run();
    assertThat(before.conf()).isNull();

    copy(conf, "confs");
    assertThat(counts(ingest(folder))).isEqualTo("2 0 0 0, 1");
    Run after = (Run) stored().get(0).run();
    assertThat(after.conf()).isNotNull();
    assertThat(after.family()).isNotEqualTo(before.family());
    assertThat(store.runs(spark).summaries().collect())
        .map(RunSummary::family)
        .containsExactly(after.family());
  }

  @Test
  void moreCompleteFileWinsWhicheverNightItComes() throws IOException {
    Path whole = copy(history, "done_intermediate");
    Path wholeConf = copy(conf, "done_intermediate");
    assertThat(counts(ingest(folder))).isEqualTo("2 0 0 0, 1");

    // The move to done is caught half-way, and the original is already gone.
    cut(copy(history, "done"));
    Files.delete(whole);
    ingest(folder);
    assertThat(stored().get(0).run().status()).isEqualTo(RunStatus.SUCCEEDED);

    Path moved = copy(history, "done");
    Files.move(wholeConf, moved.resolveSibling(wholeConf.getFileName()));
    assertThat(counts(ingest(folder))).isEqualTo("2 0 0 0, 1");
    assertThat(stored().get(0).path()).isEqualTo(moved.toString());

    Path again = copy(history, "spare");
    assertThat(ingest(folder).skips())
        .singleElement()
        .asString()
        .contains(again.toString(), "duplicate", moved.toString());
  }

  @Test
  void fileOfSeveralJobsGivesEachItsConf() throws IOException {
    for (Path one : Recorded.histories().subList(0, 3)) {
      Files.write(
          folder.resolve("all"),
          Files.readAllBytes(one),
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
      copy(Recorded.confOf(one), ".");
    }
    assertThat(counts(ingest(folder))).isEqualTo("4 0 0 0, 3");
    assertThat(stored()).allMatch(run -> run.run().hasConf());
  }

  @Test
  void runThatDiedBeforeItsLedgerIsRepeatedToTheSameEnd() throws Exception {
    copy(history, "done");
    copy(history, "done_intermediate");
    copy(conf, "done");
    IngestResult undisturbed = ingest(folder);
    List<StoredRun> runs = stored();
    List<SourceEntry> ledger = store.sources(spark).all().collect();
    TableName sources =
        tables().stream().filter(t -> t.getQualifierAsString().equals("sources")).findAny().get();
    try (Table table = store.connection().getTable(sources);
        ResultScanner rows = table.getScanner(new Scan())) {
      for (Result row : rows) {
        table.delete(new Delete(row.getRow()));
      }
    }
    assertThat(ingest(folder)).isEqualTo(undisturbed);
    assertThat(stored()).isEqualTo(runs);
    assertThat(store.sources(spark).all().collect()).hasSize(3).isEqualTo(ledger);
  }

  @Test
  void unreadableFileIsTriedAgainThoughItLooksTheSame() throws IOException {
    Files.createSymbolicLink(folder.resolve("job_1_1.jhist"), folder.resolve("nowhere"));
    assertThat(ingest(folder).failures()).singleElement().asString().contains("no such file");
    assertThat(store.sources(spark).all().first().file().modifiedMs()).isNegative();
  }

  @Test
  void missingRootIsBadInput() {
    assertThatThrownBy(() -> ingest(folder.resolve("nope")))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("nope: no such file or folder");
  }

  private List<TableName> tables() throws IOException {
    try (Admin admin = store.connection().getAdmin()) {
      return List.of(admin.listTableNames());
    }
  }
}
