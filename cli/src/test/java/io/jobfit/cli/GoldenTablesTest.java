package io.jobfit.cli;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** What a whole night publishes from the recorded sample. */
class GoldenTablesTest {
  @Test
  void theSampleGivesItsTables() throws IOException {
    GoldenTables.assertMatch(SampleNight.get().published(), "sample");
  }
}
