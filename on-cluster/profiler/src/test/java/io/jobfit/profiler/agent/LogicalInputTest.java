package io.jobfit.profiler.agent;

import static io.jobfit.profiler.agent.LogicalInput.place;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LogicalInputTest {
  @Test
  void fileBelongsToTheFolderThatHoldsItAndNotToOneWithALikeName() {
    String inputs = "hdfs://nn/data/log,hdfs://nn/data/logins";
    assertThat(place("hdfs://nn/data/log/day=1/part-0", inputs)).isZero();
    assertThat(place("hdfs://nn/data/logins/part-0", inputs)).isEqualTo(1);
  }

  @Test
  void globsAndRelativePathsAreInputsToo() {
    String inputs = "users,/sales/2026-{01\\,02}/*,/returns/part-*";
    assertThat(place("hdfs://nn/user/ada/users/a", inputs)).isZero();
    assertThat(place("hdfs://nn/sales/2026-02/a", inputs)).isEqualTo(1);
    assertThat(place("hdfs://nn/returns/part-7", inputs)).isEqualTo(2);
  }

  @Test
  void filesOfOneFolderThatAreListedOneByOneAreOneInput() {
    assertThat(place("file:/b/2", "file:/a/1,file:/b/1,file:/b/2")).isEqualTo(1);
  }
}
