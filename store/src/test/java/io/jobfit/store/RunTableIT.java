package io.jobfit.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.holdenkarau.spark.testing.JavaRDDComparisons;
import io.jobfit.core.run.RunKey;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.run.RunSummary;
import io.jobfit.mapreduce.codec.MapReduceCodecs;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.store.row.FileStamp;
import io.jobfit.store.row.RunHead;
import io.jobfit.store.row.SourceEntry;
import io.jobfit.store.row.StoredRun;
import io.jobfit.store.testing.Examples;
import io.jobfit.store.testing.StoreExtension;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(StoreExtension.class)
class RunTableIT {
  private final JavaSparkContext context;
  private final SparkSession spark;
  private final RunTable runs;
  private final SourceTable sources;

  RunTableIT(Store store, SparkSession spark, JavaSparkContext context) {
    this.context = context;
    this.spark = spark;
    this.runs = store.runs(spark);
    this.sources = store.sources(spark);
  }

  private JavaRDD<StoredRun> stored(Run... runs) {
    return context.parallelize(List.of(runs)).map(run -> new StoredRun(run, "/h/" + run.jobId()));
  }

  @Test
  void savingTwiceLeavesOneRunForEachClusterAndJob() {
    JavaRDD<StoredRun> two =
        stored(Examples.run("a", "job_1", "f", 1000), Examples.run("b", "job_1", "f", 2000));
    runs.save(two);
    runs.save(two);

    JavaRDDComparisons.assertRDDEquals(two, runs.all());
    assertThat(runs.count()).isEqualTo(2);
  }

  @Test
  void aRunsDigestChangesOnlyWithItsContent() {
    Run same = Examples.run("a", "job_1", "f", 1000);
    runs.save(stored(same, Examples.run("a", "job_2", "f", 2000)));
    List<Long> before = runs.heads().map(RunHead::digest).collect();

    runs.save(
        stored(same, Examples.run("a", "job_2", "g", 2000), Examples.run("b", "job_1", "f", 1000)));

    assertThat(runs.heads().collect())
        .extracting(
            RunHead::key, head -> head.summary().family(), head -> before.contains(head.digest()))
        .containsExactlyInAnyOrder(
            tuple(new RunKey("a", "job_1"), "f", true),
            tuple(new RunKey("a", "job_2"), "g", false),
            tuple(new RunKey("b", "job_1"), "f", false));
  }

  @Test
  void executorsFindOnlyTheRunsThatAreStored() {
    runs.save(stored(Examples.run("a", "job_1", "f", 1000)));
    JavaRDD<RunKey> keys =
        context.parallelize(List.of(new RunKey("a", "job_1"), new RunKey("b", "job_1")), 1);

    assertThat(runs.summaries(keys).map(RunSummary::path).collect()).containsExactly("/h/job_1");
    assertThat(
            runs.inPartitions(
                    keys,
                    (items, access) ->
                        List.of(
                            access.find(items.next()).isPresent(),
                            access.head(items.next()).isPresent()))
                .collect())
        .containsExactly(true, false);
  }

  @Test
  void retentionCountsFromEachClustersNewestRunAndTakesTheProfilesToo(Store store) {
    long day = Duration.ofDays(1).toMillis();
    runs.save(
        stored(
            Examples.run("a", "job_1", "f", day),
            Examples.run("a", "job_2", "f", 8 * day),
            Examples.run("a", "job_3", "f", 10 * day),
            Examples.run("stopped", "job_4", "f", day)));
    assertThat(store.profiles(spark).all().count()).isEqualTo(4);

    try (Heads heads = store.heads(spark)) {
      assertThat(
              store
                  .retention(spark)
                  .deleteRunsOlderThan(heads, Duration.ofDays(3), Instant.ofEpochMilli(100 * day)))
          .isEqualTo(1);
      assertThat(heads.summaries().count()).isEqualTo(3);
    }

    assertThat(runs.summaries().map(RunSummary::jobId).collect())
        .containsExactlyInAnyOrder("job_2", "job_3", "job_4");

    assertThat(store.profiles(spark).all().map(one -> one.run().jobId()).collect())
        .containsExactlyInAnyOrder("job_2", "job_3", "job_4");
  }

  @Test
  void aRunWith200000AttemptsFitsAndASmallerOneCanReplaceIt() {
    runs.save(context.parallelize(List.of(1), 1).map(one -> new StoredRun(huge(), "/h/huge")));
    assertThat(MapReduceCodecs.RUN.encode(huge()).length)
        .as("over HBase's cell limit")
        .isGreaterThan(10 << 20);
    assertThat(runs.all().map(stored -> stored.run().equals(huge())).collect())
        .containsExactly(true);

    JavaRDD<StoredRun> small = stored(Examples.run("a", "job_1", "f", 1000));
    runs.save(small);
    JavaRDDComparisons.assertRDDEquals(small, runs.all());
  }

  private static Run huge() {
    Random random = new Random(1);
    List<Attempt> attempts = new ArrayList<>();
    for (int task = 0; task < 200_000; task++) {
      Map<Counter, Long> counters = new EnumMap<>(Counter.class);
      for (Counter counter : List.of(Counter.values()).subList(0, 14)) {
        counters.put(counter, random.nextLong(1L << 32));
      }
      attempts.add(Examples.attempt(task, 1000 + task, counters));
    }
    return Examples.run(
        "a", "job_1", Examples.lineage("f", null), RunStatus.SUCCEEDED, 1000, attempts);
  }

  @Test
  void consecutiveJobIdsSpreadOverAllSalts() {
    Map<Byte, Long> perSalt =
        IntStream.range(0, 1600)
            .mapToObj(n -> Keys.run(new RunKey("a", "job_1700000000000_%04d".formatted(n)))[0])
            .collect(Collectors.groupingBy(salt -> salt, Collectors.counting()));

    assertThat(perSalt.values()).hasSize(16).allMatch(count -> count > 70 && count < 130);
  }

  @Test
  void theLedgerKeepsTheLatestEntryOfEachFileAndCluster() {
    SourceEntry failed =
        new SourceEntry(
            "a",
            new FileStamp("/h/1", 5, 6),
            SourceEntry.Outcome.FAILED,
            "cut short",
            List.of(),
            null);
    SourceEntry whole =
        new SourceEntry(
            "a",
            new FileStamp("/h/1", 50, 60),
            SourceEntry.Outcome.INGESTED,
            "",
            List.of("job_1"),
            new FileStamp("/h/c", 7, 8));
    sources.save(context.parallelize(List.of(failed)));
    sources.save(context.parallelize(List.of(whole)));

    assertThat(sources.all().collect()).containsExactly(whole);
    assertThat(sources.encoded(spark, "a").collectAsList())
        .extracting(row -> row.getString(0))
        .containsExactly("/h/1");
    assertThat(sources.encoded(spark, "b").count()).isZero();
  }
}
