package io.jobfit.core.backtest;

import static io.jobfit.core.backtest.MadeUpTrials.FAR;
import static io.jobfit.core.backtest.MadeUpTrials.REPEAT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jobfit.core.whatif.Calibration;
import io.jobfit.core.whatif.IntervalScale;
import io.jobfit.core.whatif.Uncertainty;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CalibratorTest {
  private final Random random = new Random(1);

  private List<FamilyErrors> families(int count, int trials, double sigma, Uncertainty builtIn) {
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                FamilyErrors.of("unit" + i, MadeUpTrials.scattered(trials, sigma, builtIn, random)))
        .toList();
  }

  private static IntervalScale scale(List<FamilyErrors> some, List<FamilyErrors> more) {
    return Calibrator.scale(Stream.concat(some.stream(), more.stream()).toList());
  }

  private double coverage(IntervalScale scale, double sigma, Uncertainty builtIn) {
    return MadeUpTrials.scattered(1000, sigma, builtIn, random).stream()
            .filter(trial -> trial.scaled(scale).covered())
            .count()
        / 1000.0;
  }

  @ParameterizedTest
  @CsvSource({"0.04, 0.12", "0.1, 0.3", "0.04, 1", "0.3, 0.35", "0.3, 1.2"})
  void newRepeatsAndNewChangesAreEachCoveredFourTimesInFive(double ofRepeats, double ofChanges) {
    IntervalScale scale =
        scale(families(40, 5, ofRepeats, REPEAT), families(20, 5, ofChanges, FAR));
    assertThat(coverage(scale, ofRepeats, REPEAT)).isBetween(0.7, 0.9);
    assertThat(coverage(scale, ofChanges, FAR)).isBetween(0.7, 0.9);
  }

  @Test
  void sixTrialsAreEnoughToWidenAnIntervalThatIsFarTooNarrow() {
    double mean =
        IntStream.range(0, 100)
            .mapToDouble(i -> coverage(Calibrator.scale(families(3, 2, 1, FAR)), 1, FAR))
            .average()
            .orElseThrow();
    assertThat(coverage(IntervalScale.BUILT_IN, 1, FAR)).isLessThan(0.4);
    assertThat(mean).isBetween(0.7, 0.9);
  }

  @Test
  void noTrialLeavesTheBuiltInWidthAndOneLuckyTrialNearlyDoes() {
    assertThat(Calibrator.scale(List.of())).isEqualTo(IntervalScale.BUILT_IN);
    assertThat(Calibrator.scale(families(1, 1, 0, REPEAT)).firstRunNoise()).isBetween(0.8, 1.0);
  }

  @Test
  void repeatsNeverNarrowTheErrorOfAChange() {
    Uncertainty far = Calibrator.scale(families(60, 5, 0.03, REPEAT)).apply(FAR);
    assertThat(far.runNoise()).isLessThan(0.04);
    assertThat(far.modelError()).isEqualTo(FAR.modelError());
  }

  @Test
  void aQuestionBeyondAllTrialsKeepsTheRestOfItsBuiltInError() {
    IntervalScale scale = Calibrator.scale(families(60, 5, 0.12, FAR));
    double tested = scale.apply(FAR).modelError();
    assertThat(tested).isLessThan(0.15);
    assertThat(scale.apply(new Uncertainty(0.1, 1, 1)).modelError())
        .isCloseTo(tested + 0.7, within(0.02));
  }

  @Test
  void jobsWithOneRunAndJobsWithManyAreCalibratedApart() {
    Uncertainty learnt = new Uncertainty(0.03, 0, 12);
    IntervalScale scale = scale(families(40, 5, 0.03, REPEAT), families(40, 5, 0.03, learnt));
    assertThat(coverage(scale, 0.03, REPEAT)).isBetween(0.7, 0.9);
    assertThat(coverage(scale, 0.03, learnt)).isBetween(0.7, 0.9);
  }

  @Test
  void aUnitIsScoredWithAScaleThatItHadNoPartIn() {
    Calibration calibration = Calibrator.calibrate("engine", families(1, 5, 1, REPEAT));
    assertThat(calibration.scale().firstRunNoise()).isGreaterThan(3);
    assertThat(calibration.without("unit0")).isEqualTo(IntervalScale.BUILT_IN);
    assertThat(calibration.without("another")).isEqualTo(calibration.scale());
  }
}
