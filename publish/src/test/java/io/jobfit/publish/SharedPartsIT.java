package io.jobfit.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Sets;
import io.jobfit.core.BadInputException;
import io.jobfit.core.cost.Teams;
import io.jobfit.core.pricing.NodeCatalogue;
import io.jobfit.core.run.JobRun;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.testing.MapReduceOnly;
import io.jobfit.store.Access;
import io.jobfit.store.Heads;
import io.jobfit.store.Store;
import io.jobfit.store.row.StoredRun;
import io.jobfit.store.snapshot.Snapshot;
import io.jobfit.store.testing.Examples;
import io.jobfit.store.testing.StoreExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** What one night's folder shares with the last. */
@ExtendWith(StoreExtension.class)
class SharedPartsIT {
  private static final long DAY_MS = Duration.ofDays(1).toMillis();

  private final Store store;
  private final SparkSession spark;
  private final JavaSparkContext context;
  @TempDir Path out;

  SharedPartsIT(Store store, SparkSession spark, JavaSparkContext context) {
    this.store = store;
    this.spark = spark;
    this.context = context;
  }

  private Path publish(Integer keep) throws IOException {
    return Path.of(
        new PublishStep(spark, store, List.of(), NodeCatalogue.builtIn(), Teams.NONE)
            .run(out.toString(), Access.OWNER, keep)
            .output());
  }

  private void store(List<Run> runs) {
    store.runs(spark).save(context.parallelize(runs).map(run -> new StoredRun(run, "/h")));
  }

  /**
   * The shared parts of the runs, by their paths within {@code out}, each with what tells the file
   * from a rewritten one.
   */
  private Map<String, Object> parts() throws IOException {
    Map<String, Object> parts = new TreeMap<>();
    try (Stream<Path> files = Files.walk(out)) {
      for (Path file :
          files
              .filter(Files::isRegularFile)
              .filter(
                  one -> out.relativize(one).toString().matches("parts-\\w+/(runs|snapshot)/.*"))
              .toList()) {
        parts.put(out.relativize(file).toString(), Files.getLastModifiedTime(file));
      }
    }
    return parts;
  }

  private static List<String> jobIds(Path folder) throws IOException {
    return new ObjectMapper()
        .readTree(folder.resolve("runs.json").toFile())
        .findValuesAsText("job_id");
  }

  private static Snapshot snapshot(Path folder) {
    return Snapshot.open(folder.toString(), MapReduceOnly.ENGINES);
  }

  @Test
  void aNightWritesOnlyThePartsThatChangedAndPruningKeepsThoseThatAreNamed(@TempDir Path fresh)
      throws IOException {
    Run old = Examples.run("a", "job_9", "plain", DAY_MS);
    Run steady = Examples.run("a", "job_2", "plain", 20 * DAY_MS);
    Run corrected = Examples.run("a", "job_3", "other", 21 * DAY_MS);
    Run late = Examples.run("a", "job_1", "plain", 21 * DAY_MS);
    store(List.of(old, steady, Examples.run("a", "job_3", "plain", 21 * DAY_MS)));
    Path first = publish(null);
    Map<String, Object> before = parts();

    store(List.of(steady, corrected, late));
    try (Heads heads = store.heads(spark)) {
      store.retention(spark).deleteRunsOlderThan(heads, Duration.ofDays(9), Instant.now());
    }
    Path second = publish(2);

    assertThat(parts()).as("the first folder is kept").containsAllEntriesOf(before);
    assertThat(Sets.difference(parts().keySet(), before.keySet()))
        .hasSize(4)
        .allMatch(part -> part.contains("/day=1970-01-22/"));
    assertThat(snapshot(first).find("job_9")).hasSize(3).contains(old);
    assertThat(snapshot(second).find("plain")).containsExactly(steady, late);
    assertThat(snapshot(second).find("job_3")).containsExactly(corrected);
    assertThat(snapshot(second).find("job_9")).isEmpty();
    assertThat(jobIds(second)).containsExactly("job_2", "job_1", "job_3");
    String[] byDay =
        Files.readAllLines(second.resolve("runs.parts")).stream()
            .map(part -> second.resolve(part).normalize().toString())
            .toArray(String[]::new);
    assertThat(spark.read().parquet(byDay).collectAsList())
        .containsExactlyInAnyOrderElementsOf(
            spark.read().parquet(second.resolve("runs.parquet").toString()).collectAsList());

    Path lost =
        out.resolve(
            before.keySet().stream()
                .filter(part -> part.matches(".*1970-01-21.*tfile"))
                .findFirst()
                .orElseThrow());
    Files.delete(lost);
    assertThatThrownBy(() -> snapshot(second).find("plain"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(lost + ", which is missing");
    Files.write(
        out.resolve(
            before.keySet().stream()
                .filter(part -> part.matches(".*1970-01-21.*csv.gz"))
                .findFirst()
                .orElseThrow()),
        new byte[0]);
    Path mine = Files.writeString(lost.resolveSibling("notes.txt"), "mine");
    Path third = publish(2);

    assertThat(parts().keySet())
        .hasSize(2 * 4 + 1)
        .noneMatch(part -> part.contains("day=1970-01-02"));
    assertThat(mine).exists();
    assertThat(snapshot(third).find("plain")).containsExactly(steady, late);
    out = fresh;
    Path whole = publish(null);
    for (String file : List.of("runs.csv", "runs.json", "usage.csv")) {
      assertThat(third.resolve(file)).hasSameBinaryContentAs(whole.resolve(file));
    }
  }

  /** One run a second, in one day. */
  @Test
  void aBusyDayHasSeveralPartsAndAQuestionReadsTheRecentRunsAndTheOneNamed() throws IOException {
    List<Run> runs =
        IntStream.range(0, 6000)
            .mapToObj(i -> Examples.run("a", "job_%04d".formatted(i), "plain", 1000L * i))
            .toList();
    store(runs.subList(0, 5999));
    publish(null);
    Set<String> before = parts().keySet();
    store(runs.subList(5999, 6000));

    Path folder = publish(null);

    assertThat(before.stream().filter(part -> part.endsWith(".parquet"))).hasSizeGreaterThan(1);
    assertThat(Sets.difference(parts().keySet(), before))
        .as("a pack, and a piece in each format")
        .hasSize(4);
    assertThat(jobIds(folder)).isEqualTo(runs.stream().map(Run::jobId).toList());
    assertThat(snapshot(folder).find("plain")).isEqualTo(runs.subList(5800, 6000));
    assertThat(snapshot(folder).find("job_0007")).hasSize(201).startsWith(runs.get(7));
    assertThat(snapshot(folder).latest(1000).stream().sorted(JobRun.OLDEST_FIRST).toList())
        .isEqualTo(runs.subList(4999, 6000));
  }
}
