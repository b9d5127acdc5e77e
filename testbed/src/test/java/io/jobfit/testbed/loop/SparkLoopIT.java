package io.jobfit.testbed.loop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.jobfit.testbed.spark.SparkApplication;
import io.jobfit.testbed.spark.SparkOnYarn;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * One real Spark application on YARN: recorded, advised, submitted through the wrapper, and judged.
 */
class SparkLoopIT {
  @TempDir Path folder;

  @Test
  void oversizedExecutorsShrinkTheRowsStayAndTheSavingIsConfirmed() throws Exception {
    String home = System.getenv("SPARK_HOME");
    assumeTrue(home != null, "SPARK_HOME does not name Spark");
    try (SparkOnYarn spark = new SparkOnYarn(Path.of(home), folder, 0.01)) {
      SparkOnYarn.Submitted plain = spark.submit(SparkApplication.OVERSIZED_EXECUTORS, List.of());
      assertThat(plain.result()).as(plain.log()).hasLineCount(4);
      Loop.nightly(folder);
      SparkOnYarn.Submitted advised =
          spark.submitThroughWrapper(SparkApplication.OVERSIZED_EXECUTORS);
      assertThat(advised.log())
          .containsPattern("jobfit: oversized-executors-\\w+ gets .*spark.executor.memory=1g");
      assertThat(advised.result()).as(advised.log()).isEqualTo(plain.result());
    }
    Path judged = Loop.nightly(folder);
    assertThat(Loop.table(judged, "families")).hasSize(1);
    assertThat(Loop.table(judged, "outcomes"))
        .singleElement()
        .matches(
            row ->
                row.get("state").asText().equals("confirmed")
                    && row.get("realised_gb_seconds_saved").asDouble() > 0);
  }
}
