package io.jobfit.dag.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.jobfit.core.run.Failure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TaskSamplerTest {
  private static Task timed(int index, long ms, boolean succeeded) {
    return new Task(
        index,
        0,
        index,
        1,
        succeeded,
        false,
        Failure.NONE,
        new TaskTotals(1, ms, ms, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0));
  }

  private static double weightedMs(List<Task> tasks) {
    return tasks.stream()
        .mapToDouble(task -> (double) task.weight() * task.metrics().durationMs())
        .sum();
  }

  @Test
  void aSampleThinnedAgainAndAgainKeepsItsCountsItsTimeAndItsLongest() {
    Random random = new Random(1);
    List<Task> all =
        IntStream.range(0, 20_000)
            .mapToObj(
                i -> timed(i, Math.round(1000 * Math.exp(random.nextGaussian())), i % 100 != 0))
            .toList();
    List<Task> sample = new ArrayList<>();
    for (int from = 0; from < all.size(); from += 1000) {
      sample.addAll(all.subList(from, from + 1000));
      sample = new ArrayList<>(TaskSampler.thin(sample, 400));
    }
    sample = TaskSampler.thin(sample, 100);
    assertThat(sample.size()).isLessThanOrEqualTo(100);
    assertThat(sample)
        .contains(
            Collections.max(all, Comparator.comparingLong(task -> task.metrics().durationMs())));
    assertThat(
            sample.stream()
                .collect(
                    Collectors.groupingBy(Task::succeeded, Collectors.summingInt(Task::weight))))
        .isEqualTo(Map.of(true, 19_800, false, 200));
    assertThat(weightedMs(sample)).isCloseTo(weightedMs(all), withinPercentage(2));
  }

  @Test
  void smallStagesLeaveTheirShareToLargeOnes() {
    assertThat(TaskSampler.share(IntStream.of(10, 5000, 30, 900), 1000)).isEqualTo(480);
  }
}
