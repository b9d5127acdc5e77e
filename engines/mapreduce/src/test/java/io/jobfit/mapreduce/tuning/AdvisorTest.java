package io.jobfit.mapreduce.tuning;

import static io.jobfit.mapreduce.testing.MadeUpRun.MB;
import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.core.advice.Advisor;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.Recommendation.Change;
import io.jobfit.core.advice.Recommendation.Verdict;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.policy.Objective;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.policy.PolicyFile;
import io.jobfit.core.run.Failure;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.settings.JvmOptions;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.cluster.MapReduceClusterStats;
import io.jobfit.mapreduce.run.AttemptCounters;
import io.jobfit.mapreduce.run.Lineage.Trait;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.testing.MadeUpRun;
import io.jobfit.mapreduce.testing.MapReduceOnly;
import io.jobfit.mapreduce.whatif.Question;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One safety rule at a time, on a generated job whose containers are ten times too large. */
class AdvisorTest {
  private static final String REDUCES = "mapreduce.job.reduces";
  private static final String MAP_MB = "mapreduce.map.memory.mb";
  private static final String MAP_OPTS = "mapreduce.map.java.opts";

  private final MadeUpRun made = new MadeUpRun();

  @TempDir Path folder;

  @Test
  void oversizedContainersShrinkWithTheirHeapAndKeepTheOtherFlags() {
    made.set("mapred.child.java.opts", "-server -Xmx3276m -Dzone=UTC");
    Map<String, String> advice = settings(advise(made.build()));
    assertThat(Integer.parseInt(advice.get(MAP_MB))).isBetween(500, 2048);
    assertThat(advice.get(MAP_OPTS)).matches("-server -Xmx\\d+m -Dzone=UTC");
  }

  @Test
  void theSameRunsGiveTheSameAdvice() {
    assertThat(advise(made.build())).isEqualTo(advise(made.build()));
  }

  @Test
  void memoryIsNeverLoweredInAFamilyThatHasRunOutOfIt() {
    Run good = made.build();
    made.number = 0;
    made.status = RunStatus.FAILED;
    made.failure = Failure.MEMORY;
    assertThat(settings(advise(good, made.build())))
        .doesNotContainKeys(MAP_MB, MAP_OPTS, "mapreduce.reduce.memory.mb");
  }

  @Test
  void memoryIsNotLoweredWithoutCounters() {
    made.physicalMb = 0;
    assertThat(settings(advise(made.build()))).doesNotContainKeys(MAP_MB, MAP_OPTS);
  }

  @Test
  void theHeapStaysAboveItsInitialSize() {
    made.set("mapred.child.java.opts", "-Xms1500m -Xmx3276m");
    assertThat(new JvmOptions(settings(advise(made.build())).get(MAP_OPTS)).maxHeapMb())
        .isBetween(1500.0, 3000.0);
  }

  @Test
  void aSmallerContainerStillPassesYarnsCheckOfVirtualMemory() {
    made.set("yarn.nodemanager.vmem-check-enabled", true).virtualMb = 3276 + 2500;
    Map<String, String> advice = settings(advise(made.build()));
    assertThat(new JvmOptions(advice.get(MAP_OPTS)).maxHeapMb() + 2500)
        .isLessThan(2.1 * Integer.parseInt(advice.get(MAP_MB)));
  }

  @Test
  void optionsWithAHiddenSecretAreNeverRewritten() {
    made.set("mapred.child.java.opts", "-Xmx3276m -Dpassword=" + JvmOptions.REDACTED);
    assertThat(settings(advise(made.build())).keySet())
        .noneMatch(key -> key.endsWith(".opts") || key.endsWith("memory.mb"));
  }

  @Test
  void finalAndPinnedKeysAreLeftAlone() throws IOException {
    made.setFinal(MAP_MB, 4096);
    Policy policy = policy("pinned_keys: {mapreduce.reduce.memory.mb: job-*}");
    assertThat(settings(advise(policy, made.build())))
        .doesNotContainKeys(MAP_MB, "mapreduce.reduce.memory.mb");
  }

  @ParameterizedTest
  @CsvSource({
    "excluded_families: [job-*]",
    "excluded_families: [made up]",
    "excluded_queues: [root.default]"
  })
  void anExcludedJobGetsNoAdvice(String line) throws IOException {
    assertThat(advise(policy(line), made.build()).verdict()).isEqualTo(Verdict.EXCLUDED);
  }

  @Test
  void aGainBelowThePolicysLeastIsLeftAlone() throws IOException {
    Recommendation advice = advise(policy("min_gain_percent: 99"), made.build());
    assertThat(advice.verdict()).isEqualTo(Verdict.LEAVE_ALONE);
    assertThat(advice.summary()).contains("99%");
  }

  @Test
  void aRunWithoutItsConfigurationIsNoSourceOfSettings() {
    made.hasConf = false;
    assertThat(advise(made.build()).verdict()).isEqualTo(Verdict.NO_BASELINE);
  }

  @Test
  void aLoneReducerIsWithheldUntilItsLineOfPolicyAllowsIt() throws IOException {
    oneSlowReducer();
    Recommendation advice = advise(made.build());
    assertThat(settings(advice)).doesNotContainKey(REDUCES);
    assertThat(advice.withheld()).hasSize(1);
    String line = advice.withheld().get(0).policyLine();
    assertThat(line).isEqualTo("allow_single_reducer_change: [job-1]");
    assertThat(advise(policy(line), made.build()).changes())
        .isEqualTo(advice.withheld().get(0).changes());
  }

  @Test
  void aJobThatHasRunWithSeveralReducersMayAgain() {
    Run several = made.build();
    oneSlowReducer().number = 2;
    assertThat(Integer.parseInt(settings(advise(several, made.build())).get(REDUCES)))
        .isGreaterThan(1);
  }

  @ParameterizedTest
  @CsvSource({
    "mapreduce.job.partitioner.class, com.example.ByMonth",
    "mapreduce.job.outputformat.class, org.apache.hadoop.hbase.mapreduce.TableOutputFormat",
    "mapreduce.job.partitioner.class,"
        + " org.apache.hadoop.mapreduce.lib.partition.TotalOrderPartitioner",
    "mapreduce.job.outputformat.class, org.apache.hadoop.mapreduce.lib.output.MapFileOutputFormat"
  })
  void aCountThatIsPartOfTheResultIsKept(String key, String className) {
    oneSlowReducer().set(key, className).reduces = 2;
    Recommendation advice = advise(made.build());
    assertThat(settings(advice)).doesNotContainKey(REDUCES);
    assertThat(advice.withheld().get(0).policyLine()).contains("allow_partitioned_reducer_change");
  }

  @Test
  void noReducerGetsMoreShuffleThanTheClusterHasBorne() {
    made.reduces = 200;
    made.reduceSeconds = 3;
    Run many = made.build();
    assertThat(settings(advise(many))).doesNotContainKey(REDUCES);

    MadeUpRun other = new MadeUpRun();
    other.reduces = 20;
    Recommendation advice =
        new Advisor<>(
                MapReduceEngine.INSTANCE,
                MadeUpRun.context(List.of(many, other.build())),
                Policy.DEFAULT)
            .advise(List.of(many));
    assertThat(Integer.parseInt(settings(advice).get(REDUCES))).isBetween(20, 40);
  }

  @Test
  void aForcedHiveCountIsChangedEvenFromOne() {
    Run join = oneSlowReducer().hiveStage(1, List.of()).build();
    assertThat(settings(advise(join))).containsKey(REDUCES);
  }

  @Test
  void noCountIsForcedOrFreedOnAQueryThatWritesATable() {
    Run join = oneSlowReducer().hiveStage(1, List.of("Stage-2"), Trait.WRITES_TABLE).build();
    assertThat(settings(advise(join))).doesNotContainKey(REDUCES);
    assertThat(advise(join).withheld().get(0).policyLine())
        .startsWith("allow_forced_reducers_on_write");
  }

  @Test
  void hivesOwnEstimateIsSteeredThroughItsBytesPerReducer() {
    oneSlowReducer().set("hive.exec.reducers.bytes.per.reducer", 2_000_000_000).reduces = 2;
    assertThat(settings(advise(made.hiveStage(1, List.of()).build())))
        .containsKey("hive.exec.reducers.bytes.per.reducer")
        .doesNotContainKey(REDUCES);
  }

  @Test
  void theReasonForAQuerysReducerCountCitesAStageWhoseCountChanges() {
    Run fixed = oneSlowReducer().hiveStage(1, List.of("Stage-2"), Trait.ORDERED_INSIDE).build();
    made.reduces = 2;
    made.reduceSeconds = 100;
    List<Run> runs = List.of(fixed, made.hiveStage(2, List.of(), Trait.READS_STAGE).build());
    TuningUnit query =
        TuningUnits.of(fixed, runs, Question.AS_IT_RAN, MadeUpRun.context(runs), Policy.DEFAULT);

    List<Change> changes = new MapReduceJob(query).explain(Changes.NONE.with(Setting.REDUCES, 8));

    assertThat(changes.get(0).reason())
        .startsWith("Stage-2: 2 reducers work for 100 s")
        .contains("8 reducers would fetch");
  }

  @Test
  void aScriptsMemorySuitsItsHungriestStage() {
    Run first = made.hiveStage(1, List.of("Stage-2")).build();
    made.maps = 1;
    made.physicalMb = 1800;
    Run second = made.hiveStage(2, List.of(), Trait.READS_STAGE).build();
    assertThat(Integer.parseInt(settings(advise(first, second)).get(MAP_MB))).isBetween(2250, 4095);
  }

  @Test
  void memoryIsNotLoweredForAScriptOfWhichOnlyAPartWasSeen() {
    assertThat(settings(advise(made.hiveStage(1, List.of("Stage-2")).build())))
        .doesNotContainKey(MAP_MB);
    assertThat(settings(advise(made.hiveStage(2, List.of(), Trait.READS_STAGE).build())))
        .doesNotContainKey(MAP_MB);
  }

  @Test
  void hadoop1IsAdvisedInItsOwnSpelling() {
    made.hadoop1().set("io.sort.mb", 2).mapOutputBytes = 200 * MB;
    made.mapSeconds = 40;
    Run earlier = made.build();
    made.number++;
    assertThat(
            settings(advise(Policy.DEFAULT.with(Objective.TIME), earlier, made.build())).keySet())
        .contains("io.sort.mb")
        .noneMatch(key -> key.startsWith("mapreduce."));
  }

  @Test
  void aContainerIsNotLoweredUnderAHeapThatCannotBeRead() {
    made.set("mapreduce.map.java.opts", "-Xmx${env.HEAP}m");
    assertThat(settings(advise(made.build())))
        .doesNotContainKeys(MAP_MB, MAP_OPTS)
        .containsKey("mapreduce.reduce.memory.mb");
  }

  @Test
  void aSortByThatHasOnlyRunWithOneReducerKeepsItsTotalOrder() {
    Recommendation advice =
        advise(oneSlowReducer().hiveStage(1, List.of(), Trait.PER_REDUCER).build());
    assertThat(settings(advice)).doesNotContainKey(REDUCES);
    assertThat(advice.withheld()).hasSize(1);
  }

  @Test
  void mapsThatWriteMapFilesKeepTheirSplits() {
    made.reduces = 0;
    made.maps = 200;
    made.mapSeconds = 3;
    made.mapInputBytes = 4 * MB;
    made.set("mapreduce.input.fileinputformat.split.maxsize", 4 * MB);
    assertThat(settings(advise(made.build())).keySet()).anyMatch(key -> key.contains("split"));
    made.set(
        "mapreduce.job.outputformat.class",
        "org.apache.hadoop.mapreduce.lib.output.MapFileOutputFormat");
    assertThat(settings(advise(made.build())).keySet()).noneMatch(key -> key.contains("split"));
  }

  @Test
  void reducersAreNotCutWhenNoCounterShowsTheirShuffle() {
    made.reduces = 200;
    made.reduceSeconds = 3;
    Run run = made.build();
    Run bare =
        run.withAttempts(
            run.attempts().stream()
                .map(task -> MadeUpRun.changed(task, task.host(), 0, AttemptCounters.NONE))
                .toList());
    assertThat(Integer.parseInt(settings(advise(bare)).getOrDefault(REDUCES, "200")))
        .isGreaterThanOrEqualTo(200);
  }

  @Test
  void withoutMemoryCountersASortBufferGrowsOnlyWithTheHeapThatItsSlotAllows() {
    made.hadoop1().set("io.sort.mb", 2).mapOutputBytes = 200 * MB;
    made.mapSeconds = 40;
    made.physicalMb = 0;
    List<Run> runs = List.of(made.build());
    assertThat(settings(advise(runs.get(0)))).doesNotContainKey("io.sort.mb");
    ClusterContext roomy =
        new ClusterContext(
            new ClusterSpec("default", 4, null, null, null, 2, 2, 2048),
            MapReduceClusterStats.of(MadeUpRun.context(runs)));
    Map<String, String> advice =
        settings(new Advisor<>(MapReduceEngine.INSTANCE, roomy, Policy.DEFAULT).advise(runs));
    assertThat(new JvmOptions(advice.get("mapred.child.java.opts")).maxHeapMb())
        .isBetween(1024 + 1.5 * (Integer.parseInt(advice.get("io.sort.mb")) - 2), 2048.0);
  }

  @Test
  void aMuchLargerInputGetsMoreReducersAndNoLessMemoryForThem() {
    List<Run> runs = List.of(made.build());
    Map<String, String> advice =
        settings(
            new OwnHistory(runs.get(0), new Question(Changes.NONE, 1000, null, null))
                .advise(runs, MadeUpRun.context(runs), Policy.DEFAULT.with(Objective.TIME)));
    assertThat(Integer.parseInt(advice.get(REDUCES))).isGreaterThan(4);
    assertThat(advice).doesNotContainKey("mapreduce.reduce.memory.mb");
  }

  private MadeUpRun oneSlowReducer() {
    made.reduces = 1;
    made.reduceSeconds = 600;
    return made;
  }

  private Policy policy(String text) throws IOException {
    return PolicyFile.read(
        Files.writeString(folder.resolve("policy.yaml"), text), MapReduceOnly.ENGINES.settings());
  }

  private static Recommendation advise(Run... runs) {
    return advise(Policy.DEFAULT, runs);
  }

  static Recommendation advise(Policy policy, Run... runs) {
    return new Advisor<>(MapReduceEngine.INSTANCE, MadeUpRun.context(List.of(runs)), policy)
        .advise(List.of(runs));
  }

  static Map<String, String> settings(Recommendation advice) {
    return advice.changes().stream()
        .collect(Collectors.toMap(Change::setting, Change::recommended));
  }
}
