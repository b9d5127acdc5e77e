package io.jobfit.sizing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.jobfit.core.Drift;
import io.jobfit.core.Problems;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.pricing.NodeCatalogue;
import io.jobfit.core.sizing.NodeEvidence;
import io.jobfit.core.sizing.Query;
import io.jobfit.core.sizing.SizingResult;
import io.jobfit.core.timings.Timings;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.testing.MadeUpRun;
import io.jobfit.mapreduce.testing.Queries;
import io.jobfit.store.ResultTable;
import io.jobfit.store.Store;
import io.jobfit.store.row.StoredRun;
import io.jobfit.store.testing.StoreExtension;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** On generated runs, a day apart. A job on the cluster that it ran on takes the time it took. */
@ExtendWith(StoreExtension.class)
class QueryStepIT {
  private static final Run LOAD = MadeUpRun.of("load", 1).with(run -> run.maps = 64).build();
  private static final Run REPORT = MadeUpRun.of("report", 2).build();
  private static final Run SLOW_REPORT =
      MadeUpRun.of("report", 3)
          .with(
              run -> {
                run.cluster = "backup";
                run.mapSeconds = 200;
              })
          .build();

  private final Store store;
  private final SparkSession spark;

  QueryStepIT(Store store, SparkSession spark) {
    this.store = store;
    this.spark = spark;
  }

  @BeforeEach
  void storeTheRuns(JavaSparkContext context) throws IOException {
    store
        .runs(spark)
        .save(
            context
                .parallelize(List.of(LOAD, REPORT, SLOW_REPORT))
                .map(run -> new StoredRun(run, "/h")));
    new ClusterStatsStep(spark, store).run(store.heads(spark), Drift.NONE);
  }

  private QueryStep.QueryStepResult answer(String cluster, Query... queries) throws IOException {
    return new QueryStep(spark, store)
        .run(
            store.heads(spark),
            List.of(queries),
            new NodeEvidence(NodeCatalogue.builtIn(), Timings.NONE, Map.of()),
            Policy.DEFAULT,
            cluster);
  }

  private Map<String, SizingResult> answers() {
    return store
        .results(spark, ResultTable.SIZINGS)
        .all()
        .keyBy(SizingResult::query)
        .collectAsMap();
  }

  private static void assertTakesToday(SizingResult answer, double seconds) {
    assertThat(answer.today().seconds()).isCloseTo(seconds, withinPercentage(1));
  }

  @Test
  void eachQueryIsAnsweredFromItsOwnJobsAndOneThatCannotBeIsNamed() throws IOException {
    QueryStep.QueryStepResult result =
        answer(
            "default",
            Queries.parse("both", "workload: [load, report]"),
            Queries.parse("gone", "\nworkload: no-such-job"),
            Queries.parse("recent", "workload: {last: 8h}"),
            Queries.parse(
                "hurried", "workload: load\nnodes: 4..8\nminimize: time\nsubject_to: {time: 1s}"));

    assertThat(result.answered()).isEqualTo(3);
    assertThat(result.withoutFit()).isEqualTo(1);
    assertThat(result.problems().first())
        .singleElement()
        .asString()
        .contains("gone.yaml:2", "no-such-job");
    Map<String, SizingResult> answers = answers();
    assertThat(answers).containsOnlyKeys("both", "recent", "hurried");
    assertTakesToday(answers.get("both"), LOAD.seconds() + REPORT.seconds());
    assertTakesToday(answers.get("recent"), REPORT.seconds());
    assertThat(answers.get("hurried").best()).isNull();
    assertThat(answers.get("hurried").nearestMiss().nodes()).isEqualTo(8);
  }

  @Test
  void aJobOfTwoClustersIsTheNamedClustersAndItsAnswerReplacesTheEarlierOnes() throws IOException {
    answer("default", Queries.parse("earlier", "workload: report"));
    assertTakesToday(answers().get("earlier"), REPORT.seconds());

    assertThat(answer("backup", Queries.parse("later", "workload: report")))
        .isEqualTo(new QueryStep.QueryStepResult(1, 0, Problems.NONE));

    assertThat(answers()).containsOnlyKeys("later");
    assertTakesToday(answers().get("later"), SLOW_REPORT.seconds());
  }
}
