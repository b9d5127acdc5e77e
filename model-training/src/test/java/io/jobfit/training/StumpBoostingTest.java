package io.jobfit.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jobfit.mapreduce.learn.Example;
import io.jobfit.mapreduce.learn.Forest;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** On generated examples, whose best answers follow from arithmetic. */
class StumpBoostingTest {
  /** 0 up to x = 4 and 10 from x = 6, except that every fifth there is 1,010. */
  private static final List<Example> STEP =
      IntStream.range(0, 1000)
          .mapToObj(
              i ->
                  i % 2 == 0
                      ? new Example(new double[] {i % 7, 4}, 0)
                      : new Example(new double[] {i % 7, 6}, i % 5 == 0 ? 1010 : 10))
          .toList();

  private static StumpBoosting.Fit fit(
      List<Example> examples, boolean laplace, int trees, double rate) {
    return StumpBoosting.fit(examples, new Preset("test", laplace, trees, rate, 1, 1, 1), 1);
  }

  @Test
  void squaredLossFindsTheMeansAndAbsoluteLossTheMedians() {
    Forest squared = fit(STEP, false, 2000, 0.005).forest(2000);
    Forest absolute = fit(STEP, true, 2000, 0.005).forest(2000);

    assertThat(squared.predict(new double[] {3, 6})).isCloseTo(210, within(10.0));
    assertThat(absolute.predict(new double[] {3, 6})).isCloseTo(10, within(0.1));
    assertThat(absolute.predict(new double[] {3, 4})).isCloseTo(0, within(0.1));
  }

  @Test
  void aStumpSplitsHalfWayAndMovesByTheRate() {
    StumpBoosting.Fit fit = fit(STEP, true, 1, 0.1);

    assertThat(fit.start()).isZero();
    assertThat(fit.stumps()).containsExactly(new StumpBoosting.Stump(1, 5, 0, 1));
  }

  @Test
  void stumpsWithOneSplitBecomeOneTreeWithTheirAnswer() {
    StumpBoosting.Fit fit = fit(STEP, false, 500, 0.01);
    double[] x = {2, 6};

    assertThat(fit.forest(300).trees()).as("a start, and 6 + 1 splits").hasSizeLessThanOrEqualTo(8);
    assertThat(fit.forest(300).predict(x))
        .isCloseTo(
            fit.start() + fit.stumps().stream().limit(300).mapToDouble(one -> one.answer(x)).sum(),
            within(1e-9));
  }

  @Test
  void tooFewExamplesForTwoLeavesGiveOneAnswerToAll() {
    Forest forest = fit(STEP.subList(0, 30), false, 100, 0.1).forest(100);

    assertThat(forest.predict(new double[] {0, 4})).isEqualTo(forest.predict(new double[] {9, 9}));
  }
}
