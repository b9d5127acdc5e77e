package io.jobfit.testbed.loop;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jobfit.testbed.tez.TezQuery;
import io.jobfit.testbed.tez.TezTrials;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real Hive on real Tez takes the advice as it is published. */
class TezLoopIT {
  @Test
  void aQueryInOversizedContainersFollowsItsAdviceAndGivesTheSameRows(@TempDir Path folder)
      throws Exception {
    TezTrials.Results results =
        new TezTrials(
                folder,
                (command, arguments) ->
                    new ObjectMapper()
                        .readTree(
                            Loop.jobfit(
                                folder,
                                Stream.concat(
                                        Stream.of(command, "--format=json"), arguments.stream())
                                    .toArray(String[]::new))))
            .run(List.of(TezQuery.OVERSIZED_CONTAINERS), 2);

    TezTrials.Result result = results.queries().get(0);
    assertThat(results.rows()).isEqualTo(7);
    assertThat(results.sameRows()).isTrue();
    assertThat(result.advice())
        .contains("SET hive.tez.container.size=", "SET hive.tez.java.opts=-Xmx");
    // A busy machine can make any run slow enough to withdraw it. Each of these needs the run to
    // have had the advice.
    assertThat(result.state()).isIn("confirmed", "applied", "withdrawn");
    assertThat(heldGb(result.after())).isLessThan(heldGb(result.before()));
  }

  private static double heldGb(JsonNode run) {
    return run.get("task_gb_seconds").asDouble() / run.get("seconds").asDouble();
  }
}
