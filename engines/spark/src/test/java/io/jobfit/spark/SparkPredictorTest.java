package io.jobfit.spark;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.jobfit.core.BadInputException;
import io.jobfit.core.backtest.Trial;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.engine.JobPredictor.Scenario;
import io.jobfit.core.outcome.Outcome;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.whatif.WhatIf;
import io.jobfit.core.whatif.WhatIfAnswer;
import io.jobfit.dag.engine.DagForecaster;
import io.jobfit.dag.run.Stage;
import io.jobfit.spark.run.Master;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.testing.MadeUpApplication;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** On a generated application: 20 s on the driver, then tasks of 100 s that each read 128 MB. */
class SparkPredictorTest {
  private static final ClusterSpec CLUSTER =
      new ClusterSpec("c", 4, 16_384, 8, null, null, null, null);
  private static final SparkRun RUN = run(Master.YARN, 2, 48, Map.of());

  private static SparkRun run(Master master, int executors, int tasks, Map<String, String> set) {
    MadeUpApplication application =
        new MadeUpApplication().stage(Stage.Partitioning.FILE_SPLITS, tasks, 100_000, 128 << 20);
    application.master = master;
    application.executors = executors;
    application.day = tasks;
    set.forEach(application::set);
    return application.run();
  }

  private static Scenario ask(SparkRun run, String... settings) {
    List<Map.Entry<String, String>> pairs =
        Stream.of(settings)
            .map(text -> text.split("=", 2))
            .map(pair -> Map.entry(pair[0], pair[1]))
            .toList();
    return ask(run, WhatIf.of(pairs, 1, null));
  }

  private static Scenario ask(SparkRun run, WhatIf question) {
    return SparkEngine.INSTANCE
        .modeler(new ClusterContext(CLUSTER, Map.of()))
        .predictor(run, List.of(run), Policy.DEFAULT)
        .scenario(question);
  }

  private static void assertSeconds(Scenario scenario, double seconds) {
    assertThat(scenario.predict().estimate().seconds()).isCloseTo(seconds, withinPercentage(2));
  }

  @ParameterizedTest
  @EnumSource(Master.class)
  void theExecutorCountCanBeAskedUnderAnyMaster(Master master) {
    SparkRun run = run(master, 1, 48, Map.of());
    assertSeconds(ask(run, "spark.executor.instances=6"), 20 + 4 * 100);
    assertThat(ask(run).predict().estimate().gbSeconds())
        .isCloseTo(run.gbSeconds(), withinPercentage(0.1));
  }

  @Test
  void memorySecondsCountHeapOverheadAndTheMaster() {
    WhatIfAnswer answer = ask(RUN, "spark.executor.memory=10g", "spark.executor.cores=4").predict();
    assertThat(answer.estimate().gbSeconds())
        .isCloseTo((2 * 11 + 0.875) * (20 + 6 * 100), withinPercentage(2));
    assertThat(answer.memoryRisk()).isNull();
    assertThat(ask(RUN, "spark.executor.cores=4").predict().memoryRisk()).contains("less heap");
  }

  @Test
  void nodesSplitsAndInputChangeTheAnswer() {
    assertSeconds(ask(RUN, WhatIf.of(List.of(), 3, 4)), 20 + 18 * 100);
    assertThat(ask(RUN, "spark.sql.files.maxPartitionBytes=512m").predict().tasks())
        .containsEntry("tasks", 12);
  }

  @Test
  void aCountOfExecutorsTurnsDynamicAllocationOffButABoundDoesNot() {
    SparkRun run =
        run(
            Master.YARN,
            2,
            48,
            Map.of(
                "spark.dynamicAllocation.enabled", "true",
                "spark.dynamicAllocation.initialExecutors", "2",
                "spark.dynamicAllocation.maxExecutors", "2"));
    Scenario fixed = ask(run, "spark.executor.instances=100");
    assertThat(fixed.warnings()).anyMatch(warning -> warning.contains("dynamic allocation off"));
    assertThat(fixed.predict().tasks()).containsEntry("executors", 100);
    assertThat(ask(run, "spark.dynamicAllocation.maxExecutors=100").predict().tasks())
        .containsEntry("executors", 24);
  }

  @Test
  void aKeyThatIsNotModelledIsNamedAndChangesNothing() {
    Scenario scenario = ask(RUN, "spark.speculation=true");
    assertThat(scenario.warnings())
        .singleElement()
        .asString()
        .startsWith("spark.speculation is not modelled");
    assertSeconds(scenario, 1220);
  }

  @ParameterizedTest
  @CsvSource({
    "spark.executor.instances=0, without an executor",
    "spark.executor.instances=many, whole number",
    "spark.executor.instance=4, Did you mean spark.executor.instances?",
    "spark.executor.memory=16g, at most 16384 MB",
    "spark.task.cpus=3, no task fits",
    "spark.dynamicAllocation.executorAllocationRatio=2, from 0 to 1",
    "spark.dynamicAllocation.enabled=true spark.dynamicAllocation.minExecutors=9"
        + " spark.dynamicAllocation.maxExecutors=3, start with 9"
  })
  void whatCannotRunIsRefused(String settings, String reason) {
    assertThatThrownBy(() -> ask(RUN, settings.split(" ", -1)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void aPropertiesFileIsReadHoweverItWasSaved() {
    String text = "spark.executor.instances 6 \r\n# ours\r\nspark.executor.memory=4g\r\n";
    for (byte[] bytes :
        List.of(text.getBytes(UTF_8), ("\uFEFF" + text).getBytes(UTF_8), text.getBytes(UTF_16))) {
      WhatIf.ConfFile file = new WhatIf.ConfFile("f", path -> new ByteArrayInputStream(bytes));
      assertSeconds(ask(RUN, new WhatIf(file, List.of(), 1, null, null, null, Map.of())), 420);
    }
  }

  @Test
  void aLaterRunIsSetBesideTheBaselinesSettingsOnItsInput() {
    DagForecaster model = new DagForecaster(RUN, List.of(RUN));
    SparkRun later = run(Master.YARN, 8, 96, Map.of());
    Outcome.Realised realised = model.counterfactual(later);
    assertThat(realised.secondsWithout()).isCloseTo(20 + 24 * 100, withinPercentage(2));
    assertThat(realised.secondsWith()).isEqualTo(20 + 6 * 100);
    Trial trial = model.trial(later);
    assertThat(trial.settingsChanged()).isTrue();
    assertThat(trial.readings().values())
        .singleElement()
        .matches(reading -> reading.error() < 0.02);
  }
}
