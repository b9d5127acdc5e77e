package io.jobfit.mapreduce.outcome;

import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.contract.Stamps;
import io.jobfit.contract.TunerEntry;
import io.jobfit.core.advice.Advisor;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.outcome.AdviceHistory;
import io.jobfit.core.outcome.Outcome;
import io.jobfit.core.outcome.Outcome.OutcomeState;
import io.jobfit.core.outcome.RecommendationManager;
import io.jobfit.core.outcome.RecommendationManager.Review;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.policy.PolicyFile;
import io.jobfit.core.run.Failure;
import io.jobfit.core.run.RunStatus;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.testing.MadeUpRun;
import io.jobfit.mapreduce.testing.MapReduceOnly;
import io.jobfit.mapreduce.tuning.HadoopSnippetFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nights of a generated job whose containers are ten times what it uses. */
class RecommendationManagerTest {
  private final List<Run> runs = new ArrayList<>();
  private final Map<String, AdviceHistory.AdviceVersion> versions = new TreeMap<>();
  private Policy policy = Policy.DEFAULT;
  private Recommendation first;
  private Review last;

  @BeforeEach
  void firstNight() {
    first = night(new MadeUpRun());
    assertThat(first.changes()).isNotEmpty();
  }

  private Recommendation night(MadeUpRun run) {
    run.number = runs.size() + 1;
    runs.add(run.build());
    last =
        new RecommendationManager<>(MapReduceEngine.INSTANCE, MadeUpRun.context(runs), policy)
            .review(
                runs,
                new AdviceHistory(
                    last == null ? null : last.advice().version(), List.copyOf(versions.values())),
                List.of());
    last.outcomes()
        .forEach(
            outcome ->
                versions.compute(
                    outcome.version(),
                    (version, old) -> new AdviceHistory.AdviceVersion(old.advice(), outcome)));
    if (!last.advice().changes().isEmpty()) {
      versions.putIfAbsent(
          last.advice().version(),
          new AdviceHistory.AdviceVersion(last.advice(), Outcome.proposed(last.advice())));
    }
    return last.advice();
  }

  private MadeUpRun pasted() {
    MadeUpRun run = new MadeUpRun().setOwn(Stamps.RECOMMENDATION, first.version());
    first.changes().forEach(change -> run.setOwn(change.setting(), change.recommended()));
    return run;
  }

  private MadeUpRun tuned() {
    return pasted().setOwn(Stamps.REPLACED, "mapreduce.map.memory.mb=4096");
  }

  private Outcome outcome() {
    return versions.get(first.version()).outcome();
  }

  @Test
  void adviceThatWorksIsConfirmedAndStaysThoughTheJobNowRunsWell() {
    assertThat(outcome().state()).isEqualTo(OutcomeState.PROPOSED);
    for (int i = 0; i < 3; i++) {
      assertThat(night(tuned()).version()).isEqualTo(first.version());
    }
    assertThat(outcome().state()).isEqualTo(OutcomeState.CONFIRMED);
    assertThat(outcome().runs()).isEqualTo(3);
    assertThat(outcome().realised().gbSecondsSaved()).isPositive();
    assertThat(TunerEntry.of(last.forTheTuner()).preconditions.get("job-1").settings)
        .containsEntry("mapreduce.map.memory.mb", "4096");
  }

  @Test
  void aLargerInputIsNoSlowdown() {
    MadeUpRun larger = pasted();
    larger.maps = 30;
    larger.reduceSeconds *= 30 / 16.0;
    night(larger);
    assertThat(runs.get(1).seconds()).isGreaterThan(1.7 * runs.get(0).seconds());
    assertThat(outcome().state()).isEqualTo(OutcomeState.CONFIRMED);
  }

  @Test
  void aSlowdownWithdrawsItForGoodWithAllThatResemblesIt() {
    MadeUpRun slow = tuned();
    slow.mapSeconds *= 2.5;
    night(slow);
    assertThat(outcome().state()).isEqualTo(OutcomeState.WITHDRAWN);
    assertThat(outcome().reason()).startsWith("It is slower");
    for (int i = 0; i < 3; i++) {
      assertThat(Changes.of(night(new MadeUpRun()).changes()).settings())
          .noneMatch(Changes.of(first.changes())::has);
    }
    assertThat(outcome().state()).isEqualTo(OutcomeState.WITHDRAWN);
  }

  @ParameterizedTest
  @CsvSource({"40, true", "200, false"})
  void thePolicySaysHowMuchOfASlowdownWithdrawsIt(
      int percent, boolean withdrawn, @TempDir Path folder) throws IOException {
    policy =
        PolicyFile.read(
            Files.writeString(folder.resolve("p.yaml"), "tolerated_slowdown_percent: " + percent),
            MapReduceOnly.ENGINES.settings());
    MadeUpRun slow = tuned();
    slow.mapSeconds *= 2.5;
    Recommendation advice = night(slow);
    assertThat(outcome().state() == OutcomeState.WITHDRAWN).isEqualTo(withdrawn);
    assertThat(advice.version().equals(first.version())).isEqualTo(!withdrawn);
    assertThat(outcome().realised().secondsSaved()).isNegative();
  }

  @ParameterizedTest
  @CsvSource({"FAILED, MEMORY, WITHDRAWN", "FAILED, OTHER, WITHDRAWN", "KILLED, NONE, APPLIED"})
  void aFailureThatItMayHaveCausedWithdrawsItAtOnce(
      RunStatus status, Failure failure, OutcomeState expected) {
    MadeUpRun broken = tuned();
    broken.status = status;
    broken.failure = failure;
    Recommendation advice = night(broken);
    assertThat(outcome().state()).isEqualTo(expected);
    assertThat(advice.version().equals(first.version()))
        .isEqualTo(expected == OutcomeState.APPLIED);
  }

  @Test
  void aJobThatOftenFailedBeforeMayFailOnceMore() {
    MadeUpRun flaky = new MadeUpRun();
    MadeUpRun again = tuned();
    flaky.status = again.status = RunStatus.FAILED;
    flaky.failure = again.failure = Failure.OTHER;
    night(flaky);
    night(again);
    assertThat(outcome().state()).isEqualTo(OutcomeState.APPLIED);
  }

  @Test
  void noisyNightsDoNotMakeAdviceFlap() {
    Random random = new Random(1);
    Set<String> fresh = new HashSet<>();
    for (int i = 0; i < 12; i++) {
      MadeUpRun run = new MadeUpRun();
      run.mapSeconds *= 1 + 0.1 * random.nextGaussian();
      run.reduceSeconds *= 1 + 0.2 * random.nextGaussian();
      run.mapOutputBytes = (long) (run.mapOutputBytes * (1 - 0.25 * random.nextDouble()));
      run.scatter = 0.2;
      assertThat(night(run).version()).isEqualTo(first.version());
      fresh.add(
          new Advisor<>(MapReduceEngine.INSTANCE, MadeUpRun.context(runs), policy)
              .advise(runs)
              .version());
    }
    assertThat(fresh).as("what each night alone would advise").hasSizeGreaterThan(1);
  }

  @Test
  void aNewPinEndsAdviceThatIsInUse() {
    night(tuned());
    policy = policy.pinning(List.of(Setting.MAP_MEMORY_MB));
    assertThat(Changes.of(night(tuned()).changes()).has(Setting.MAP_MEMORY_MB)).isFalse();
  }

  @Test
  void theTunerGetsNeitherAScriptsReducersNorTheMemoryThatWasSizedForThem() {
    MadeUpRun stage =
        new MadeUpRun().hiveStage(1, List.of()).setOwn("hive.auto.convert.join", false);
    stage.reduces = 2;
    stage.reduceSeconds = 600;
    List<Run> script = List.of(stage.build());
    Review review =
        new RecommendationManager<>(MapReduceEngine.INSTANCE, MadeUpRun.context(script), policy)
            .review(script, AdviceHistory.NONE, List.of());
    assertThat(HadoopSnippetFormat.HIVE.of(review.advice()))
        .contains(
            "SET mapreduce.job.reduces=",
            "SET jobfit.recommendation=" + review.advice().version() + ";");
    assertThat(TunerEntry.of(review.forTheTuner()).changes.keySet())
        .noneMatch(key -> key.matches(".*\\.reduces|mapreduce\\.reduce\\.(memory|java).*"));
  }

  @Test
  void whatIsPastedStaysText() {
    assertThat(HadoopSnippetFormat.FLAGS.line("k", "-Xmx1g $(rm) 'a'"))
        .isEqualTo("-D 'k=-Xmx1g $(rm) '\\''a'\\'''");
    assertThat(HadoopSnippetFormat.XML.line("k", "</value>&"))
        .contains("<value>&lt;/value&gt;&amp;</value>");
  }
}
