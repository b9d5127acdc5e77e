package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import io.jobfit.cli.batch.BatchPlan;
import io.jobfit.cli.batch.BatchPlan.Step;
import io.jobfit.cli.batch.BatchResult;
import io.jobfit.cli.batch.Pipeline;
import io.jobfit.cli.batch.Progress;
import io.jobfit.core.Drift;
import io.jobfit.core.Problems;
import io.jobfit.core.cost.Teams;
import io.jobfit.core.grid.GridFile;
import io.jobfit.core.policy.PolicyFile;
import io.jobfit.core.pricing.NodeCatalogue;
import io.jobfit.mapreduce.match.Matchers;
import io.jobfit.profilestore.ProfileStore;
import io.jobfit.store.Access;
import io.jobfit.store.ResultTable;
import io.jobfit.store.SparkSessions;
import io.jobfit.store.Store;
import io.jobfit.store.StoreLocation;
import io.jobfit.store.testing.StoreExtension;
import io.jobfit.training.Preset;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Recorded runs of all three engines, and generated ones, in one store and one Spark session. */
class IncrementalNightsIT {
  /** Six days before the last recorded run. */
  private static final int FIRST_DAY = 556;

  /** These tell of earlier nights, which one full night has not had. */
  private static final Set<String> OF_THE_PAST = Set.of("changes.csv", "outcomes.csv");

  @TempDir Path temp;
  private SparkSession spark;
  private Store store;
  private int runs;

  private GeneratedJob job(String name, int day) {
    GeneratedJob job = GeneratedJob.onDay(++runs);
    job.name = name;
    job.day = FIRST_DAY + day;
    job.usedMb += 10L * Math.max(0, day);
    return job;
  }

  private BatchResult night(String policy, Integer keepDays, Step... left) throws IOException {
    Set<Step> steps = EnumSet.complementOf(EnumSet.of(Step.TRAIN, left));
    Path grid = Files.writeString(temp.resolve("grid.yaml"), "jobs: ['*']\nnodes: [2, 8]");
    BatchPlan plan =
        new BatchPlan(
            steps,
            List.of(new BatchPlan.Cluster(List.of(temp.resolve("history").toString()), null, null)),
            store.location(),
            temp.resolve("out").toString(),
            Access.OWNER,
            PolicyFile.read(
                Files.writeString(
                    temp.resolve("policy.yaml"), "site_defaults_after_days: 0\n" + policy),
                InstalledEngines.ALL.settings()),
            GridFile.read(grid, InstalledEngines.ALL.settings()),
            List.of(),
            Matchers.DEFAULT,
            Preset.QUICK,
            null,
            new BatchPlan.Keep(keepDays, null, null),
            Drift.NONE,
            NodeCatalogue.builtIn(),
            Teams.NONE);
    Progress progress = new Progress(new PrintWriter(new StringWriter()));
    BatchResult result = new Pipeline(plan, spark, store, progress).steps();
    assertThat(result.problems()).isEqualTo(Problems.NONE);
    return result;
  }

  private static Map<String, List<String>> tables(BatchResult night) throws IOException {
    Map<String, List<String>> tables = new TreeMap<>();
    for (File file :
        FileUtils.listFiles(new File(night.publish().output()), new String[] {"csv"}, false)) {
      if (!OF_THE_PAST.contains(file.getName())) {
        tables.put(file.getName(), Files.readAllLines(file.toPath()));
      }
    }
    return tables;
  }

  private static void assertEqual(
      Map<String, List<String>> actual, Map<String, List<String>> expected) {
    assertThat(actual.keySet()).isEqualTo(expected.keySet());
    assertSoftly(
        softly ->
            expected.forEach(
                (name, rows) ->
                    softly.assertThat(actual.get(name)).as(name).containsExactlyElementsOf(rows)));
  }

  @Test
  void withNoDriftManyNightsGiveTheTablesOfOneFullNight() throws Exception {
    Path history = temp.resolve("history");
    Path late = Files.createDirectory(temp.resolve("late"));
    job("ancient", -400).writeTo(history);
    job("nightly", -400).writeTo(history);
    for (int day = 1; day <= 4; day++) {
      for (String name : List.of("nightly", "idle", "to-exclude")) {
        job(name, day).writeTo(history);
      }
    }
    job("new", 4).writeTo(history);
    GeneratedJob bare = job("nightly", 5);
    bare.writeTo(history);
    for (File file : FileUtils.listFiles(history.toFile(), new String[] {"xml"}, true)) {
      if (file.getName().startsWith(bare.id())) {
        FileUtils.moveFileToDirectory(file, late.toFile(), false);
      }
    }
    FileUtils.copyDirectory(
        RealData.SAMPLE.resolveSibling("spark-events").toFile(), history.toFile());
    Files.move(history.resolve("app-20261225030047-0003"), late.resolve("app-20261225030047-0003"));
    FileUtils.copyDirectory(
        RealData.tez().resolve("text").toFile(), history.resolve("tez").toFile());

    try (Store opened =
            Store.open(new StoreLocation.Folder(temp.resolve("store")), InstalledEngines.ALL);
        SparkSession started = SparkSessions.start()) {
      store = opened;
      spark = started;
      store.adopt(spark, "1");
      night("", null, Step.PUBLISH);

      FileUtils.moveDirectory(late.toFile(), history.resolve("late").toFile());
      job("nightly", 6).writeTo(history);
      job("new", 6).writeTo(history);
      job("newer", 6).writeTo(history);
      String policy = "excluded_families: [to-exclude]";
      BatchResult second = night(policy, 100);
      assertThat(second.runsDeleted()).isEqualTo(2);

      // The first version is made to have left results that the second would not give.
      store.results(spark, ResultTable.BACKTESTS).clear();
      store.results(spark, ResultTable.GRID).clear();
      new ProfileStore(spark, store).matches().clear();
      store.adopt(spark, "2");
      BatchResult third = night(policy, 100);

      StoreExtension.empty(store);
      Map<String, List<String>> full = tables(night(policy, 100));
      assertEqual(tables(second), full);
      assertEqual(tables(third), full);
      for (String table :
          List.of("backtests", "grid", "matches", "profiles", "site_defaults", "site_exceptions")) {
        assertThat(full.get(table + ".csv")).as(table).hasSizeGreaterThan(1);
      }
      assertThat(String.join("", full.get("families.csv")))
          .contains(",mapreduce", ",spark", ",tez");
    }
  }
}
