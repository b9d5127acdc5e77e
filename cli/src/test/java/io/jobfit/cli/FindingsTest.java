package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import io.jobfit.cli.options.RunSources;
import io.jobfit.core.advice.JobHistoryView;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.engine.FittedJob;
import io.jobfit.core.policy.Policy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each finding on a real run that has its fault, and on a like run that does not. */
class FindingsTest {
  private static final Path FAULTS = Invocation.ROOT.resolve("test-resources/faults");

  private static Map<String, JsonNode> findings(Path history, String job) throws IOException {
    Map<String, JsonNode> found = new TreeMap<>();
    Invocation.of("explain", "--from", history, "--job", job, "--format", "json")
        .json()
        .get("findings")
        .forEach(one -> found.putIfAbsent(one.get("finding").asText(), one));
    return found;
  }

  @ParameterizedTest
  @CsvSource({
    "sessionize, spills",
    "browser-traffic, idle_memory",
    "error-scan, tiny_tasks",
    "visitor-scores, huge_tasks"
  })
  void aBadSettingIsFoundAndIsGoneOnceMended(String job, String fault) throws IOException {
    Map<String, JsonNode> found = findings(RealData.SAMPLE, job);

    assertThat(found).containsKey(fault);
    assertThat(found.get(fault).get("mend").asText()).isEqualTo("setting");
    assertThat(findings(RealData.MENDED, job)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "garbage, garbage_collection, setting",
    "slow-map, time_skew, code",
    "hot-key, data_skew, code",
    "retry, retries, code"
  })
  void aPlantedFaultIsFoundAndTheSameJobWithoutItHasNone(String job, String fault, String fixType)
      throws IOException {
    Map<String, JsonNode> found = findings(FAULTS, job);

    assertThat(found).containsOnlyKeys(fault);
    assertThat(found.get(fault).get("mend").asText()).isEqualTo(fixType);
    assertThat(findings(FAULTS, "none")).isEmpty();
  }

  /** The two runs took 46.2 and 13.1 s, and their tasks held 25.1 and 3.2 GB-seconds. */
  @Test
  void theCostOfTinyTasksIsNearWhatMendingThemSaved() throws IOException {
    JsonNode tiny = findings(RealData.SAMPLE, "error-scan").get("tiny_tasks");

    assertThat(tiny.get("seconds").asDouble()).isCloseTo(46.2 - 13.1, withinPercentage(30));
    assertThat(tiny.get("gb_seconds").asDouble()).isCloseTo(25.1 - 3.2, withinPercentage(30));
  }

  @Test
  void aLargerContainerThatOnlyThinsOutTheMapsSaysSo() throws IOException {
    JobHistoryView job =
        RunSources.of(List.of(FAULTS.toString(), RealData.SAMPLE.toString()), null)
            .jobs()
            .find("hot-key");
    FittedJob<?> fitted = job.modeler().fit(job.runs().get(0), job.runs(), Policy.DEFAULT);
    assertThat(reason(fitted, new Recommendation.Change("mapreduce.map.memory.mb", "", "384", "")))
        .contains("2 would run at once instead of 3");
  }

  private static <C> String reason(FittedJob<C> job, Recommendation.Change change) {
    return job.explain(job.valuesOf(List.of(change))).get(0).reason();
  }

  @Test
  void aRegressionNamesWhatChanged() throws IOException {
    assertThat(findings(RealData.SAMPLE, "visitor-scores").get("regression").get("detail").asText())
        .contains("where it took 25 s", "mapreduce.job.reduces went from 2 to 1");
    assertThat(findings(RealData.SAMPLE, "page-views")).isEmpty();
  }

  @Test
  void aJobThatHasNeverSucceededIsExplainedByTheCauseOfItsFailure() throws IOException {
    JsonNode failures = findings(RealData.SAMPLE, "page-index").get("failures");

    assertThat(failures.get("detail").asText()).contains("failed for lack of memory");
    assertThat(Invocation.of("explain", "--from", RealData.SAMPLE, "--job", "page-index").out())
        .contains("Finding: failures.", "The fix is in its settings");
    assertThat(findings(RealData.SAMPLE, "mask-visitors")).isEmpty();
  }

  @Test
  void theShuffleIsSlowOnTheThrottledNodeAndNotOnTheStandardOne() throws Exception {
    assertThat(findings(RealData.nodeTypes().resolve("throttled"), "job_1798225397691_0002"))
        .containsKey("slow_shuffle");
    assertThat(findings(RealData.nodeTypes().resolve("standard"), "job_1798224713621_0002"))
        .doesNotContainKey("slow_shuffle");
  }

  @Test
  void hivesOneReducerIsHugeAndItsFullDiskIsNamed() throws Exception {
    assertThat(findings(RealData.hive(), "job_1475401111718_0194"))
        .containsKeys("huge_tasks", "idle_memory");
    assertThat(
            findings(RealData.hive(), "job_1475426732253_0059")
                .get("failures")
                .get("detail")
                .asText())
        .contains("for lack of disk");
  }
}
