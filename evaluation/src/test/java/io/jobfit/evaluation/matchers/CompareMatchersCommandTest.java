package io.jobfit.evaluation.matchers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jobfit.training.Preset;
import org.junit.jupiter.api.Test;

class CompareMatchersCommandTest {
  @Test
  void aCapKeepsTheProductOfTreesAndRate() {
    Preset capped = CompareMatchersCommand.capped(Preset.named("gbrt-3"), 500, 1);

    assertThat(capped.trees()).isEqualTo(500);
    assertThat(capped.rate()).isCloseTo(0.02, within(1e-12));
  }
}
