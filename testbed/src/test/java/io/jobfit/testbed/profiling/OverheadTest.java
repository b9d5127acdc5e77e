package io.jobfit.testbed.profiling;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class OverheadTest {
  /** The differences have mean 10 and deviation 2, and t is 4.303 for two degrees of freedom. */
  @Test
  void intervalIsThatOfThePairedDifferences() {
    assertThat(Overhead.of(new long[] {50, 100, 150}, new long[] {58, 110, 162}).describe())
        .isEqualTo("100 ms +10 ms: +10.0% (95% interval +5.0% to +15.0%)");
  }
}
