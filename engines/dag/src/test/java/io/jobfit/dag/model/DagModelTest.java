package io.jobfit.dag.model;

import static io.jobfit.dag.model.MadeUpRun.MB;
import static io.jobfit.dag.model.MadeUpRun.PARTITIONS;
import static io.jobfit.dag.model.MadeUpRun.settings;
import static io.jobfit.dag.model.MadeUpRun.shape;
import static io.jobfit.dag.run.Stage.Partitioning.ADAPTIVE;
import static io.jobfit.dag.run.Stage.Partitioning.DEFAULT_PARALLELISM;
import static io.jobfit.dag.run.Stage.Partitioning.FILE_SPLITS;
import static io.jobfit.dag.run.Stage.Partitioning.SHUFFLE_SETTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.jobfit.dag.run.Stage.Partitioning;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The model's laws, on generated runs whose other outcomes follow from arithmetic. */
class DagModelTest {
  private static DagModel alone(ObservedRun run) {
    return DagModel.fit(run, List.of());
  }

  private static DagForecast on(ObservedRun run, int executors, int slotsEach) {
    return alone(run).predict(settings(executors, slotsEach), 1);
  }

  private static void assertNear(double real, double expected) {
    assertThat(real).isCloseTo(expected, withinPercentage(2));
  }

  private static DagSettings partitioned(int executors, PartitionSettings partitions) {
    return new DagSettings(Allocation.fixed(executors), shape(2, 2048), partitions);
  }

  private static DagSettings heap(int executors, double mb) {
    return new DagSettings(Allocation.fixed(executors), shape(2, mb), PARTITIONS);
  }

  private static DagSettings dynamic(int min, int max) {
    return new DagSettings(
        new Allocation(min, min, max, 1000, 60_000, 1), shape(2, 2048), PARTITIONS);
  }

  @Test
  void equalTasksRunInWholeWavesAndTheDriversTimeStays() {
    ObservedRun run = new MadeUpRun(2, 2).driver(30).stage(24, 100).run().driver(10).end();
    assertNear(on(run, 1, 2).seconds(), 40 + 12 * 100);
    assertNear(on(run, 5, 2).seconds(), 40 + 3 * 100);
    assertNear(on(run, 3, 4).seconds(), 40 + 2 * 100);
    DagForecast many = on(run, 50, 2);
    assertNear(many.seconds(), 140);
    assertNear(many.executorSeconds(), 50 * 140);
    assertNear(many.stages().get(0).startSeconds(), 30);
    assertNear(many.stages().get(0).endSeconds(), 130);
  }

  @Test
  void unequalTasksTakeAboutWhatSchedulingThemOneByOneGives() {
    Random random = new Random(1);
    double[] errors = new double[200];
    for (int i = 0; i < errors.length; i++) {
      double spread = random.nextDouble();
      double[] seconds =
          IntStream.range(0, 5 + random.nextInt(300))
              .mapToDouble(task -> 100 * Math.exp(spread * random.nextGaussian()))
              .toArray();
      IntFunction<ObservedRun> run =
          executors ->
              new MadeUpRun(executors, 2)
                  .stage(seconds.length, task -> seconds[task])
                  .reading(FILE_SPLITS, task -> seconds[task])
                  .run()
                  .end();
      int executors = 1 + random.nextInt(40);
      double predicted = on(run.apply(1 + random.nextInt(40)), executors, 2).seconds();
      errors[i] = Math.abs(predicted * 1000 / run.apply(executors).dag().durationMs() - 1);
    }
    Arrays.sort(errors);
    assertThat(errors[100]).isLessThan(0.04);
    assertThat(errors[180]).isLessThan(0.12);
  }

  @Test
  void everyNewJvmPaysItsColdStart() {
    ObservedRun few = new MadeUpRun(1, 2).coldJvm(5).stage(40, 3).run().end();
    assertThat(on(few, 20, 2).seconds()).isCloseTo(5 + 3, withinPercentage(5));
    // Here every task was cold, and only its time to deserialize shows by how much.
    ObservedRun many = new MadeUpRun(20, 2).coldJvm(20).stage(40, 30).run().end();
    assertThat(on(many, 1, 2).seconds()).isCloseTo(20 + 20 * 30, withinPercentage(20));
  }

  @Test
  void aLateExecutorHelpsOnlyFromWhenItComes() {
    ObservedRun run = new MadeUpRun(2, 2).arrives(1, 200).stage(120, 10).run().end();
    // Four slots do 800 of the 1,200 seconds' work before the other four come.
    assertNear(on(run, 4, 2).seconds(), 200 + 400 / 8.0);
    assertNear(on(run, 4, 2).executorSeconds(), 2 * 250 + 2 * 50);
  }

  @Test
  void jobsThatOverlapShareTheSlots() {
    ObservedRun run =
        new MadeUpRun(2, 2)
            .stage(8, 100)
            .run()
            .stage(8, 100)
            .besideThePrevious()
            .run()
            .stage(1, 50)
            .run()
            .end();
    assertNear(on(run, 1, 2).seconds(), 800 + 50);
    assertNear(on(run, 4, 2).seconds(), 200 + 50);
    assertNear(on(run, 8, 2).seconds(), 100 + 50);
  }

  @Test
  void aSampledStageIsPredictedLikeAWholeOne() {
    ObservedRun run = new MadeUpRun(5, 2).stage(2000, 10).sampled(7).run().end();
    assertNear(on(run, 50, 2).seconds(), 200);
    assertThat(on(run, 50, 2).tasks()).isEqualTo(2000);
  }

  @Test
  void attemptsThatAreKilledTakeUpSlotsToo() {
    ObservedRun run = new MadeUpRun(2, 2).stage(120, 10).succeeding(100).run().end();
    assertNear(on(run, 1, 2).seconds(), 600);
  }

  @Test
  void aRunWithoutStagesTakesTheSameOnAnyExecutors() {
    DagForecast forecast = on(new MadeUpRun(2, 2).driver(70).end(), 6, 2);
    assertNear(forecast.seconds(), 70);
    assertNear(forecast.executorSeconds(), 6 * 70);
  }

  @Test
  void anyRunComesOutAsItRanAndEveryQuestionHasAnAnswer() {
    Random random = new Random(2);
    for (int i = 0; i < 200; i++) {
      int executors = 2 + random.nextInt(12);
      MadeUpRun made = new MadeUpRun(executors, 2).coldJvm(random.nextInt(4)).driver(1);
      made.arrives(0, random.nextInt(30)).leaves(1, 40 + random.nextInt(300));
      for (int stage = 0; stage < 6; stage++) {
        if (random.nextInt(6) == 0) {
          made.cache(8, random.nextInt(20_000), random.nextInt(2));
        }
        MadeUpRun.Tasks tasks =
            made.stage(1 + random.nextInt(80), task -> Math.exp(2 * random.nextGaussian()))
                .reading(Partitioning.values()[random.nextInt(5)], task -> 60 * random.nextInt(3))
                .holding(random.nextInt(500), 300L * random.nextInt(2))
                .succeeding(random.nextInt(100))
                .sampled(1 + random.nextInt(3));
        (stage > 0 && random.nextInt(3) == 0 ? tasks.besideThePrevious() : tasks).run();
        made.driver(random.nextInt(3));
      }
      ObservedRun run = made.end(i % 2 == 0 ? dynamic(0, 30) : settings(executors, 2));
      DagModel model = alone(run);
      assertThat(model.predict(run.settings(), 1).seconds() * 1000)
          .isCloseTo(run.dag().durationMs(), withinPercentage(0.01));
      for (DagSettings other : List.of(settings(1, 1), heap(5000, 400), dynamic(0, 100_000))) {
        DagForecast forecast = model.predict(other, Math.exp(3 * random.nextGaussian()));
        assertThat(List.of(forecast.seconds(), forecast.executorSeconds(), forecast.sigma()))
            .allSatisfy(value -> assertThat(value).isFinite().isPositive());
      }
    }
  }

  @Test
  void moreInputMakesMoreSplitsAndLargerShufflePartitions() {
    ObservedRun run =
        new MadeUpRun(2, 2)
            .stage(20, 10)
            .run()
            .stage(200, 10)
            .reading(SHUFFLE_SETTING, task -> 1)
            .run()
            .end();
    DagForecast forecast = alone(run).predict(run.settings(), 10);
    assertThat(forecast.stages()).extracting(StageForecast::tasks).containsExactly(200, 200);
    assertNear(forecast.seconds(), 10 * (50 + 500));
  }

  @Test
  void partitionsFollowTheirSettingsAndTheSlots() {
    ObservedRun run =
        new MadeUpRun(2, 2)
            .stage(20, 10)
            .run()
            .stage(4, 100)
            .reading(DEFAULT_PARALLELISM, task -> 10)
            .run()
            .stage(10, 10)
            .reading(ADAPTIVE, task -> 64)
            .run()
            .end(
                partitioned(
                    2, new PartitionSettings(200, 64.0 * MB, false, 128 * MB, false, null)));
    DagForecast forecast =
        alone(run)
            .predict(
                partitioned(20, new PartitionSettings(200, 16.0 * MB, false, 64 * MB, false, null)),
                1);
    assertThat(forecast.stages()).extracting(StageForecast::tasks).containsExactly(40, 40, 40);
    // Smaller tasks pay as much each to warm up.
    assertThat(forecast.seconds()).isBetween(5 + 10 + 2.5, 22.0);
  }

  @Test
  void morePartitionsDoNotSplitAHeavyKey() {
    ObservedRun run =
        new MadeUpRun(100, 2)
            .stage(200, task -> task == 0 ? 500 : 5)
            .reading(SHUFFLE_SETTING, task -> task == 0 ? 500 : 5)
            .run()
            .end();
    PartitionSettings more = new PartitionSettings(2000, null, false, 128 * MB, false, null);
    assertNear(alone(run).predict(partitioned(100, more), 1).seconds(), 495.5);
  }

  @Test
  void tasksSpillWhatTheirShareOfMemoryCannotHold() {
    // Each of two slots has 512 MB, and each task needs 812.
    ObservedRun run = new MadeUpRun(2, 2).stage(8, 60).holding(512, 300).run().end();
    DagModel model = alone(run);
    DagForecast larger = model.predict(heap(2, 4096), 1);
    DagForecast smaller = model.predict(heap(2, 1024), 1);
    assertThat(larger.stages().get(0).spillBytes()).isZero();
    assertNear(smaller.stages().get(0).spillBytes(), 8.0 * (812 - 256) * MB);
    assertThat(120.0).isStrictlyBetween(larger.seconds(), smaller.seconds());
  }

  @Test
  void aLargerHeapSavesPartOfTheGarbageCollection() {
    ObservedRun run = new MadeUpRun(2, 2).stage(8, 100).collecting(40).run().end();
    assertThat(alone(run).predict(heap(2, 8192), 1).seconds()).isBetween(120.0, 180.0);
    assertThat(alone(run).predict(heap(2, 1024), 1).seconds()).isBetween(220.0, 280.0);
  }

  @Test
  void whatTheCacheCannotHoldIsComputedAgain() {
    ObservedRun run =
        new MadeUpRun(4, 2).cache(32, 3200, 0).stage(32, 100).run().stage(32, 10).run().end();
    assertNear(alone(run).predict(heap(2, 4096), 1).seconds(), 8 * (100 + 10));
    assertNear(alone(run).predict(heap(2, 1024), 1).seconds(), 8 * (100 + 100 + 10));
  }

  @Test
  void aBaselineWhoseCacheOverflowedIsFasterOnceItFits() {
    ObservedRun run =
        new MadeUpRun(2, 2)
            .cache(32, 2560, 16)
            .stage(32, 100)
            .run()
            .stage(32, task -> task % 2 == 0 ? 110 : 10)
            .run()
            .end();
    assertThat(alone(run).predict(heap(2, 4096), 1).seconds())
        .isCloseTo(8 * (100 + 10), withinPercentage(3));
  }

  @Test
  void onOneHostNoTaskWaitsForFetches() {
    ObservedRun run =
        new MadeUpRun(4, 2)
            .stage(200, 30)
            .reading(SHUFFLE_SETTING, task -> 50)
            .waitingForFetches(20)
            .run()
            .end();
    assertNear(on(run, 1, 2).seconds(), 100 * 10);
  }

  @Test
  void dynamicAllocationGrowsToItsBoundAndReleasesIdleExecutors() {
    ObservedRun run = new MadeUpRun(2, 2).stage(20, 1000).run().driver(2000).end();
    DagForecast forecast = alone(run).predict(dynamic(1, 5), 1);
    assertThat(forecast.peakExecutors()).isEqualTo(5);
    assertNear(forecast.seconds(), 2000 + 2000);
    assertNear(forecast.executorSeconds(), 4000 + 4 * (2000 + 60));
    assertThat(alone(run).predict(dynamic(1, 500), 1).peakExecutors()).isEqualTo(10);
  }

  @Test
  void aClusterThatGaveNoMoreExecutorsIsNotExpectedTo() {
    DagModel model = alone(new MadeUpRun(2, 2).stage(400, 10).run().end(dynamic(2, 100)));
    assertThat(model.clusterWasFull()).isTrue();
    assertNear(model.predict(dynamic(2, 200), 1).seconds(), 1000);
  }

  /** Tasks slow each other down by a law that the model does not have. */
  private static ObservedRun contended(int executors, double slowness) {
    double seconds = slowness * 10 * Math.pow(executors, 0.3);
    return new MadeUpRun(executors, 2).stage(480, seconds).run().end();
  }

  @Test
  void otherRunsTeachWhatNoLawExplainsAndNarrowTheInterval() {
    List<ObservedRun> others =
        IntStream.of(2, 4, 8, 16, 24).mapToObj(executors -> contended(executors, 1)).toList();
    DagForecast taught = DagModel.fit(contended(1, 1), others).predict(settings(12, 2), 1);
    assertThat(taught.seconds()).isCloseTo(200 * Math.pow(12, 0.3), withinPercentage(4));
    assertThat(taught.sigma()).isLessThan(on(contended(1, 1), 12, 2).sigma() / 2);
  }

  @Test
  void oneFreakRunMovesLittleEvenIfItIsTheBaseline() {
    List<ObservedRun> usual = List.of(contended(1, 1), contended(1, 1.01), contended(1, 0.99));
    assertNear(DagModel.fit(contended(1, 3), usual).predict(settings(1, 2), 1).seconds(), 2400);
  }

  @Test
  void theIntervalWidensWithTheDistanceFromWhatWasSeen() {
    ObservedRun run = contended(4, 1);
    assertThat(IntStream.of(4, 5, 10, 100).mapToObj(count -> on(run, count, 2).sigma()))
        .isSorted()
        .doesNotHaveDuplicates();
  }

  @Test
  void aTableThatDidNotGrowWithTheInputIsNotExpectedTo() {
    IntFunction<ObservedRun> run =
        facts -> new MadeUpRun(2, 2).stage(facts, 10).run().stage(20, 50).run().end();
    DagModel model = DagModel.fit(run.apply(2000), List.of(run.apply(200), run.apply(500)));
    assertThat(model.predict(settings(2, 2), 10).stages().get(1).tasks()).isBetween(20, 21);
  }
}
