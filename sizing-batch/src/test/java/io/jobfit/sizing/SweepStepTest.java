package io.jobfit.sizing;

import static org.assertj.core.api.Assertions.assertThat;

import com.holdenkarau.spark.testing.JavaRDDComparisons;
import io.jobfit.core.Problems;
import io.jobfit.core.advice.Advisor;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.backtest.FamilyScore;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.cluster.Site;
import io.jobfit.core.grid.FamilyGrid;
import io.jobfit.core.grid.Grid;
import io.jobfit.core.outcome.Past;
import io.jobfit.core.outcome.Steward.Review;
import io.jobfit.core.policy.Patterns;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.Run;
import io.jobfit.core.sitewide.SiteAdvice;
import io.jobfit.core.whatif.Profiles;
import io.jobfit.core.whatif.Survey;
import io.jobfit.store.ResultTable;
import io.jobfit.store.Store;
import io.jobfit.store.row.StoredAdvice;
import io.jobfit.store.row.StoredRun;
import io.jobfit.store.testing.Examples;
import io.jobfit.store.testing.StoreExtension;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The runs are made up. The end-to-end tests sweep real ones. */
@ExtendWith(StoreExtension.class)
class SweepStepTest {
  private final Store store;
  private final SparkSession spark;
  private final JavaSparkContext context;

  SweepStepTest(Store store, SparkSession spark, JavaSparkContext context) {
    this.store = store;
    this.spark = spark;
    this.context = context;
  }

  private void save(Run... runs) {
    store.runs(spark).save(context.parallelize(List.of(runs)).map(run -> new StoredRun(run, "/h")));
  }

  private JavaRDD<Recommendation> current() {
    return store.recommendations(spark).current().map(StoredAdvice::advice);
  }

  @Test
  void eachClusterIsAdvisedAsTheModelWouldWithItsOwnRunsAndDeclaration() throws IOException {
    Run first = Examples.run("a", "job_1", "f", 1000);
    Run failed = Examples.run("a", "job_2", Examples.lineage("f", null), Run.Status.FAILED, 90_000);
    Run elsewhere = Examples.run("b", "job_1", "f", 1000);
    save(first, failed, elsewhere);
    ClusterSpec declared = new ClusterSpec("a", 4, 23552, 4, null, null, null, null);
    store.meta().declare(declared);

    SweepResult result = new SweepStep(spark, store).run(Policy.DEFAULT);

    Site a = new Site(declared, Survey.of(first).merge(Survey.of(failed)));
    Site b = new Site(ClusterSpec.undeclared("b"), Survey.of(elsewhere));
    assertThat(store.meta().sites()).isEqualTo(Map.of("a", a, "b", b));
    JavaRDDComparisons.assertRDDEquals(
        context.parallelize(
            List.of(
                new Advisor(a, Policy.DEFAULT).advise(List.of(first, failed)),
                new Advisor(b, Policy.DEFAULT).advise(List.of(elsewhere)))),
        current());
    assertThat(store.profiles(spark).all().collect())
        .contains(Profiles.of(first, a).orElseThrow(), Profiles.of(elsewhere, b).orElseThrow());
    assertThat(result.subjects()).isEqualTo(2);
    assertThat(result.problems()).isEqualTo(Problems.NONE);
    assertThat(store.meta().completedSteps()).containsOnlyKeys("sweep");
  }

  @Test
  void theStagesOfAScriptAreOneSubjectAndSamplesAreNone() throws IOException {
    Run run = Examples.run("a", "job_3", "sampled", 1000);
    save(
        Examples.run("a", "job_1", Examples.lineage("one", "query"), Run.Status.SUCCEEDED, 1000),
        Examples.run("a", "job_2", Examples.lineage("two", "query"), Run.Status.SUCCEEDED, 20_000),
        new Run(
            run.cluster(),
            run.jobId(),
            run.name(),
            run.user(),
            run.queue(),
            run.status(),
            run.failure(),
            Run.Purpose.SAMPLE,
            run.generation(),
            run.uber(),
            run.submitMs(),
            run.launchMs(),
            run.finishMs(),
            null,
            run.maps(),
            run.reduces(),
            run.counters(),
            run.attempts(),
            run.lineage(),
            run.conf()));

    new SweepStep(spark, store).run(Policy.DEFAULT);

    assertThat(current().map(advice -> advice.subject() + " " + advice.runsSeen()).collect())
        .containsExactly("query 2");
  }

  @Test
  void aGridReplacesTheEarlierOneAndNoOtherResult() throws IOException {
    save(
        Examples.run("a", "job_1", "zürich", 1000),
        Examples.run("a", "job_2", "zürich", 90_000),
        Examples.run("a", "job_3", "bern", 1000));
    new SweepStep(spark, store).run(Policy.DEFAULT);
    GridStep step = new GridStep(spark, store);

    assertThat(step.run(grid("*"), Policy.DEFAULT))
        .isEqualTo(new GridResult(2, 4, 0, Problems.NONE, List.of()));
    step.run(grid("b*"), Policy.DEFAULT);

    assertThat(store.results(spark, ResultTable.GRID).all().map(FamilyGrid::family).collect())
        .containsExactly("bern");
    assertThat(store.results(spark, ResultTable.BACKTESTS).all().map(FamilyScore::family).collect())
        .containsExactly("zürich");
  }

  private static Grid grid(String jobs) {
    return new Grid(new Patterns(List.of(jobs)), List.of(), List.of(1, 2), List.of(1.0));
  }

  private static final class Fragile extends Model {
    Fragile() {
      super(Policy.DEFAULT);
    }

    @Override
    Review advise(List<Run> runs, Past past, List<SiteAdvice> siteDefaults, Site site) {
      if (runs.get(0).family().equals("odd")) {
        throw new ArithmeticException("/ by zero");
      }
      return super.advise(runs, past, siteDefaults, site);
    }
  }

  @Test
  void aSubjectThatThrowsIsNamedAndLosesItsOldAdviceWhileTheOthersGoOn() throws IOException {
    save(Examples.run("a", "job_1", "odd", 1000), Examples.run("a", "job_2", "even", 1000));
    new SweepStep(spark, store).run(Policy.DEFAULT);

    SweepResult result = new SweepStep(spark, store).run(new Fragile());

    assertThat(result.problems().count()).isEqualTo(1);
    assertThat(result.problems().first())
        .singleElement()
        .asString()
        .contains("odd", "cluster a", "/ by zero");
    assertThat(current().map(Recommendation::subject).collect()).containsExactly("even");
  }
}
