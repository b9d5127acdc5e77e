package io.jobfit.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.jobfit.core.advice.ReportingPeriod;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.outcome.AdviceHistory;
import io.jobfit.core.outcome.Outcome;
import io.jobfit.core.outcome.RecommendationManager;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.sitewide.CandidateImpact;
import io.jobfit.core.sitewide.CandidateTotals;
import io.jobfit.core.sitewide.InheritedSettings;
import io.jobfit.core.sitewide.SiteAdvice;
import io.jobfit.core.sitewide.SiteException;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.settings.SparkSettings;
import io.jobfit.spark.testing.MadeUpApplication;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Generated applications on a site whose executors have 8 GB by default. */
class SparkSiteDefaultsTest {
  private static final ClusterContext CLUSTER = ClusterContext.unknown("c");
  private final SparkSiteDefaults file = new SparkSiteDefaults();

  private static SparkRun run(String family, Consumer<MadeUpApplication> change) {
    MadeUpApplication application = MadeUpApplication.wasteful();
    application.family = family;
    change.accept(application);
    return application.run();
  }

  @Test
  void theHeapFallsToWhatMostNeedAndTheOthersAreExceptions() {
    List<SparkRun> runs =
        List.of(
            run("a", one -> {}),
            run("b", one -> {}),
            run("c", one -> {}),
            run("unmeasured", one -> one.peakHeapMb = null),
            run(
                "own",
                one -> one.set("spark.executor.memory", "20g", SparkSettings.Source.OPTION)));
    InheritedSettings site =
        runs.stream().map(file::inherited).reduce(InheritedSettings::merge).orElseThrow();
    List<CandidateImpact> impacts =
        runs.stream()
            .flatMap(
                run ->
                    file
                        .judge(List.of(run), file.inherited(run), site, CLUSTER, Policy.DEFAULT)
                        .stream())
            .toList();
    CandidateTotals.Choice choice =
        impacts.stream()
            .map(CandidateTotals::of)
            .reduce(CandidateTotals::plus)
            .orElseThrow()
            .choose(site, new ReportingPeriod(0, 0), 0.1)
            .orElseThrow();

    assertThat(choice.advice().lines())
        .containsExactly(
            new SiteAdvice.SettingChange("spark.executor.memory", "8g", "2g"),
            new SiteAdvice.SettingChange("spark.executor.memoryOverhead", "", "819m"));
    // Three applications of ten executors, for 120 s.
    assertThat(choice.advice().gbHoursSaved())
        .isCloseTo(3 * 10 * 6 * 120 / 3600.0, withinPercentage(0.1));
    List<SiteException> exceptions =
        impacts.stream()
            .flatMap(impact -> impact.exceptionOn(choice.candidate()).stream())
            .toList();
    assertThat(exceptions).extracting(SiteException::unitKey).containsExactly("unmeasured", "own");
    assertThat(exceptions.get(1).lines())
        .containsExactly(new SiteException.SettingValue("spark.executor.memoryOverhead", "2g"));

    SparkRun later =
        run(
            "a",
            one -> {
              one.day = 1;
              one.set("spark.executor.memory", "2g").set("spark.executor.memoryOverhead", "819m");
            });
    assertThat(
            new RecommendationManager<>(SparkEngine.INSTANCE, CLUSTER, Policy.DEFAULT)
                .review(List.of(runs.get(0), later), AdviceHistory.NONE, List.of(choice.advice()))
                .outcomes())
        .singleElement()
        .matches(
            outcome ->
                outcome.version().startsWith("site-")
                    && outcome.state() == Outcome.OutcomeState.CONFIRMED);
  }

  @Test
  void valuesThatMostFamiliesDoNotShareAreNotTheSites() {
    SparkRun first = run("a", one -> {});
    InheritedSettings site =
        file.inherited(first)
            .merge(file.inherited(run("b", one -> one.set("spark.executor.memory", "6g"))));
    assertThat(file.judge(List.of(first), file.inherited(first), site, CLUSTER, Policy.DEFAULT))
        .isEmpty();
  }
}
