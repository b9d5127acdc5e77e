package io.jobfit.sizing;

import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.core.run.Run;
import io.jobfit.store.row.RunHead;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class EvidenceTest {
  private static RunHead head(
      String family, long start, Run.Status status, int attempts, boolean conf) {
    return new RunHead(
        "c",
        "job_" + family + start,
        family,
        "s",
        "n",
        status,
        Run.Purpose.PRODUCTION,
        start,
        attempts,
        conf,
        "/h");
  }

  private static List<RunHead> successes(
      String family, long from, long to, int attempts, boolean conf) {
    return LongStream.rangeClosed(from, to)
        .mapToObj(start -> head(family, start, Run.Status.SUCCEEDED, attempts, conf))
        .toList();
  }

  @Test
  void eachFamilyGivesItsLatest200SuccessesAndItsOldFailure() {
    List<RunHead> runs = new ArrayList<>(successes("a", 1, 500, 10, true));
    runs.addAll(successes("b", 1, 3, 10, true));
    RunHead failure = head("a", 0, Run.Status.FAILED, 10, true);
    runs.add(failure);

    List<RunHead> expected = new ArrayList<>(List.of(failure));
    expected.addAll(successes("b", 1, 3, 10, true));
    expected.addAll(successes("a", 301, 500, 10, true));
    assertThat(Evidence.choose(runs)).isEqualTo(expected);
  }

  @Test
  void fewerRunsAreLoadedWhenTheyAreHugeButNeverNone() {
    assertThat(Evidence.choose(successes("a", 1, 50, 100_000, true)))
        .extracting(RunHead::startMs)
        .containsExactly(48L, 49L, 50L);
    assertThat(Evidence.choose(successes("a", 1, 50, 900_000, true)))
        .extracting(RunHead::startMs)
        .containsExactly(50L);
  }

  @Test
  void theLatestSuccessWithAConfIsLoadedHoweverOld() {
    List<RunHead> runs = new ArrayList<>(successes("a", 1, 2, 10, true));
    runs.addAll(successes("a", 3, 400, 10, false));

    assertThat(Evidence.choose(runs))
        .hasSize(201)
        .filteredOn(RunHead::hasConf)
        .extracting(RunHead::startMs)
        .containsExactly(2L);
  }
}
