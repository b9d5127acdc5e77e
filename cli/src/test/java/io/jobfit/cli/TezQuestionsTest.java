package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** On the recorded sessions of Hive on Tez, which are there in all three forms. */
class TezQuestionsTest {
  private static Path history;

  /** Oldest first. The first and the last are one query, with container reuse and without. */
  private static List<JsonNode> runs;

  @BeforeAll
  static void inspect() throws IOException {
    history = RealData.tez();
    runs = new ArrayList<>();
    Invocation.of("inspect", history.resolve("text"), "--format=json")
        .json()
        .get("runs")
        .forEach(runs::add);
    runs.sort(Comparator.comparingLong(run -> run.get("launch_ms").asLong()));
  }

  @Test
  void diffPutsTheTimeOfNewContainersDownToTheSetting() throws IOException {
    JsonNode diff =
        Invocation.of(
                "diff",
                runs.get(0).get("job_id").asText(),
                runs.get(5).get("job_id").asText(),
                "--from",
                history,
                "--format=json")
            .json();
    double lost = diff.at("/seconds/1").asDouble() - diff.at("/seconds/0").asDouble();

    assertThat(diff.get("settings").findValuesAsText("key"))
        .containsExactly("tez.am.container.reuse.enabled");
    assertThat(diff.at("/causes/0/cause").asText()).isEqualTo("settings");
    assertThat(diff.at("/causes/0/seconds").asDouble()).isGreaterThan(0.7 * lost);
    assertThat(diff.get("causes").findValuesAsText("cause")).doesNotContain("capacity");
    assertThat(
            diff.get("causes").findValues("seconds").stream().mapToDouble(JsonNode::asDouble).sum())
        .isCloseTo(lost, within(0.01));
  }

  private static JsonNode cost(Path from) throws IOException {
    return Invocation.of("cost", "--by=engine", "--from", from, "--format=json").json().get("rows");
  }

  @Test
  void costCountsEachSessionOnceInHoweverManyFormsItIsKept() throws IOException {
    JsonNode all = cost(history);

    assertThat(all.findValuesAsText("key")).containsExactly("tez");
    // By the events, masters of 0.5 GB ran for 133.5 s in all, and containers of 1 GB for 236.4 s.
    assertThat(all.at("/0/gb_hours").asDouble())
        .isEqualTo(cost(history.resolve("timeline")).at("/0/gb_hours").asDouble())
        .isCloseTo((0.5 * 133.5 + 236.4) / 3600, withinPercentage(0.5));
  }
}
