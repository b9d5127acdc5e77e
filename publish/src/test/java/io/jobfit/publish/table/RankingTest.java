package io.jobfit.publish.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.core.advice.Activity;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.cost.Accounts;
import io.jobfit.store.testing.Examples;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RankingTest {
  private static Recommendation job(String key, double runsPerDay, double backtestError) {
    return Examples.advice(
            "c",
            key,
            "v",
            900,
            new Recommendation.Change("mapreduce.map.memory.mb", "4096", "1024", "Unused."))
        .with(new Activity(Activity.Recurrence.RECURRING, runsPerDay, runsPerDay))
        .withBacktestError(backtestError);
  }

  @Test
  void aJobThatIsMissedByAThirdComesAfterThoseThatSaveFarLess() {
    assertThat(
            Stream.of(job("unsure", 1000, 0.35), job("small", 1, 0.05), job("large", 10, 0.2))
                .sorted(Ranking.SAVING.at(Accounts.NONE)))
        .extracting(Recommendation::unitKey)
        .containsExactly("large", "small", "unsure");
  }
}
