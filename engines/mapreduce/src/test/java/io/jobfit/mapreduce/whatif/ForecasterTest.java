package io.jobfit.mapreduce.whatif;

import static io.jobfit.mapreduce.testing.MadeUpRun.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.jobfit.core.BadInputException;
import io.jobfit.core.findings.PhaseTime;
import io.jobfit.core.run.RunStatus;
import io.jobfit.mapreduce.cluster.NodeSpeedRatio;
import io.jobfit.mapreduce.observed.StatisticOverrides;
import io.jobfit.mapreduce.profile.Statistic;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.Lineage.Trait;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.schedule.Contention;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.mapreduce.testing.MadeUpRun;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** On generated runs, whose right answers follow from arithmetic. */
class ForecasterTest {
  private final MadeUpRun made = new MadeUpRun();

  @Test
  void withNothingChangedARunIsPredictedAsItRan() {
    Forecast forecast = forecaster(made.build()).forecast(Question.AS_IT_RAN);
    assertThat(forecast.seconds()).isCloseTo(2 + 20 + 1.5 + 20 + 2 + 30 + 0.1, within(0.01));
    assertThat(forecast.secondsLow()).isLessThan(forecast.seconds());
    assertThat(forecast.secondsHigh()).isGreaterThan(forecast.seconds());
  }

  @Test
  void twiceTheNodesHalveTheWaves() {
    made.maps = 160;
    made.reduces = 0;
    assertThat(forecaster(made.build()).forecast(new Question(Changes.NONE, 1, null, 8)).seconds())
        .isCloseTo(2 + 10 * 20 + 9 * 1.5, withinPercentage(2));
  }

  @Test
  void moreInputMeansMoreMapsOfTheSameSize() {
    Forecast forecast =
        forecaster(made.build()).forecast(new Question(Changes.NONE, 3, null, null));
    assertThat(forecast.detail().maps().count()).isEqualTo(48);
    assertThat(forecast.detail().reduce().shuffleBytes())
        .isCloseTo(48 * 32 * MB * 1.04 / 4, withinPercentage(1));
  }

  @Test
  void smallFilesAreNotMergedByALargerSplitSize() {
    made.mapInputBytes = 5 * MB + 12345;
    made.set("mapreduce.input.fileinputformat.numinputfiles", 16);
    assertThat(ask(made.build(), Setting.SPLIT_MIN_BYTES, 512 * MB).detail().maps().count())
        .isEqualTo(16);
  }

  @Test
  void moreSmallFilesMeanMoreMapsAndLargerOnesDoNot() {
    made.mapInputBytes = 5 * MB + 12345;
    made.set("mapreduce.input.fileinputformat.numinputfiles", 16);
    Forecaster job = forecaster(made.build());
    Changes moreFiles = Changes.NONE.with(Setting.INPUT_FILES, 48);
    assertThat(job.forecast(new Question(moreFiles, 3, null, null)).detail().maps().count())
        .isEqualTo(48);
    assertThat(job.forecast(new Question(Changes.NONE, 3, null, null)).detail().maps().count())
        .isEqualTo(16);
    assertThat(job.settings().setAlike(job.settings().with(Setting.INPUT_FILES, 48))).isTrue();
    assertThat(job.settings().setAlike(job.settings().with(Setting.REDUCES, 48))).isFalse();
  }

  @Test
  void mapsThatHadANodeOfEightCoresToThemselvesFitFourAtOnceForFree() {
    made.tasksPerNode = 1;
    made.maps = 160;
    made.reduces = 0;
    Contention maps = forecaster(made.build()).baseline().contention(TaskType.MAP);
    assertThat(maps.slowdown(4)).isEqualTo(1);
    assertThat(maps.slowdown(16)).isGreaterThan(1.8);
  }

  @Test
  void oneLargeFileIsCutAtTheNewSize() {
    made.set("mapreduce.input.fileinputformat.numinputfiles", 1);
    assertThat(ask(made.build(), Setting.SPLIT_MIN_BYTES, 512 * MB).detail().maps().count())
        .isEqualTo(4);
    assertThat(ask(made.build(), Setting.SPLIT_MAX_BYTES, 32 * MB).detail().maps().count())
        .isEqualTo(64);
  }

  @Test
  void hiveFillsASplitWithWholeBlocksOrWithSmallFiles() {
    made.maps = 80;
    made.mapInputBytes = 256 * MB;
    Run blocks = made.hiveStage(1, List.of()).build();
    made.mapInputBytes = 245 * MB;
    Run smallFiles = made.build();

    assertThat(LongStream.of(64, 200, 256, 300, 512).boxed())
        .map(mb -> ask(blocks, Setting.SPLIT_MAX_BYTES, mb * MB).detail().maps().count())
        .containsExactly(320, 80, 80, 54, 40);
    assertThat(ask(smallFiles, Setting.SPLIT_MAX_BYTES, 200 * MB).detail().maps().count())
        .isEqualTo(98);
  }

  @Test
  void severalInputsFollowTheSplitSizeOnlyIfAllTheirFormatsDo() {
    String hadoop = "org.apache.hadoop.mapreduce.lib.input.";
    String formats = "mapreduce.input.multipleinputs.dir.formats";
    made.set("mapreduce.job.inputformat.class", hadoop + "DelegatingInputFormat");
    Run plain =
        made.set(formats, hadoop + "SequenceFileInputFormat," + hadoop + "TextInputFormat").build();
    Run custom = made.set(formats, "com.example.OwnFormat," + hadoop + "TextInputFormat").build();

    assertThat(ask(plain, Setting.SPLIT_MAX_BYTES, 32 * MB).detail().maps().count())
        .isBetween(61, 64);
    assertThat(ask(custom, Setting.SPLIT_MAX_BYTES, 32 * MB).detail().maps().count()).isEqualTo(16);
  }

  @Test
  void theOldApiIgnoresTheLargestSplitSize() {
    made.set("mapred.mapper.new-api", false)
        .set("mapreduce.input.fileinputformat.numinputfiles", 1);
    assertThat(ask(made.build(), Setting.SPLIT_MAX_BYTES, 32 * MB).detail().maps().count())
        .isEqualTo(16);
  }

  @Test
  void onlyTheOldApiCutsItsInputByAWishedForMapCount() {
    made.set("mapreduce.input.fileinputformat.numinputfiles", 1).set("mapreduce.job.maps", 16);
    Run newApi = made.build();
    Run oldApi = made.set("mapred.mapper.new-api", false).build();

    assertThat(LongStream.of(2, 16, 40).boxed())
        .map(wish -> ask(oldApi, Setting.WISHED_MAPS, wish).detail().maps().count())
        .containsExactly(16, 16, 40);
    assertThat(ask(newApi, Setting.WISHED_MAPS, 40).detail().maps().count()).isEqualTo(16);
    assertThat(forecaster(oldApi).settings().get(Setting.WISHED_MAPS)).isZero();
  }

  @Test
  void aJobThatWishedForItsMapsKeepsThemOnMoreInputUntilTheyReadWholeBlocks() {
    made.mapInputBytes = 20 * MB;
    made.set("mapred.mapper.new-api", false)
        .set("mapreduce.input.fileinputformat.numinputfiles", 1);
    Forecaster job = forecaster(made.build());

    assertThat(LongStream.of(1, 4, 20).boxed())
        .map(scale -> job.forecast(new Question(Changes.NONE, scale, null, null)))
        .map(forecast -> forecast.detail().maps().count())
        .containsExactly(16, 16, 50);
  }

  @Test
  void equalSmallFilesBesideALargeOneAreNoSignOfAWish() {
    made.set("mapred.mapper.new-api", false)
        .set("mapreduce.input.fileinputformat.numinputfiles", 15);
    List<Attempt> tasks = new ArrayList<>(made.build().attempts().subList(0, 2));
    made.mapInputBytes = 20 * MB;
    Run small = made.build();
    tasks.addAll(small.attempts().subList(2, small.attempts().size()));
    Run mixed = small.resized(small.maps(), small.reduces(), tasks, small.conf());

    assertThat(forecaster(small).settings().get(Setting.WISHED_MAPS)).isEqualTo(16);
    assertThat(forecaster(mixed).settings().get(Setting.WISHED_MAPS)).isZero();
  }

  @Test
  void moreReducersDoNotSplitAHotKey() {
    made.reduceSeconds = 100;
    made.hotReducer = 10;
    // The hot reducer has 900 s more to do than the others, and keeps that.
    assertThat(ask(made.build(), Setting.REDUCES, 8).seconds()).isGreaterThan(45 + 900 * 0.9);
  }

  @Test
  void aJobHeldToPartOfTheClusterKeepsThatShare() {
    made.set("yarn.nodemanager.resource.memory-mb", 8 * 4096 + 2048);
    assertThat(forecaster(made.build()).baseline().clusterShare()).isEqualTo(0.25);
  }

  @Test
  void theIntervalWidensAwayFromWhatWasSeen() {
    Forecaster job = forecaster(made.build());
    assertThat(job.forecast(new Question(Changes.NONE, 20, null, null)).sigma())
        .isGreaterThan(2 * job.forecast(Question.AS_IT_RAN).sigma());
  }

  @Test
  void otherRunsAreEvidenceUnlessTheJobHasChanged() {
    Run baseline = made.build();
    made.number = 2;
    made.reduceSeconds = 50;
    Run slower = made.build();
    made.number = 3;
    made.mapOutputBytes *= 4;
    Forecaster job = forecaster(baseline, slower, made.build());
    assertThat(job.evidence())
        .extracting(observed -> observed.run().jobId())
        .containsExactly(baseline.jobId(), slower.jobId());
    assertThat(job.forecast(Question.AS_IT_RAN).seconds())
        .isStrictlyBetween(baseline.seconds() + 5, slower.seconds() - 5);
  }

  @Test
  void hiveKeepsTheOneReducerOfAnOrderBy() {
    made.reduces = 1;
    Run join = made.hiveStage(1, List.of("Stage-2"), Trait.ORDERED).build();
    Run sort = made.hiveStage(2, List.of(), Trait.ORDERED, Trait.READS_STAGE).build();
    assertThat(ask(join, Setting.REDUCES, 10).detail().reduces().count()).isEqualTo(10);
    assertThat(ask(sort, Setting.REDUCES, 10).detail().reduces().count()).isEqualTo(1);
  }

  @Test
  void hiveKeepsTheOneReducerOfACrossJoin() {
    made.reduces = 1;
    made.reduceGroups = 2;
    Run cross = made.hiveStage(1, List.of()).build();
    assertThat(ask(cross, Setting.REDUCES, 10).detail().reduces().count()).isEqualTo(1);
  }

  @Test
  void hivesEstimateFollowsItsBytesPerReducerUnlessACountIsForced() {
    made.hiveStage(1, List.of()).reduces = 9; // 2 GB over 256,000,000 bytes.
    assertThat(ask(made.build(), Setting.HIVE_BYTES_PER_REDUCER, 1e9).detail().reduces().count())
        .isEqualTo(3);
    made.reduces = 30;
    assertThat(ask(made.build(), Setting.HIVE_BYTES_PER_REDUCER, 1e9).detail().reduces().count())
        .isEqualTo(30);
    assertThat(ask(made.build(), Setting.REDUCES, -1).detail().reduces().count()).isEqualTo(9);
  }

  @Test
  void aFailedRunIsNoBaseline() {
    made.status = RunStatus.FAILED;
    assertThatThrownBy(() -> forecaster(made.build()))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("FAILED");
  }

  @Test
  void theFitRecoversWhatIsObservedAndRespectsItsBounds() {
    double[] ones = {1, 1};
    BoundedRidge free =
        new BoundedRidge(ones, new double[] {100, 100}, new double[2], new double[] {99, 99});
    free.observe(new double[] {1, 1}, 10, 0.01);
    free.observe(new double[] {1, 2}, 17, 0.01);
    assertThat(free.solve()).containsExactly(new double[] {3, 7}, within(0.01));

    // Unbounded, the first would be -5. At 0 the second is the least-squares (10 + 2 * 25) / 5.
    BoundedRidge bound =
        new BoundedRidge(ones, new double[] {100, 100}, new double[2], new double[] {99, 99});
    bound.observe(new double[] {1, 1}, 10, 0.01);
    bound.observe(new double[] {1, 2}, 25, 0.01);
    assertThat(bound.solve()).containsExactly(new double[] {0, 12}, within(0.01));
  }

  private static Forecast ask(Run run, Setting setting, double value) {
    return forecaster(run).forecast(Question.AS_IT_RAN.with(Changes.NONE.with(setting, value)));
  }

  private static Forecaster forecaster(Run... runs) {
    return new Forecaster(runs[0], List.of(runs), MadeUpRun.context(List.of(runs)));
  }

  @Test
  void anOverriddenSelectivityScalesTheShuffleAndKeepsTheRecordsWidth() {
    Forecaster job = forecaster(made.build());
    Prediction before = job.forecast(Question.AS_IT_RAN).detail();
    StatisticOverrides twoPairs = new StatisticOverrides(Map.of(Statistic.MAP_PAIRS_SEL, 2.0));
    Prediction after =
        job.forecast(new Question(Changes.NONE, 1, null, null, twoPairs, NodeSpeedRatio.same()))
            .detail();
    // The run emits a record for every two that it reads.
    assertThat(after.shuffleBytes()).isCloseTo(4 * before.shuffleBytes(), withinPercentage(0.1));
    assertThat(after.seconds()).isGreaterThan(before.seconds() + 60);
    assertThatThrownBy(() -> new StatisticOverrides(Map.of(Statistic.SETUP_MEM, 1.0)))
        .hasMessageContaining("SETUP_MEM");
  }

  @Test
  void thePartsOfARunAddUpToItsTime() {
    Run run = made.build();
    Map<String, Double> sums =
        TimeBreakdown.of(forecaster(run).baseline()).stream()
            .collect(
                Collectors.groupingBy(
                    PhaseTime::whole, Collectors.summingDouble(PhaseTime::seconds)));
    assertThat(sums.get("job")).isCloseTo(run.seconds(), within(0.05));
    assertThat(sums.get("map")).isCloseTo(made.mapSeconds, within(0.05));
    assertThat(sums.get("reducer")).isCloseTo(made.reduceSeconds, within(0.05));
  }

  @Test
  void skewedClocksAndUnnamedHostsInventNoRoomToGain() {
    Run run = made.hadoop1().build();
    Run skewed =
        run.withAttempts(
            run.attempts().stream()
                .map(
                    task ->
                        MadeUpRun.changed(
                            task,
                            task.host(),
                            task.host().endsWith("1")
                                ? 90_000
                                : task.host().endsWith("2") ? -90_000 : 0,
                            task.counters()))
                .toList());
    assertThat(forecaster(skewed).baseline().clusterShare()).isEqualTo(1);

    Run yarn = new MadeUpRun().build();
    Run nameless =
        yarn.withAttempts(
            yarn.attempts().stream()
                .map(task -> MadeUpRun.changed(task, "", 0, task.counters()))
                .toList());
    assertThat(forecaster(nameless).baseline().cluster().nodes()).isEqualTo(4);
  }

  @Test
  void smallerContainersAddNoTasksWhereVcoresAreTheLimit() {
    made.set("mapreduce.map.cpu.vcores", 4);
    assertThat(ask(made.build(), Setting.MAP_MEMORY_MB, 1024).detail().maps().atOnce())
        .isEqualTo(8);
  }
}
