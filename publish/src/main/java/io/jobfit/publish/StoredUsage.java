package io.jobfit.publish;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.cost.DailyUsage;
import io.jobfit.core.cost.JobAccount;
import io.jobfit.core.outcome.AdviceHistory;
import io.jobfit.core.run.RunSummary;
import io.jobfit.store.ResultTable;
import io.jobfit.store.Store;
import java.util.List;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;

/** Works out each job's daily usage from its runs, deleted ones too, and from its advice. */
final class StoredUsage {
  private StoredUsage() {}

  /** One list for each family or script on each cluster. */
  static JavaRDD<List<DailyUsage>> of(
      SparkSession spark, Store store, JavaRDD<RunSummary> stored, JavaRDD<Recommendation> advice) {
    JavaPairRDD<Tuple2<String, String>, RunSummary> runs =
        stored
            .map(RunSummary::withoutDetail)
            .keyBy(RunSummary::jobId)
            .cogroup(store.results(spark, ResultTable.DELETED_RUNS).all().keyBy(RunSummary::jobId))
            .values()
            .flatMap(both -> JobAccount.distinctRuns(both._1(), both._2()).iterator())
            .keyBy(run -> new Tuple2<>(run.cluster(), run.unitKey()));
    return runs.cogroup(
            advice.keyBy(one -> new Tuple2<>(one.cluster(), one.unitKey())),
            store.recommendations(spark).past(),
            store
                .results(spark, ResultTable.SITE_SAVINGS)
                .all()
                .keyBy(one -> new Tuple2<>(one.cluster(), one.unitKey())))
        .values()
        .filter(job -> !Iterables.isEmpty(job._1()))
        .map(
            job ->
                new JobAccount(
                        Lists.newArrayList(job._1()),
                        Iterables.getFirst(job._2(), null),
                        Iterables.getOnlyElement(job._3(), AdviceHistory.NONE).versions().stream()
                            .map(AdviceHistory.AdviceVersion::outcome)
                            .toList(),
                        Lists.newArrayList(job._4()))
                    .days());
  }
}
