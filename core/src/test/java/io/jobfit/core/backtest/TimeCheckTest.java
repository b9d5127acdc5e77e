package io.jobfit.core.backtest;

import static io.jobfit.core.backtest.MadeUpTrials.FAR;
import static io.jobfit.core.backtest.MadeUpTrials.trial;
import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.core.whatif.IntervalScale;
import io.jobfit.core.whatif.Uncertainty;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimeCheckTest {
  private static Optional<String> failure(List<Trial> latest) {
    return TimeCheck.failure(latest, List.of(), Trial::settingsChanged, IntervalScale.BUILT_IN);
  }

  @Test
  void oneChangeThatTheModelClearlyGotWrongIsEnough() {
    assertThat(failure(List.of(trial(1, 100, 147, 132, FAR))))
        .hasValueSatisfying(why -> assertThat(why).contains("47%", "32%"));
    assertThat(failure(List.of(trial(1, 100, 132, 147, FAR)))).isEmpty();
    assertThat(failure(List.of(trial(1, 100, 106, 103, FAR)))).isEmpty();
  }

  @Test
  void aModelThatLagsBehindTheSameSettingsFails() {
    Uncertainty repeat = new Uncertainty(0.15, 0, 12);
    assertThat(
            failure(
                IntStream.rangeClosed(1, 5).mapToObj(i -> trial(i, 100, 65, 98, repeat)).toList()))
        .isPresent();
  }

  /** The model gives the mean of the earlier runs, and knows their noise. */
  @ParameterizedTest
  @ValueSource(doubles = {0.02, 0.1, 0.35})
  void noiseAloneSilencesFewerThanOneFamilyInAHundred(double noise) {
    Random random = new Random(1);
    int silenced = 0;
    for (int family = 0; family < 2000; family++) {
      double[] logs =
          DoubleStream.generate(() -> noise * random.nextGaussian())
              .limit(2 + family % 10)
              .toArray();
      List<Trial> latest =
          IntStream.range(Math.max(1, logs.length - 5), logs.length)
              .mapToObj(
                  i ->
                      trial(
                          i,
                          Math.exp(logs[i]),
                          Math.exp(Arrays.stream(logs, 0, i).sum() / i),
                          Math.exp(logs[i - 1]),
                          new Uncertainty(noise * Math.sqrt(1 + 1.0 / i), 0, i)))
              .toList();
      silenced += failure(latest).isPresent() ? 1 : 0;
    }
    assertThat(silenced).isLessThan(20);
  }
}
