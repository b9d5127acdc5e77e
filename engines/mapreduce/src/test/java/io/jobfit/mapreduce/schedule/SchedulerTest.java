package io.jobfit.mapreduce.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jobfit.mapreduce.settings.TaskType;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;

class SchedulerTest {
  private static final Offset<Double> EXACT = within(1e-6);

  @Test
  void mapsRunInWavesWithADelayBetween() {
    Delays delays = new Delays(2, 1.5, 0, 0.5, 0, 0);
    Schedule schedule =
        Scheduler.TASK_BY_TASK.run(
            new JobLoad(tasks(20, 10, 8), TaskLoad.NONE, 4, true, 1, 0, delays));
    assertThat(schedule.finish()).isCloseTo(2 + 3 * 10 + 2 * 1.5 + 0.5, EXACT);
    assertThat(schedule.mapSeconds()).isCloseTo(200, EXACT);
  }

  @Test
  void eachNodeGrantsOneReducerToAHeartbeat() {
    Delays delays = new Delays(0, 0, 2, 0, 0, 1);
    Schedule schedule =
        Scheduler.TASK_BY_TASK.run(
            new JobLoad(tasks(1, 10, 16), tasks(10, 5, 16), 4, true, 1, 0, delays));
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
    // Eight times as many at once gain under a twentieth.
    double eight = busy(8).finish();
    assertThat(busy(64).finish()).isBetween(0.95 * eight, eight);
    assertThat(busy(1).finish()).isCloseTo(640, EXACT);
  }

  @Test
  void theSlowestTaskEndsTheStage() {
    TaskTimeSpread oneSlow = new TaskTimes(7, 1, 1, 1).over(4);
    TaskLoad maps = new TaskLoad(4, 10, oneSlow, Contention.NONE, 4);
    assertThat(
            Scheduler.TASK_BY_TASK
                .run(new JobLoad(maps, TaskLoad.NONE, 4, true, 1, 0, Delays.NONE))
                .finish())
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
    assertThat(Scheduler.TASK_BY_TASK.run(job).finish())
        .isBetween(least - 1e-6, maps * 9.0 + reduces * 13.0 + 1);
  }

  @Property(seed = "1", tries = 3000)
  void theFastPathEndsEveryJobBetweenTheSameBounds(@ForAll long seed, @ForAll boolean shared) {
    Random random = new Random(seed);
    int maps = 1 + (int) Math.pow(50_000, random.nextDouble());
    int reduces = (int) Math.pow(2000, random.nextDouble()) - 1;
    int slots = 1 + random.nextInt(300);
    JobLoad job =
        new JobLoad(
            tasks(maps, 7, slots),
            tasks(reduces, 11, 1 + random.nextInt(300)),
            1 + random.nextInt(50),
            shared,
            random.nextDouble(),
            0.5,
            new Delays(0, 1, 1, 0, 1, 1));
    double least = Math.ceil(maps / (double) slots) * 7 + (reduces > 0 ? 5.5 : 0);
    assertThat(Scheduler.FAST.run(job).finish())
        .isBetween(0.97 * least, maps * 9.0 + reduces * 13.0 + 1);
  }

  @Test
  void theFastPathEndsWithTheLongestOfMapsThatEachStandForSeveral() {
    // The first pair has the longest task, and the second is the longer pair.
    TaskTimeSpread pairs = new TaskTimes(10.3, 9.8, 10.1, 10.1, 9.85, 9.85).over(3);
    TaskLoad maps = new TaskLoad(3, 20, pairs, Contention.NONE, 3);
    JobLoad job = new JobLoad(maps, TaskLoad.NONE, 3, true, 1, 0, Delays.NONE);
    assertThat(Scheduler.FAST.run(job).finish()).isCloseTo(20.2, EXACT);
  }

  @Test
  void theFastPathIsExactForEqualMapsInWaves() {
    Schedule schedule =
        Scheduler.FAST.run(
            new JobLoad(
                tasks(8000, 10, 8),
                TaskLoad.NONE,
                4,
                true,
                1,
                0,
                new Delays(2, 1.5, 0, 0.5, 0, 0)));
    assertThat(schedule.finish()).isCloseTo(2 + 1000 * 10 + 999 * 1.5 + 0.5, EXACT);
    assertThat(schedule.mapSeconds()).isCloseTo(80_000, EXACT);
  }

  @Test
  void tasksDoNotSlowEachOtherBelowTheKnee() {
    Contention tenth = new Contention(0.1, 0.9);
    assertThat(tenth.slowdown(9)).isEqualTo(1);
    assertThat(tenth.slowdown(10)).isBetween(1.01, 1.1);
    assertThat(tenth.slowdown(100)).isBetween(9.9, 10.0);
  }

  private static Schedule early(boolean shared) {
    return Scheduler.TASK_BY_TASK.run(
        new JobLoad(tasks(80, 10, 8), tasks(4, 10, 8), 4, shared, 0.05, 0.4, Delays.NONE));
  }

  private static Schedule busy(int slots) {
    TaskLoad maps = new TaskLoad(64, 10, TaskTimeSpread.EVEN, new Contention(0.5, 0), slots);
    return Scheduler.TASK_BY_TASK.run(new JobLoad(maps, TaskLoad.NONE, 1, true, 1, 0, Delays.NONE));
  }

  private static TaskLoad tasks(int count, double seconds, int slots) {
    return new TaskLoad(count, seconds, TaskTimeSpread.EVEN, Contention.NONE, slots);
  }

  @Test
  void aJobThatWaitsForAnotherLaunchesAtItsFinish() {
    ClusterWorkload.TaskTimeline timeline = two(List.of(0), ClusterWorkload.Order.FIFO);
    assertThat(timeline.jobs()).extracting(Schedule::launch).containsExactly(0.0, 20.0);
    assertThat(timeline.tasks()).hasSize(32).allMatch(task -> task.finish() - task.start() == 10);
  }

  @Test
  void competingJobsTakeTurnsOrShareThePool() {
    assertThat(two(List.of(), ClusterWorkload.Order.FIFO).jobs())
        .extracting(Schedule::finish)
        .containsExactly(20.0, 40.0);
    assertThat(two(List.of(), ClusterWorkload.Order.FAIR).jobs())
        .extracting(Schedule::finish)
        .containsExactly(40.0, 40.0);
  }

  @Property(seed = "1", tries = 2000)
  void everyWorkloadEndsWithEachTaskRunOnceAndThePoolNeverOverfull(
      @ForAll long seed, @ForAll ClusterWorkload.Order order) {
    Random random = new Random(seed);
    List<ClusterWorkload.JobEntry> jobs = new ArrayList<>();
    for (int i = random.nextInt(6); i >= 0; i--) {
      TaskLoad maps = tasks(1 + random.nextInt(30), 1 + random.nextInt(20), 1 + random.nextInt(12));
      TaskLoad reduces = tasks(random.nextInt(12), 1 + random.nextInt(20), 1 + random.nextInt(12));
      JobLoad job =
          new JobLoad(
              maps, reduces, 2, true, random.nextDouble(), 0.3, new Delays(1, 1, 1, 0, 0, 1));
      List<Integer> after =
          jobs.isEmpty() || random.nextBoolean() ? List.of() : List.of(jobs.size() - 1);
      jobs.add(new ClusterWorkload.JobEntry(job, random.nextInt(30), after, 0.1));
    }
    List<ClusterWorkload.ScheduledTask> tasks = new ClusterWorkload(jobs, order).simulate().tasks();
    assertThat(tasks)
        .doesNotHaveDuplicates()
        .hasSize(
            jobs.stream()
                .mapToInt(job -> job.load().maps().count() + job.load().reduces().count())
                .sum());
    for (ClusterWorkload.ScheduledTask task : tasks) {
      double held = 0;
      for (ClusterWorkload.ScheduledTask other : tasks) {
        JobLoad job = jobs.get(other.job()).load();
        boolean running = other.start() <= task.start() && task.start() < other.finish();
        held +=
            running ? 1.0 / (other.side() == TaskType.MAP ? job.maps() : job.reduces()).slots() : 0;
      }
      assertThat(held).isLessThan(1.0001);
    }
  }

  private static ClusterWorkload.TaskTimeline two(
      List<Integer> after, ClusterWorkload.Order order) {
    JobLoad job = new JobLoad(tasks(16, 10, 8), TaskLoad.NONE, 4, true, 1, 0, Delays.NONE);
    return new ClusterWorkload(
            List.of(
                new ClusterWorkload.JobEntry(job, 0, List.of(), 0),
                new ClusterWorkload.JobEntry(job, 0, after, 0)),
            order)
        .simulate();
  }
}
