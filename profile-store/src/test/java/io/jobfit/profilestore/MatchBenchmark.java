package io.jobfit.profilestore;

import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.features.ProfileIndex;
import io.jobfit.mapreduce.match.Match;
import io.jobfit.mapreduce.match.Matcher;
import io.jobfit.mapreduce.match.Matchers;
import io.jobfit.mapreduce.testing.MapReduceOnly;
import io.jobfit.store.RunAccess;
import io.jobfit.store.SparkSessions;
import io.jobfit.store.Store;
import io.jobfit.store.StoreLocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;

/** The default matcher among generated profiles in the embedded HBase, beside a full scan. */
public final class MatchBenchmark {
  private static final int PROBES = 200;

  private MatchBenchmark() {}

  public static void main(String[] args) throws IOException {
    Path folder = Files.createTempDirectory("jobfit-benchmark");
    try (Store store = Store.open(new StoreLocation.Folder(folder), MapReduceOnly.ENGINES);
        SparkSession spark = SparkSessions.start()) {
      JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
      for (int profiles : new int[] {10_000, 100_000}) {
        new ProfileStore(spark, store)
            .features()
            .replace(context.parallelize(numbers(profiles), 16).map(GeneratedProfiles::run));
        single(store, profiles);
        for (int probes : new int[] {500, 500, 5000}) {
          long start = System.nanoTime();
          new ProfileStore(spark, store)
              .features()
              .inPartitions(context.parallelize(numbers(probes), 2), MatchBenchmark::bulk)
              .count();
          System.out.printf(
              "  %d probes in bulk: %.1f s%n", probes, (System.nanoTime() - start) / 1e9);
        }
      }
    } finally {
      FileUtils.deleteDirectory(folder.toFile());
    }
    System.exit(0);
  }

  private static void single(Store store, int profiles) throws IOException {
    Matcher scan =
        Matchers.DEFAULT.over(
            ProfileIndex.of(numbers(profiles).stream().map(GeneratedProfiles::run).toList()),
            List.of());
    double[] millis = new double[PROBES];
    long[] rows = new long[PROBES];
    int equal = 0;
    try (StoredProfileIndex index = new StoredProfileIndex(store.connection())) {
      Matcher indexed = Matchers.DEFAULT.over(index, List.of());
      for (int i = 0; i < PROBES; i++) {
        // One probe in five is of a family that is not stored.
        Features probe = GeneratedProfiles.probe(i * (profiles / 8 / PROBES) + i % 2);
        long before = index.rowsRead();
        long start = System.nanoTime();
        Match match = indexed.match(probe);
        millis[i] = (System.nanoTime() - start) / 1e6;
        rows[i] = index.rowsRead() - before;
        equal += match.equals(scan.match(probe)) ? 1 : 0;
      }
    }
    Arrays.sort(millis);
    Arrays.sort(rows);
    System.out.printf(
        "%d profiles, heap of %d MB: %d of %d answers equal the full scan's; median %.1f ms, worst"
            + " %.0f ms; rows read: median %d, most %d%n",
        profiles,
        Runtime.getRuntime().maxMemory() >> 20,
        equal,
        PROBES,
        millis[PROBES / 2],
        millis[PROBES - 1],
        rows[PROBES / 2],
        rows[PROBES - 1]);
  }

  private static List<Match> bulk(
      Iterator<Integer> families, StoredProfileIndex index, RunAccess unused) {
    Matcher matcher = Matchers.DEFAULT.over(index, List.of());
    List<Match> matches = new ArrayList<>();
    families.forEachRemaining(
        family -> matches.add(matcher.match(GeneratedProfiles.probe(family % 1000))));
    return matches;
  }

  private static List<Integer> numbers(int count) {
    return IntStream.range(0, count).boxed().toList();
  }
}
