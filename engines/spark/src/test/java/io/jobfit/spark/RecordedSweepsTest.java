package io.jobfit.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.core.backtest.Backtest;
import io.jobfit.core.backtest.Score;
import io.jobfit.core.backtest.Trial;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.testing.Recordings;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The project's own runs of Spark 3.5 and 4, which share two cores with their driver. */
class RecordedSweepsTest {
  @ParameterizedTest
  @ValueSource(strings = {"spark-3.5", "spark-4.1"})
  void anApplicationKeepsItsFamilyUnderOtherSettingsAndIsRoughlyPredicted(String version)
      throws IOException {
    List<SparkRun> runs = Recordings.runs(version);
    assertThat(runs).hasSize(8).allMatch(SparkRun::canBeBaseline);
    assertThat(runs.stream().map(SparkRun::family).distinct()).hasSize(2);

    Score score =
        Score.of(
                Backtest.fromOneRun(SparkEngine.INSTANCE, runs, ClusterSpec.undeclared("c")),
                Trial.Measure.SECONDS)
            .orElseThrow();
    System.out.println(version + ": " + score);
    assertThat(score.error()).isLessThan(0.35);
  }

  @Test
  void anApplicationKeepsItsFamilyFromSpark3To4() throws IOException {
    assertThat(Recordings.runs("spark-4.1").stream().map(SparkRun::family))
        .hasSameElementsAs(Recordings.runs("spark-3.5").stream().map(SparkRun::family).toList());
  }
}
