package io.jobfit.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DriftTest {
  private static long expiredOfAThousandAfter(int days) {
    return IntStream.range(0, 1000)
        .filter(job -> Drift.hasExpired("job-" + job, 0, Duration.ofDays(days).toMillis()))
        .count();
  }

  @Test
  void theResultsOfOneNightExpireOverFourNightsWithinAWeek() {
    assertThat(expiredOfAThousandAfter(3)).isZero();
    assertThat(expiredOfAThousandAfter(4)).isBetween(200L, 300L);
    assertThat(expiredOfAThousandAfter(6)).isBetween(700L, 800L);
    assertThat(expiredOfAThousandAfter(7)).isEqualTo(1000);
  }
}
