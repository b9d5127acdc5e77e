package io.jobfit.evaluation;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Prints and checks the coverage of calibrated intervals in docs/accuracy.md, on real runs. */
class CalibrationIT {
  /** A share of fewer trials says little. */
  private static final int ENOUGH_TRIALS = 20;

  @ParameterizedTest
  @CsvSource({
    "hive-tpcds.tar.gz, ''",
    "corpus.tar.xz, ''",
    "long-tasks.tar.xz, ''",
    "spark-sweeps.tar.xz, ''",
    "spark.tar.xz, spark-3.5",
    "spark.tar.xz, spark-4.1",
    "tez-tpcds.tar.xz, ''"
  })
  void seventyToNinetyPercentOfRealTimesFallInside(String archive, String folder) throws Exception {
    Path history = Recordings.archive(archive).resolve(folder);
    JsonNode nightly =
        Commands.jobfit("backtest", "--from", history, "--format=json").at("/overall/0");
    JsonNode pairs =
        Commands.jobfit("backtest", "--pairs", "--from", history, "--format=json").at("/overall/0");
    System.out.printf(
        "%s %s%n  from earlier runs: %s%n  pairs: %s%n", archive, folder, nightly, pairs);

    assertThat(List.of(nightly, pairs))
        .filteredOn(row -> row.get("trials").asInt() >= ENOUGH_TRIALS)
        .isNotEmpty()
        .allSatisfy(
            row -> assertThat(row.get("coverage_percent").asDouble()).isBetween(70.0, 90.0));
  }
}
