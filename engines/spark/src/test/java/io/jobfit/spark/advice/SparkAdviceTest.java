package io.jobfit.spark.advice;

import static io.jobfit.dag.run.Stage.Partitioning.FILE_SPLITS;
import static io.jobfit.dag.run.Stage.Partitioning.FIXED;
import static io.jobfit.dag.run.Stage.Partitioning.SHUFFLE_SETTING;
import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.contract.TunableKeys;
import io.jobfit.core.advice.Advisor;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.Failure;
import io.jobfit.dag.engine.Overrides;
import io.jobfit.spark.SparkEngine;
import io.jobfit.spark.run.ApplicationKind;
import io.jobfit.spark.run.Master;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.run.SparkSubmission;
import io.jobfit.spark.run.Trait;
import io.jobfit.spark.settings.SparkSettings;
import io.jobfit.spark.testing.MadeUpApplication;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.spark.network.util.JavaUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** On generated applications. */
class SparkAdviceTest {
  private static final String HEAP = "spark.executor.memory";
  private static final String OVERHEAD = "spark.executor.memoryOverhead";
  private static final String EXECUTORS = "spark.executor.instances";
  private static final String CORES = "spark.executor.cores";
  private static final String PARTITIONS = "spark.sql.shuffle.partitions";

  private final MadeUpApplication application = MadeUpApplication.wasteful();

  static Recommendation advise(SparkRun... runs) {
    return new Advisor<>(SparkEngine.INSTANCE, ClusterContext.unknown("c"), Policy.DEFAULT)
        .advise(List.of(runs));
  }

  private static Map<String, String> settings(MadeUpApplication application) {
    return Overrides.of(advise(application.run()).changes()).byKey();
  }

  /** A shuffle of 2,000 tasks that each read a kilobyte, on a small heap. */
  private static MadeUpApplication tinyPartitions() {
    return new MadeUpApplication()
        .set(HEAP, "1g")
        .set("spark.sql.adaptive.enabled", "false")
        .set(PARTITIONS, "2000")
        .stage(SHUFFLE_SETTING, 2000, 30, 1000);
  }

  @Test
  void idleExecutorsGoAndTheHeapShrinksWhileTheOverheadStays() {
    // Twice the peak of 600 MB, rounded up; a tenth of the old heap.
    assertThat(settings(application))
        .isEqualTo(Map.of(EXECUTORS, "2", HEAP, "1280m", OVERHEAD, "819m"));
  }

  @Test
  void aStandaloneMasterIsGivenItsCores() {
    application.master = Master.STANDALONE;
    assertThat(settings(application))
        .containsEntry("spark.cores.max", "4")
        .doesNotContainKey(EXECUTORS);
  }

  @Test
  void dynamicAllocationGetsOtherBoundsAndStaysOn() {
    application
        .set("spark.dynamicAllocation.enabled", "true")
        .set("spark.dynamicAllocation.minExecutors", "10");
    assertThat(settings(application))
        .containsKey("spark.dynamicAllocation.minExecutors")
        .doesNotContainKeys("spark.dynamicAllocation.enabled", EXECUTORS);
  }

  @Test
  void onlyProcessTreeMetricsLowerTheOverhead() {
    application.peakRssMb = 750L;
    assertThat(settings(application)).containsKey(HEAP).doesNotContainKey(OVERHEAD);
  }

  @Test
  void pythonWorkersThatUseWhatTheHeapLeavesKeepIt() {
    application.traits.add(Trait.PYTHON_WORKERS);
    application.peakRssMb = 2600L;
    assertThat(JavaUtils.byteStringAsMb(settings(application).get(OVERHEAD)))
        .isGreaterThanOrEqualTo(2500);
  }

  @Test
  void dynamicAllocationWithEqualBoundsKeepsThePartitionsOfASample() {
    application
        .stage(FILE_SPLITS, 2, 1000, 1 << 20)
        .set("spark.dynamicAllocation.enabled", "true")
        .set("spark.dynamicAllocation.minExecutors", "10")
        .set("spark.dynamicAllocation.maxExecutors", "10")
        .traits
        .add(Trait.RANDOM);
    assertThat(settings(application))
        .containsKey("spark.dynamicAllocation.minExecutors")
        .containsEntry("spark.default.parallelism", "20");
  }

  @Test
  void theHeapFillsWhatYarnGrants() {
    application.set("yarn.scheduler.minimum-allocation-mb", "1024");
    assertThat(JavaUtils.byteStringAsMb(settings(application).get(HEAP)) + 819)
        .isBetween(3072L - 128, 3072L);
  }

  @Test
  void theDriverShrinksOnlyInTheClusterAndWithItsPeak() {
    application.set("spark.driver.memory", "16g");
    application.driverPeakMb = 900L;
    assertThat(settings(application)).doesNotContainKey("spark.driver.memory");
    application.traits.add(Trait.CLUSTER_MODE);
    assertThat(settings(application))
        .containsEntry("spark.driver.memory", "2g")
        .containsEntry("spark.driver.memoryOverhead", "1638m");
    application.driverPeakMb = null;
    assertThat(settings(application)).doesNotContainKey("spark.driver.memory");
  }

  static Stream<Consumer<MadeUpApplication>> doubts() {
    return Stream.of(
        one -> one.peakHeapMb = null,
        one -> one.causes.add(Failure.MEMORY),
        one -> one.causes.add(Failure.OTHER),
        one -> one.gcShare = 0.2,
        one -> one.traits.add(Trait.HEAP_FLAGS),
        one -> one.traits.add(Trait.PYTHON_WORKERS));
  }

  @ParameterizedTest
  @MethodSource("doubts")
  void theHeapIsNotLoweredInDoubt(Consumer<MadeUpApplication> doubt) {
    doubt.accept(application);
    assertThat(settings(application)).containsKey(EXECUTORS).doesNotContainKeys(HEAP, OVERHEAD);
  }

  @Test
  void anEarlierRunsPeakOrFailureCounts() {
    MadeUpApplication earlier = MadeUpApplication.wasteful();
    earlier.day = -3;
    earlier.peakHeapMb = 7000L;
    assertThat(advise(earlier.run(), application.run()).changes())
        .extracting(Recommendation.Change::setting)
        .doesNotContain(HEAP);
  }

  @Test
  void theExecutorsStillHoldTheCache() {
    application.cachedMb = 30_000L;
    application.peakHeapMb = 3500L;
    SparkSubmission after =
        application.run().submission().with(new Overrides(settings(application)));
    assertThat(after.executors() * (after.heapMb() - 300) * 0.6).isGreaterThan(30_000);
  }

  @Test
  void aBarrierStageKeepsItsSlots() {
    application.traits.add(Trait.BARRIER);
    assertThat(settings(application)).containsKey(HEAP).doesNotContainKeys(EXECUTORS, CORES);
  }

  @ParameterizedTest
  @EnumSource(value = ApplicationKind.class, mode = EnumSource.Mode.EXCLUDE, names = "BATCH")
  void onlyABatchJobIsTuned(ApplicationKind kind) {
    application.kind = kind;
    assertThat(advise(application.run()).verdict()).isEqualTo(Recommendation.Verdict.LEAVE_ALONE);
  }

  @Test
  void aBusyApplicationThatUsesItsHeapIsLeftAlone() {
    MadeUpApplication busy = new MadeUpApplication().stage(FILE_SPLITS, 48, 100_000, 128 << 20);
    busy.peakHeapMb = 3400L;
    assertThat(settings(busy)).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"RANDOM", "PARTITION_IDS", "ORDER_SENSITIVE", "HIDDEN_CODE"})
  void partitionsThatCouldChangeTheResultAreWithheld(Trait trait) {
    MadeUpApplication tiny = tinyPartitions();
    assertThat(Integer.parseInt(settings(tiny).get(PARTITIONS))).isLessThan(200);
    tiny.traits.add(trait);
    assertThat(settings(tiny)).doesNotContainKey(PARTITIONS);
    assertThat(advise(tiny.run()).withheld())
        .singleElement()
        .extracting(Recommendation.Withheld::policyLine)
        .isEqualTo("allow_partitioning_change: [etl-1]");
  }

  @Test
  void partitionsThatDecideTheFilesAreWithheldUnlessOneTaskWrites() {
    assertThat(advise(tinyPartitions().writing().run()).withheld().get(0).policyLine())
        .startsWith("allow_output_file_count_change");
    assertThat(settings(tinyPartitions().stage(FIXED, 1, 100, 1000).writing()))
        .containsKey(PARTITIONS);
  }

  @Test
  void fewerCoresKeepThePartitionsOfASample() {
    application.stage(FILE_SPLITS, 2, 1000, 1 << 20).traits.add(Trait.RANDOM);
    assertThat(settings(application))
        .containsEntry(EXECUTORS, "2")
        .containsEntry("spark.default.parallelism", "20");
    // That key would itself change the partitions of an RDD's shuffle.
    application.traits.add(Trait.RDD_SHUFFLE);
    SparkSubmission after =
        application.run().submission().with(new Overrides(settings(application)));
    assertThat(after.executors() * after.cores()).isEqualTo(20);
  }

  @Test
  void eachValueIsPastedWhereItTakesEffect() {
    application
        .set(HEAP, "8g", SparkSettings.Source.CODE)
        .set(EXECUTORS, "10", SparkSettings.Source.OPTION);
    Recommendation advice = advise(application.run());
    assertThat(advice.changes())
        .filteredOn(change -> change.setting().equals(HEAP))
        .singleElement()
        .matches(
            change ->
                change.setBy() == Recommendation.SetBy.CODE
                    && change.reason().startsWith("Change this in the code"));
    assertThat(SparkSnippetFormat.FLAGS.of(advice))
        .isEqualTo(
            "--num-executors 2 --conf "
                + OVERHEAD
                + "=819m --conf spark.jobfit.recommendation="
                + advice.version()
                + "\n");
    assertThat(SparkSnippetFormat.PROPERTIES.of(advice))
        .contains(
            EXECUTORS + " 2\n", "# Change in the code: .config(\"" + HEAP + "\", \"1280m\")\n");
    assertThat(SparkSnippetFormat.SQL.suits(advice)).isFalse();
    assertThat(SparkSnippetFormat.SQL.of(advise(tinyPartitions().run())))
        .containsPattern("(?m)^SET " + PARTITIONS + "=\\d+;$");
    assertThat(new SparkAdviceTracker().tunerEntry(advice, List.of(application.run())).changes)
        .containsOnlyKeys(EXECUTORS, OVERHEAD);
  }

  @Test
  void anApplicationThatDiesGetsMoreOfWhatItLackedWithinTheSchedulersMaximum() {
    application.failure = Failure.MEMORY;
    assertThat(settings(application)).isEqualTo(Map.of(HEAP, "16g"));
    application.set("yarn.scheduler.maximum-allocation-mb", "10240");
    assertThat(settings(application)).isEqualTo(Map.of(HEAP, "9g", CORES, "1"));
    application.traits.add(Trait.OUT_OF_OVERHEAD);
    assertThat(settings(application)).isEqualTo(Map.of(OVERHEAD, "1638m"));
  }

  /** Sizes are read by Spark's own parser, and the limits are worked out anew. */
  @Test
  void adviceOnRandomApplicationsKeepsToTheLimits() {
    Random random = new Random(Long.getLong("jobfit.seed", 1));
    int advised = 0;
    for (int i = 0; i < 120; i++) {
      int heap = 1024 * (1 + random.nextInt(14));
      MadeUpApplication one =
          new MadeUpApplication()
              .set(HEAP, heap + "m")
              .set("yarn.scheduler.maximum-allocation-mb", "16384")
              .set("spark.sql.adaptive.enabled", "false")
              .stage(
                  FILE_SPLITS,
                  1 + random.nextInt(100),
                  1000 + random.nextInt(60_000),
                  1 + random.nextInt(128 << 20))
              .stage(SHUFFLE_SETTING, 200, 20 + random.nextInt(2000), 1 + random.nextInt(20 << 20));
      one.executors = 1 + random.nextInt(30);
      one.cores = 1 + random.nextInt(4);
      one.peakHeapMb = random.nextBoolean() ? null : Long.valueOf(100 + random.nextInt(heap - 100));
      boolean sensitive = random.nextBoolean() && one.traits.add(Trait.RANDOM);
      Map<String, String> advice = settings(one);
      advised += advice.isEmpty() ? 0 : 1;
      long newHeap = JavaUtils.byteStringAsMb(advice.getOrDefault(HEAP, heap + "m"));
      long overhead =
          JavaUtils.byteStringAsMb(
              advice.getOrDefault(OVERHEAD, Math.max(384, newHeap / 10) + "m"));
      int cores = Integer.parseInt(advice.getOrDefault(CORES, "" + one.cores));
      double wider = Math.max(1, cores / (double) one.cores);
      assertThat(advice)
          .allSatisfy(
              (key, value) ->
                  assertThat(TunableKeys.allows(key, value)).as(key + "=" + value).isTrue());
      assertThat(newHeap + overhead).isLessThanOrEqualTo(16384);
      assertThat((double) overhead).isGreaterThanOrEqualTo(wider * Math.max(384, heap / 10));
      assertThat((double) newHeap)
          .isGreaterThanOrEqualTo(
              wider * (one.peakHeapMb == null ? heap : Math.min(heap, 1.25 * one.peakHeapMb)));
      if (sensitive) {
        int parallelism =
            Math.max(
                2, cores * Integer.parseInt(advice.getOrDefault(EXECUTORS, "" + one.executors)));
        assertThat(advice).doesNotContainKeys(PARTITIONS, "spark.sql.files.maxPartitionBytes");
        assertThat(advice.getOrDefault("spark.default.parallelism", "" + parallelism))
            .isEqualTo("" + Math.max(2, one.executors * one.cores));
      }
    }
    assertThat(advised).isGreaterThan(30);
  }
}
