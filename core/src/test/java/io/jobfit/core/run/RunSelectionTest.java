package io.jobfit.core.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RunSelectionTest {
  private static RunSummary summary(
      String family, long start, RunStatus status, int attempts, boolean conf) {
    return new RunSummary(
        "mapreduce",
        Submitter.JAVA,
        "c",
        "job_" + family + start,
        family,
        "s",
        "e",
        null,
        "n",
        "u",
        "q",
        status,
        Failure.NONE,
        RunPurpose.PRODUCTION,
        start,
        start,
        start,
        conf,
        null,
        attempts,
        null,
        null,
        0,
        Map.of(),
        "/h");
  }

  private static List<RunSummary> successes(
      String family, long from, long to, int attempts, boolean conf) {
    return LongStream.rangeClosed(from, to)
        .mapToObj(start -> summary(family, start, RunStatus.SUCCEEDED, attempts, conf))
        .toList();
  }

  @Test
  void eachFamilyGivesItsLatest200SuccessesAndItsOldFailure() {
    List<RunSummary> runs = new ArrayList<>(successes("a", 1, 500, 10, true));
    runs.addAll(successes("b", 1, 3, 10, true));
    RunSummary failure = summary("a", 0, RunStatus.FAILED, 10, true);
    runs.add(failure);

    List<RunSummary> expected = new ArrayList<>(List.of(failure));
    expected.addAll(successes("b", 1, 3, 10, true));
    expected.addAll(successes("a", 301, 500, 10, true));
    assertThat(RunSelection.choose(runs)).isEqualTo(expected);
  }

  @Test
  void fewerRunsAreLoadedWhenTheyAreHugeButNeverNone() {
    assertThat(RunSelection.choose(successes("a", 1, 50, 100_000, true)))
        .extracting(RunSummary::startMs)
        .containsExactly(48L, 49L, 50L);
    assertThat(RunSelection.choose(successes("a", 1, 50, 900_000, true)))
        .extracting(RunSummary::startMs)
        .containsExactly(50L);
  }

  @Test
  void theLatestSuccessWithAConfIsLoadedHoweverOld() {
    List<RunSummary> runs = new ArrayList<>(successes("a", 1, 2, 10, true));
    runs.addAll(successes("a", 3, 400, 10, false));

    assertThat(RunSelection.choose(runs))
        .hasSize(201)
        .filteredOn(RunSummary::hasConf)
        .extracting(RunSummary::startMs)
        .containsExactly(2L);
  }
}
