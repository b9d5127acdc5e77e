package io.jobfit.sizing;

import static org.assertj.core.api.Assertions.assertThat;

import com.holdenkarau.spark.testing.JavaRDDComparisons;
import io.jobfit.core.Drift;
import io.jobfit.core.Problems;
import io.jobfit.core.advice.Activity;
import io.jobfit.core.advice.Advisor;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.backtest.FamilyScore;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.engine.Engine;
import io.jobfit.core.engine.Engines;
import io.jobfit.core.engine.JobModeler;
import io.jobfit.core.grid.FamilyGrid;
import io.jobfit.core.grid.Grid;
import io.jobfit.core.policy.Objective;
import io.jobfit.core.policy.Patterns;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.run.RunStatus;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.sizing.MapReduceSimulator;
import io.jobfit.mapreduce.whatif.ClusterStatsCollector;
import io.jobfit.store.Heads;
import io.jobfit.store.ResultTable;
import io.jobfit.store.Store;
import io.jobfit.store.row.StoredAdvice;
import io.jobfit.store.row.StoredRun;
import io.jobfit.store.testing.Examples;
import io.jobfit.store.testing.StoreExtension;
import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The runs are made up. The end-to-end tests sweep real ones. */
@ExtendWith(StoreExtension.class)
class AdviceStepIT {
  private final Store store;
  private final SparkSession spark;
  private final JavaSparkContext context;

  AdviceStepIT(Store store, SparkSession spark, JavaSparkContext context) {
    this.store = store;
    this.spark = spark;
    this.context = context;
  }

  private void save(Run... runs) {
    store.runs(spark).save(context.parallelize(List.of(runs)).map(run -> new StoredRun(run, "/h")));
  }

  private SweepResult sweep() throws IOException {
    return sweep(store.engines(), Policy.DEFAULT, Drift.NONE);
  }

  private SweepResult sweep(Engines engines, Policy policy, Drift drift) throws IOException {
    try (Heads heads = store.heads(spark)) {
      return new AdviceStep(spark, store, engines)
          .run(heads, new ClusterStatsStep(spark, store).run(heads, drift), policy, drift);
    }
  }

  private JavaRDD<Recommendation> current() {
    return store.recommendations(spark).current().map(StoredAdvice::advice);
  }

  @Test
  void eachClusterIsAdvisedAsTheModelWouldWithItsOwnRunsAndDeclaration() throws IOException {
    Run first = Examples.run("a", "job_1", "f", 1000);
    Run failed = Examples.run("a", "job_2", Examples.lineage("f", null), RunStatus.FAILED, 90_000);
    Run elsewhere = Examples.run("b", "job_1", "f", 1000);
    save(first, failed, elsewhere);
    ClusterSpec declared = new ClusterSpec("a", 4, 23552, 4, null, null, null, null);
    store.meta().declare(declared);

    SweepResult result = sweep();

    ClusterContext a =
        new ClusterContext(
            declared, ClusterStatsCollector.of(first).merge(ClusterStatsCollector.of(failed)));
    ClusterContext b =
        new ClusterContext(ClusterSpec.undeclared("b"), ClusterStatsCollector.of(elsewhere));
    assertThat(store.meta().clusters()).isEqualTo(Map.of("a", a, "b", b));
    JavaRDDComparisons.assertRDDEquals(
        context.parallelize(
            List.of(
                new Advisor<>(MapReduceEngine.INSTANCE, a, Policy.DEFAULT)
                    .advise(List.of(first, failed)),
                new Advisor<>(MapReduceEngine.INSTANCE, b, Policy.DEFAULT)
                    .advise(List.of(elsewhere)))),
        current().map(advice -> advice.with(Activity.NONE)));
    assertThat(result.units()).isEqualTo(2);
    assertThat(result.problems()).isEqualTo(Problems.NONE);
  }

  @Test
  void theStagesOfAScriptAreOneSubjectAndSamplesAreNone() throws IOException {
    Run run = Examples.run("a", "job_3", "sampled", 1000);
    save(
        Examples.run("a", "job_1", Examples.lineage("one", "query"), RunStatus.SUCCEEDED, 1000),
        Examples.run("a", "job_2", Examples.lineage("two", "query"), RunStatus.SUCCEEDED, 20_000),
        new Run(
            run.cluster(),
            run.jobId(),
            run.name(),
            run.user(),
            run.queue(),
            run.status(),
            run.failure(),
            RunPurpose.SAMPLE,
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

    sweep();

    assertThat(current().map(advice -> advice.unitKey() + " " + advice.runsSeen()).collect())
        .containsExactly("query 1");
  }

  @Test
  void aGridReplacesTheEarlierOneAndNoOtherResult() throws IOException {
    save(
        Examples.run("a", "job_1", "zürich", 1000),
        Examples.run("a", "job_2", "zürich", 90_000),
        Examples.run("a", "job_3", "bern", 1000));
    sweep();
    GridStep step = new GridStep(spark, store);

    assertThat(step.run(store.heads(spark), grid("*"), Policy.DEFAULT))
        .isEqualTo(new GridResult(2, 4, 0, Problems.NONE, List.of()));
    step.run(store.heads(spark), grid("b*"), Policy.DEFAULT);

    assertThat(store.results(spark, ResultTable.GRID).all().map(FamilyGrid::family).collect())
        .containsExactly("bern");
    assertThat(store.results(spark, ResultTable.BACKTESTS).all().map(FamilyScore::family).collect())
        .containsExactly("zürich");
  }

  private static Grid grid(String jobs) {
    return new Grid(new Patterns(List.of(jobs)), List.of(), List.of(1, 2), List.of(1.0));
  }

  /** MapReduce, but for a model that throws on the family "odd". */
  private record Fragile(Object real) implements InvocationHandler, Serializable {
    static <T> T wrap(Class<T> type, Object real) {
      return type.cast(
          Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, new Fragile(real)));
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] args)
        throws ReflectiveOperationException {
      if (method.getName().equals("fit") && ((Run) args[0]).family().equals("odd")) {
        throw new ArithmeticException("/ by zero");
      }
      Object result = method.invoke(real, args);
      return result instanceof JobModeler ? wrap(JobModeler.class, result) : result;
    }
  }

  @Test
  void aSubjectThatThrowsIsNamedAndLosesItsOldAdviceWhileTheOthersGoOn() throws IOException {
    save(Examples.run("a", "job_1", "odd", 1000), Examples.run("a", "job_2", "even", 1000));
    sweep();

    SweepResult result =
        sweep(
            new Engines(
                List.of((Engine<?>) Fragile.wrap(Engine.class, MapReduceEngine.INSTANCE)),
                new MapReduceSimulator()),
            Policy.DEFAULT.with(Objective.TIME),
            Drift.NONE);

    assertThat(result.problems().count()).isEqualTo(1);
    assertThat(result.problems().first())
        .singleElement()
        .asString()
        .contains("odd", "cluster a", "/ by zero");
    assertThat(current().map(Recommendation::unitKey).collect()).containsExactly("even");
  }
}
