package io.jobfit.spark.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.jobfit.contract.TunerEntry;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.outcome.AdviceHistory;
import io.jobfit.core.outcome.Outcome;
import io.jobfit.core.outcome.RecommendationManager;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.Failure;
import io.jobfit.dag.run.Stage;
import io.jobfit.spark.SparkEngine;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.testing.MadeUpApplication;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Night after night, on generated applications. */
class SparkOutcomesTest {
  private static final ClusterContext CLUSTER = ClusterContext.unknown("c");

  private final MadeUpApplication application = MadeUpApplication.wasteful();
  private final List<SparkRun> runs = new ArrayList<>();
  private final Map<String, AdviceHistory.AdviceVersion> versions = new TreeMap<>();
  private String current;

  /** The application runs once more. */
  private RecommendationManager.Review night() {
    application.day++;
    runs.add(application.run());
    RecommendationManager.Review review =
        new RecommendationManager<>(SparkEngine.INSTANCE, CLUSTER, Policy.DEFAULT)
            .review(runs, new AdviceHistory(current, List.copyOf(versions.values())), List.of());
    review
        .outcomes()
        .forEach(
            outcome ->
                versions.compute(
                    outcome.version(),
                    (key, old) -> new AdviceHistory.AdviceVersion(old.advice(), outcome)));
    current = review.advice().version();
    if (!review.advice().changes().isEmpty()) {
      versions.putIfAbsent(
          current,
          new AdviceHistory.AdviceVersion(review.advice(), Outcome.proposed(review.advice())));
    }
    return review;
  }

  private Recommendation wrap(RecommendationManager.Review review) {
    TunerEntry entry = TunerEntry.of(review.forTheTuner());
    entry.changes.forEach(application::set);
    application.executors =
        Integer.parseInt(
            entry.changes.getOrDefault("spark.executor.instances", "" + application.executors));
    application
        .set("spark.jobfit.recommendation", entry.version)
        .set("spark.jobfit.replaced", "spark.executor.memory=8g");
    return review.advice();
  }

  @Test
  void aSavingIsConfirmedAndTheWrapperGoesOnApplyingIt() {
    Recommendation advice = wrap(night());
    RecommendationManager.Review next = night();
    assertThat(next.advice().verdict()).isEqualTo(Recommendation.Verdict.APPLIED);
    assertThat(next.outcomes().get(0).state()).isEqualTo(Outcome.OutcomeState.CONFIRMED);
    assertThat(next.outcomes().get(0).realised().gbSecondsSaved())
        .isCloseTo(120 * (10 * (8192 + 819) - 2 * (1280 + 819)) / 1024.0, withinPercentage(1));
    TunerEntry entry = TunerEntry.of(next.forTheTuner());
    assertThat(entry.version).isEqualTo(advice.version());
    assertThat(entry.preconditions.get("etl-1").settings)
        .containsEntry("spark.executor.memory", "8g")
        .containsEntry("spark.executor.memoryOverhead", "");
  }

  @Test
  void aSmallerHeapThatIsPredictedAMomentSlowerStaysWithoutASearch() {
    application.gcShare = 0.02;
    runs.add(application.run());
    RecommendationManager.Review first = night();
    assertThat(first.advice().effect().after().seconds())
        .isGreaterThan(first.advice().effect().before().seconds());

    application.day++;
    runs.add(application.run());
    assertThat(
            new RecommendationManager<>(SparkEngine.INSTANCE, CLUSTER, Policy.DEFAULT)
                .ifStillSafe(first, runs))
        .hasValueSatisfying(kept -> assertThat(kept.advice()).isEqualTo(first.advice()));
  }

  @Test
  void executorsAreKeptForTheRecentRunWithTheMostTasks() {
    assertThat(TunerEntry.of(night().forTheTuner()).changes)
        .containsEntry("spark.executor.instances", "2");

    MadeUpApplication busier =
        new MadeUpApplication()
            .set("spark.executor.memory", "8g")
            .stage(Stage.Partitioning.FIXED, 6, 100_000, (4 * 128 << 20) / 6);
    busier.executors = application.executors;
    busier.peakHeapMb = application.peakHeapMb;
    busier.day = ++application.day;
    runs.add(busier.run());

    assertThat(TunerEntry.of(night().forTheTuner()).changes)
        .containsEntry("spark.executor.instances", "3");
  }

  @Test
  void aLaterRunLeavesAnEarlierDaysSavingAsItWas() {
    wrap(night());
    Outcome first = night().outcomes().get(0);
    application.stage(Stage.Partitioning.FIXED, 8, 5000, 1 << 20);
    Outcome second = night().outcomes().get(0);

    assertThat(second.days()).hasSize(2).containsAllEntriesOf(first.days());
    assertThat(second.days().values()).doesNotHaveDuplicates();
  }

  @Test
  void adviceUnderWhichItDiesIsWithdrawnAndItGetsItsOwnSettingsBack() {
    wrap(night());
    application.failure = Failure.MEMORY;
    RecommendationManager.Review next = night();
    assertThat(next.outcomes().get(0).state()).isEqualTo(Outcome.OutcomeState.WITHDRAWN);
    assertThat(TunerEntry.of(next.forTheTuner()).changes)
        .doesNotContainKeys("spark.executor.memory", "spark.executor.instances");
  }

  @Test
  void theWrapperStopsAfterARunOnFarMoreInput() {
    wrap(night());
    application.stage(Stage.Partitioning.FIXED, 40, 1000, 128 << 20);
    assertThat(TunerEntry.of(night().forTheTuner()).preconditions).isEmpty();
  }

  @Test
  void aDyingApplicationGetsMoreUntilItFinishes() {
    application.failure = Failure.MEMORY;
    wrap(night());
    Recommendation second = wrap(night());
    assertThat(second.changes())
        .extracting(Recommendation.Change::current, Recommendation.Change::recommended)
        .containsExactly(tuple("8g", "32g"));
    application.failure = Failure.NONE;
    assertThat(night().advice().version()).isEqualTo(second.version());
    assertThat(versions.get(second.version()).outcome().state())
        .isEqualTo(Outcome.OutcomeState.CONFIRMED);

    // Once more with its own settings, as when the wrapper is stopped.
    MadeUpApplication unwrapped = MadeUpApplication.wasteful();
    unwrapped.failure = Failure.MEMORY;
    unwrapped.day = ++application.day;
    runs.add(unwrapped.run());
    assertThat(TunerEntry.of(night().forTheTuner()).changes)
        .containsEntry("spark.executor.memory", "32g");
  }
}
