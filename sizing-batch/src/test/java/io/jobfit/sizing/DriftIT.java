package io.jobfit.sizing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.common.collect.ImmutableMultimap;
import io.jobfit.core.Drift;
import io.jobfit.core.Problems;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.findings.Diagnosis;
import io.jobfit.core.outcome.AdviceHistory;
import io.jobfit.core.outcome.Outcome;
import io.jobfit.core.policy.Objective;
import io.jobfit.core.policy.Patterns;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.Failure;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.sitewide.SiteSaving;
import io.jobfit.core.whatif.Calibration;
import io.jobfit.core.whatif.IntervalScale;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.testing.MadeUpRun;
import io.jobfit.store.Heads;
import io.jobfit.store.ResultTable;
import io.jobfit.store.Store;
import io.jobfit.store.row.StoredAdvice;
import io.jobfit.store.row.StoredRun;
import io.jobfit.store.testing.StoreExtension;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Which jobs a sweep searches again, under the usual drift. A generated run's number is its day.
 */
@ExtendWith(StoreExtension.class)
class DriftIT {
  private static final int DAYS = 6;
  private static final Policy POLICY = excluding(Patterns.NONE);

  private final Store store;
  private final SparkSession spark;
  private final JavaSparkContext context;
  private final List<Run> unsaved = new ArrayList<>();
  private final List<String> families = new ArrayList<>();

  DriftIT(Store store, SparkSession spark, JavaSparkContext context) {
    this.store = store;
    this.spark = spark;
    this.context = context;
  }

  private static Policy excluding(Patterns families) {
    return new Policy(
        Objective.BALANCED,
        0.1,
        0.25,
        0.1,
        0,
        Map.of(),
        Set.of(),
        families,
        Patterns.NONE,
        Map.of(),
        Patterns.NONE);
  }

  private void ran(String family, int day, Consumer<MadeUpRun> change) {
    if (!families.contains(family)) {
      families.add(family);
    }
    MadeUpRun run = MadeUpRun.of(family, day).with(change);
    run.serial = 100 * day + families.indexOf(family);
    unsaved.add(run.build());
  }

  private void ranEveryDay(String... names) {
    for (int day = 1; day <= DAYS; day++) {
      for (String name : names) {
        ran(name, day, run -> run.maps = name.equals("largest") ? 200 : run.maps);
      }
    }
  }

  private long searched(Policy policy) throws IOException {
    store
        .runs(spark)
        .save(context.parallelize(List.copyOf(unsaved)).map(run -> new StoredRun(run, "/h")));
    unsaved.clear();
    try (Heads heads = store.heads(spark, 0)) {
      SweepResult result =
          new AdviceStep(spark, store)
              .run(
                  heads,
                  new ClusterStatsStep(spark, store).run(heads, Drift.USUAL),
                  policy,
                  Drift.USUAL);
      assertThat(result.problems()).isEqualTo(Problems.NONE);
      return result.searched();
    }
  }

  private Map<String, Recommendation> advice() {
    return store
        .recommendations(spark)
        .current()
        .map(StoredAdvice::advice)
        .keyBy(Recommendation::unitKey)
        .collectAsMap();
  }

  /** The families whose last search was on this day. */
  private List<String> searchedOn(int day) {
    long ms = new MadeUpRun().with(run -> run.number = day).build().startMs();
    return store
        .results(spark, ResultTable.SWEPT)
        .all()
        .filter(unit -> unit.search().atMs() == ms)
        .map(unit -> unit.key().unitKey())
        .collect();
  }

  private double savedBySiteDefault(String family) {
    return store
        .results(spark, ResultTable.SITE_SAVINGS)
        .all()
        .filter(saving -> saving.unitKey().equals(family))
        .map(SiteSaving::gbSeconds)
        .fold(0.0, Double::sum);
  }

  private static int mapMb(Recommendation advice) {
    return advice.changes().stream()
        .filter(change -> change.setting().equals("mapreduce.map.memory.mb"))
        .mapToInt(change -> Integer.parseInt(change.recommended()))
        .findFirst()
        .orElse(4096);
  }

  @Test
  void onlyAJobWhoseSettingsInputTimeOrMemoryHaveMovedIsSearchedAgain() throws IOException {
    ranEveryDay(
        "largest", "steady", "idle", "hungry", "reset", "new-flags", "grown", "slow", "failed");
    // Among enough others, the odd runs below leave the cluster's typical costs as they are.
    ranEveryDay(IntStream.range(0, 20).mapToObj(i -> "other-" + i).toArray(String[]::new));
    assertThat(searched(POLICY)).isEqualTo(29);
    assertThat(mapMb(advice().get("hungry"))).isLessThan(2000);
    double saved = savedBySiteDefault("steady");

    int day = DAYS + 1;
    ran("steady", day, run -> run.mapSeconds = 21);
    ran("hungry", day, run -> run.physicalMb = 2000);
    ran("reset", day, run -> run.setOwn("mapreduce.task.io.sort.factor", 50));
    ran("new-flags", day, run -> run.setOwn("mapred.child.java.opts", "-Xmx3276m -XX:+UseG1GC"));
    ran("grown", day, run -> run.mapInputBytes *= 2);
    ran("slow", day, run -> run.reduceSeconds *= 3);
    ran("failed", day, run -> run.status = RunStatus.FAILED);
    searched(POLICY);

    assertThat(searchedOn(day))
        .containsExactlyInAnyOrder("hungry", "reset", "new-flags", "grown", "slow", "failed");
    Map<String, Recommendation> advice = advice();
    assertThat(mapMb(advice.get("hungry"))).isGreaterThan(2000);
    assertThat(advice.get("steady").runsSeen()).isEqualTo(day);
    assertThat(advice.get("idle").activity().runsPerDay()).isEqualTo(DAYS / (double) day);
    assertThat(saved).isPositive();
    assertThat(savedBySiteDefault("steady")).isCloseTo(saved * day / DAYS, withinPercentage(2));
    assertThat(
            store
                .results(spark, ResultTable.UNUSUAL_RUNS)
                .all()
                .map(run -> run.job().unitKey())
                .collect())
        .containsExactly("slow");
  }

  @Test
  void aPolicyForOneJobAWeekAndAFullDiskEachBringTheirSearches() throws IOException {
    ranEveryDay("one", "other", "idle");
    searched(POLICY);
    Policy excluding = excluding(new Patterns(List.of("other")));

    ran("one", DAYS + 7, run -> {});
    assertThat(searched(excluding)).isEqualTo(2);
    assertThat(searchedOn(DAYS + 7)).containsExactlyInAnyOrder("one", "other");
    Map<String, Double> perDay =
        store
            .results(spark, ResultTable.DIAGNOSIS)
            .all()
            .keyBy(Diagnosis::unitKey)
            .mapValues(Diagnosis::runsPerDay)
            .collectAsMap();
    assertThat(perDay.get("idle")).as("the findings of a job that has stopped").isZero();

    ran("full-disk", DAYS + 7, run -> run.reducerFailure = Failure.DISK);
    assertThat(searched(excluding)).isEqualTo(4);
  }

  @Test
  void outcomesAreJudgedWithoutASearchAndHarmWithdrawsTheAdviceAtOnce() throws IOException {
    ranEveryDay("follower");
    searched(POLICY);
    Recommendation given = advice().get("follower");
    Consumer<MadeUpRun> advised =
        run ->
            given.changes().forEach(change -> run.setOwn(change.setting(), change.recommended()));
    ran("follower", DAYS + 1, advised);
    searched(POLICY);

    ran("follower", DAYS + 2, advised);
    assertThat(searched(POLICY)).isZero();
    assertThat(outcome(given).runs()).isEqualTo(2);

    ran("follower", DAYS + 3, advised.andThen(run -> run.reducerFailure = Failure.MEMORY));
    searched(POLICY);
    assertThat(outcome(given).state()).isEqualTo(Outcome.OutcomeState.WITHDRAWN);
    assertThat(advice().get("follower").version()).isNotEqualTo(given.version());
  }

  @Test
  void adviceIsDroppedOnceYarnNoLongerGrantsItsSmallerContainers() throws IOException {
    ranEveryDay("rounded");
    searched(POLICY);
    assertThat(mapMb(advice().get("rounded"))).isLessThan(2000);

    ran("rounded", DAYS + 1, run -> run.set("yarn.scheduler.minimum-allocation-mb", 4096));
    searched(POLICY);

    assertThat(mapMb(advice().get("rounded"))).isEqualTo(4096);
  }

  @Test
  void intervalsAreCalibratedAgainOnlyOnceTheRunsHaveGrown() throws IOException {
    ranEveryDay("one", "other");
    searched(POLICY);
    Calibration planted = new Calibration("mapreduce", new IntervalScale(9, 9, 9, 0), Map.of());
    store.meta().replaceCalibrations(ImmutableMultimap.of("default", planted), Map.of());

    searched(POLICY);
    assertThat(calibration()).isEqualTo(planted);

    ranEveryDay("third");
    searched(POLICY);
    assertThat(calibration().withoutUnit()).containsOnlyKeys("one", "other", "third");
  }

  private Calibration calibration() throws IOException {
    return store.meta().clusters().get("default").calibration("mapreduce");
  }

  private Outcome outcome(Recommendation advice) {
    return store.recommendations(spark).past().values().first().versions().stream()
        .map(AdviceHistory.AdviceVersion::outcome)
        .filter(one -> one.version().equals(advice.version()))
        .findFirst()
        .orElseThrow();
  }
}
