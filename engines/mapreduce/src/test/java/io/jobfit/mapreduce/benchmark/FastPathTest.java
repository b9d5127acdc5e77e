package io.jobfit.mapreduce.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FastPathTest {
  @ParameterizedTest
  @ValueSource(ints = {40, 100, 300, 400, 2000, 5000})
  void theFastPathIsWithinThreePercentOfTaskByTask(int maps) {
    double[] gaps = new LargeJob(maps).gaps();
    assertThat(gaps[gaps.length - 1]).isLessThan(0.03);
  }
}
