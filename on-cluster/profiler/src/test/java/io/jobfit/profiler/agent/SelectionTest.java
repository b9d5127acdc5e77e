package io.jobfit.profiler.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SelectionTest {
  @Test
  void fractionTakesEvenlySpacedTasksAndAlwaysTheFirst() {
    assertThat(IntStream.range(0, 13).filter(task -> includes(task, 0, 0.25)))
        .containsExactly(0, 4, 8, 12);
    assertThat(IntStream.range(0, 1000).filter(task -> includes(task, 0, 0.3))).hasSize(300);
    assertThat(IntStream.range(0, 9).filter(task -> includes(task, 0, 0.001))).containsExactly(0);
    assertThat(IntStream.range(0, 9).filter(task -> includes(task, 0, 1))).hasSize(9);
  }

  @Test
  void retryRunsWithoutTheProfiler() {
    assertThat(includes(0, 1, 1)).isFalse();
    assertThat(includes(0, 1000, 1)).as("the first under a second master").isTrue();
  }

  private static boolean includes(int task, int attempt, double fraction) {
    return Selection.includes(
        String.format("YarnChild 10.0.0.1 4321 attempt_17_0001_m_%06d_%d 2", task, attempt),
        fraction);
  }
}
