package io.jobfit.spark.advice;

import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.run.Failure;
import io.jobfit.core.run.JobRun;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.testing.Recordings;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real runs on YARN: each application as it was set, and then through the wrapper. */
class RecordedAdviceTest {
  private static List<SparkRun> runsOf(String name) throws IOException {
    return Recordings.runs("yarn").stream()
        .filter(run -> run.name().equals(name))
        .sorted(JobRun.OLDEST_FIRST)
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "oversized-executors",
        "idle-executors",
        "idle-minimum",
        "too-few-partitions",
        "out-of-memory"
      })
  void theWrappersKeyIsTheLogsAndTheFamilyOutlivesItsAdvice(String name) throws IOException {
    List<SparkRun> runs = runsOf(name);
    assertThat(runs).extracting(SparkAdviceTracker::isWrapped).containsExactly(false, true);
    assertThat(runs.get(1).submissionKey()).isEqualTo(runs.get(0).submissionKey());
    assertThat(runs.get(1).family()).isEqualTo(runs.get(0).family());
    assertThat(SparkAdviceTest.advise(runs.get(0)).verdict())
        .isEqualTo(Recommendation.Verdict.CHANGE);
  }

  @Test
  void anExecutorThatEndsWithStatus143RanOutOfHeap() throws IOException {
    SparkRun died = runsOf("out-of-memory").get(0);
    assertThat(died.failure()).isEqualTo(Failure.MEMORY);
    assertThat(SparkSnippetFormat.FLAGS.of(SparkAdviceTest.advise(died)))
        .startsWith("--executor-memory 1g --conf spark.jobfit.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"well-set-python", "well-set-join"})
  void aWellSetApplicationIsLeftAlone(String name) throws IOException {
    assertThat(SparkAdviceTest.advise(runsOf(name).get(0)).verdict())
        .isEqualTo(Recommendation.Verdict.LEAVE_ALONE);
  }
}
