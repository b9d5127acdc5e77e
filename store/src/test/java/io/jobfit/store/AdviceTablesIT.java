package io.jobfit.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.run.UnitKey;
import io.jobfit.store.row.StoredAdvice;
import io.jobfit.store.testing.Examples;
import io.jobfit.store.testing.StoreExtension;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(StoreExtension.class)
class AdviceTablesIT {
  private final Store store;
  private final JavaSparkContext context;
  private final RecommendationTable recommendations;

  AdviceTablesIT(Store store, SparkSession spark, JavaSparkContext context) {
    this.store = store;
    this.context = context;
    this.recommendations = store.recommendations(spark);
  }

  @Test
  void onlyTheLatestSweepsVersionsAreCurrentAndOlderOnesAreKept() {
    Recommendation newer = Examples.advice("a", "s", "v2", 1);
    advise(Examples.advice("a", "s", "v1", 1), Examples.advice("a", "gone", "v1", 1));
    advise(newer);

    assertThat(recommendations.current().collect())
        .containsExactly(new StoredAdvice(newer, "proposed"));
    assertThat(recommendations.all().count()).isEqualTo(3);
  }

  @Test
  void adviceThatIsGivenAgainKeepsItsStateAndTakesTheNewEstimate() throws IOException {
    advise(Examples.advice("a", "s", "v1", 1));
    try (Table table = store.connection().getTable(Schema.RECOMMENDATIONS.table())) {
      table.put(
          new Put(Keys.texts("s", "a", "v1"))
              .addColumn(Schema.DATA, Bytes.toBytes("state"), Bytes.toBytes("applied")));
    }
    Recommendation again = Examples.advice("a", "s", "v1", 2);
    advise(again);

    assertThat(recommendations.current().collect())
        .containsExactly(new StoredAdvice(again, "applied"));
  }

  private void advise(Recommendation... answers) {
    JavaRDD<Recommendation> all = context.parallelize(List.of(answers));
    recommendations.save(all.map(Examples::review));
    recommendations.retain(all.map(advice -> new UnitKey(advice.cluster(), advice.unitKey())));
  }
}
