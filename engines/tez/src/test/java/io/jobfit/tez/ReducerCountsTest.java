package io.jobfit.tez;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.jobfit.core.engine.JobPredictor;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.whatif.WhatIf;
import io.jobfit.dag.engine.DagJob;
import io.jobfit.dag.engine.DagPredictor;
import io.jobfit.dag.engine.Overrides;
import io.jobfit.tez.advice.TezRisk;
import io.jobfit.tez.run.TezRun;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReducerCountsTest {
  private static final String EACH = "hive.exec.reducers.bytes.per.reducer";

  /** Four maps read 800 MB, and each reducer gets 200 MB. Hive's default is 256 MB. */
  private static MadeUpSession withReducers(int count, int tableRowsEach) {
    MadeUpSession session = new MadeUpSession(Map.of());
    session.reducers = count;
    session.shuffleMbEach = 800 / count;
    session.tableRowsEach = tableRowsEach;
    return session;
  }

  private static int reducers(TezRun run, double inputScale, Map<String, String> settings) {
    var scenario =
        new TezModeler(Histories.cluster(List.of(run)))
            .predictor(run, List.of(run), Policy.DEFAULT)
            .scenario(WhatIf.of(List.copyOf(settings.entrySet()), inputScale, null));
    return ((DagPredictor<?>.DagScenario) scenario).forecast().stages().get(1).tasks();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "SELECT shop, count(*) FROM sales GROUP BY shop | 4 | 0 | 7 | 7",
        "CREATE TABLE days AS SELECT day FROM sales DISTRIBUTE BY day | 4 | 100 | 7 | 7",
        "CREATE TABLE days CLUSTERED BY (day) INTO 4 BUCKETS AS SELECT day FROM sales | 4 | 100 | 4"
            + " | 4",
        "INSERT INTO days SELECT day FROM sales | 4 | 100 | 4 | 4",
        "INSERT INTO days SELECT day, count(*) FROM sales GROUP BY day | 64 | 5 | 64 | 64",
        "INSERT INTO days SELECT day, count(*) FROM sales GROUP BY day | 4 | 5 | 4 | 7",
        "SELECT day FROM sales ORDER BY day | 1 | 0 | 1 | 1"
      })
  void onlyHivesEstimatesFollowTheBytesForEachReducer(
      String query, int count, int tableRowsEach, int withHalfTheBytes, int withTwiceTheInput) {
    TezRun run = withReducers(count, tableRowsEach).dag(query, Map.of()).runs().get(0);

    // Four reducers stand for an estimate of three and a half.
    assertThat(reducers(run, 1, Map.of(EACH, "128000000"))).isEqualTo(withHalfTheBytes);
    assertThat(reducers(run, 2, Map.of())).isEqualTo(withTwiceTheInput);
  }

  @Test
  void aForcedCountStaysWhetherOrNotTheHistoryShowsItsSetting() {
    TezRun shown =
        withReducers(4, 0)
            .dag(MadeUpSession.QUERY, Map.of("mapreduce.job.reduces", "4"))
            .runs()
            .get(0);
    MadeUpSession unseen = withReducers(100, 0);
    unseen.showsOwnSettings = false;

    assertThat(reducers(shown, 1, Map.of(EACH, "128000000"))).isEqualTo(4);
    assertThat(reducers(unseen.dag().runs().get(0), 1, Map.of(EACH, "128000000"))).isEqualTo(100);
  }

  @Test
  void aCountThatTezMayAdjustIsAnEstimateEvenWhereItWritesATable() {
    MadeUpSession session = withReducers(4, 100);
    session.reducerManager = "org.apache.tez.dag.library.vertexmanager.ShuffleVertexManager";
    TezRun run =
        session
            .dag(
                "INSERT INTO days SELECT day FROM sales",
                Map.of("hive.tez.auto.reducer.parallelism", "true"))
            .runs()
            .get(0);

    assertThat(reducers(run, 1, Map.of(EACH, "128000000"))).isEqualTo(7);
  }

  /** Hive has merged the second insert's shuffle for the buckets with that for its groups. */
  @ParameterizedTest
  @ValueSource(ints = {3, 4})
  void aRealInsertIntoFiveBucketsGainsNothingFromOtherBytesForEachReducer(int dag)
      throws IOException {
    TezRun run = Histories.runs(Histories.recorded("protobuf")).get(dag);
    JobPredictor.Scenario larger = Histories.whatIf(run, Map.of(EACH, "256000000"));
    DagJob job =
        new TezModeler(Histories.cluster(List.of(run))).fit(run, List.of(run), Policy.DEFAULT);

    assertThat(larger.predict().estimate().seconds())
        .isCloseTo(run.seconds(), withinPercentage(0.01));
    assertThat(larger.warnings())
        .singleElement()
        .asString()
        .contains("Reducer 2 keeps its 5 tasks");
    assertThat(job.permits(Overrides.NONE.with(EACH, "256000000"), Set.of(TezRisk.values())))
        .isFalse();
  }
}
