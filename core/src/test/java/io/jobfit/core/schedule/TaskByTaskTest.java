package io.jobfit.core.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;

class TaskByTaskTest {
  private static final Offset<Double> EXACT = within(1e-6);

  @Test
  void mapsRunInWavesWithADelayBetween() {
    Delays delays = new Delays(2, 1.5, 0, 0.5, 0, 0);
    Schedule schedule =
        TaskByTask.run(new JobLoad(tasks(20, 10, 8), TaskLoad.NONE, 4, true, 1, 0, delays));
    assertThat(schedule.finish()).isCloseTo(2 + 3 * 10 + 2 * 1.5 + 0.5, EXACT);
    assertThat(schedule.mapSeconds()).isCloseTo(200, EXACT);
  }

  @Test
  void eachNodeGrantsOneReducerToAHeartbeat() {
    Delays delays = new Delays(0, 0, 2, 0, 0, 1);
    Schedule schedule =
        TaskByTask.run(new JobLoad(tasks(1, 10, 16), tasks(10, 5, 16), 4, true, 1, 0, delays));
    // They start in fours at 12, 13 and 14 s.
    assertThat(schedule.finish()).isCloseTo(19, EXACT);
  }

  @Test
  void earlyReducersTakeRoomFromMapsOnYarnButNotInSlots() {
    assertThat(early(true).mapsEnd()).isGreaterThan(100);
    assertThat(early(false).mapsEnd()).isCloseTo(100, EXACT);
  }

  @Test
  void anEarlyReducerHoldsItsRoomUntilTheLastMapAndThenDoesTheRest() {
    // Four start after the first wave, at 10 s, and have 6 s of their 10 left at 100 s.
    assertThat(early(false).finish()).isCloseTo(106, EXACT);
    assertThat(early(false).reduceSeconds()).isCloseTo(4 * 96, EXACT);
  }

  @Test
  void aSaturatedNodeGetsNoMoreDoneWithMoreTasksAtOnce() {
    double eight = busy(8).finish();
    assertThat(eight).isGreaterThanOrEqualTo(64 * 10 * 0.5);
    assertThat(busy(64).finish()).isBetween(64 * 10 * 0.5, eight);
  }

  @Test
  void theSlowestTaskEndsTheStage() {
    Spread oneSlow = Spread.stretched(new double[] {0, 0.7, 0.8, 0.9, 1}, 4);
    TaskLoad maps = new TaskLoad(4, 10, oneSlow, 0, 4);
    assertThat(
            TaskByTask.run(new JobLoad(maps, TaskLoad.NONE, 4, true, 1, 0, Delays.NONE)).finish())
        .isCloseTo(28, EXACT);
  }

  @Property(seed = "1")
  void everyJobEndsBetweenItsBoundsWhateverTheRoom(
      @ForAll @IntRange(min = 1, max = 200) int maps,
      @ForAll @IntRange(min = 0, max = 50) int reduces,
      @ForAll @IntRange(min = 1, max = 30) int mapSlots,
      @ForAll @IntRange(min = 1, max = 30) int reduceSlots,
      @ForAll @DoubleRange(min = 0, max = 1) double slowstart,
      @ForAll boolean shared) {
    Delays delays = new Delays(0, 1, 1, 0, 1, 1);
    JobLoad job =
        new JobLoad(
            tasks(maps, 7, mapSlots),
            tasks(reduces, 11, reduceSlots),
            3,
            shared,
            slowstart,
            0.5,
            delays);
    double least = Math.ceil(maps / (double) mapSlots) * 7 + (reduces > 0 ? 5.5 : 0);
    assertThat(TaskByTask.run(job).finish())
        .isBetween(least - 1e-6, maps * 9.0 + reduces * 13.0 + 1);
  }

  private static Schedule early(boolean shared) {
    return TaskByTask.run(
        new JobLoad(tasks(80, 10, 8), tasks(4, 10, 8), 4, shared, 0.05, 0.4, Delays.NONE));
  }

  private static Schedule busy(int slots) {
    TaskLoad maps = new TaskLoad(64, 10, Spread.EVEN, 0.5, slots);
    return TaskByTask.run(new JobLoad(maps, TaskLoad.NONE, 1, true, 1, 0, Delays.NONE));
  }

  private static TaskLoad tasks(int count, double seconds, int slots) {
    return new TaskLoad(count, seconds, Spread.EVEN, 0, slots);
  }
}
