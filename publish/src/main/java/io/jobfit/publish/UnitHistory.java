package io.jobfit.publish;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.cost.DailyUsage;
import io.jobfit.core.cost.JobAccount;
import io.jobfit.core.cost.Teams;
import io.jobfit.core.outcome.AdviceHistory;
import io.jobfit.core.outcome.Outcome;
import io.jobfit.core.run.FamilySummary;
import io.jobfit.core.run.RunSelection;
import io.jobfit.core.run.RunSummary;
import io.jobfit.core.sitewide.SiteSaving;
import io.jobfit.publish.format.Tasks;
import io.jobfit.publish.history.RunPackWriter;
import io.jobfit.publish.report.FamilyRuns;
import io.jobfit.store.ResultTable;
import io.jobfit.store.Store;
import io.jobfit.store.row.PackedRun;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * All that is published of the runs of one family or script on one cluster. It is made in one pass
 * over their summaries.
 *
 * @param usage of its deleted runs too
 * @param recent where the runs lie that a question loads
 */
record UnitHistory(
    String cluster,
    String unitKey,
    List<DailyUsage> usage,
    List<FamilySummary> families,
    List<FamilyRuns> forReport,
    List<PackedRun> recent)
    implements Serializable {
  private static final int HEADS_PER_TASK = 25_000;

  /** The stored heads are read twice, so persist them. */
  static JavaRDD<UnitHistory> all(
      SparkSession spark,
      Store store,
      JavaRDD<EncodedHead> stored,
      JavaRDD<Recommendation> advice,
      JavaPairRDD<Tuple2<String, String>, AdviceHistory> past,
      RunPackWriter.Places places,
      Teams teams)
      throws IOException {
    int tasks = Math.max(Tasks.perStage(stored), Math.toIntExact(stored.count() / HEADS_PER_TASK));
    return stored
        .union(
            store
                .history(spark)
                .deletedRuns(store.meta().clusters().keySet())
                .map(EncodedHead::ofDeleted))
        .groupBy(head -> head.key().key(), tasks)
        .flatMap(sameId -> EncodedHead.chargedOnce(Lists.newArrayList(sameId._2())).iterator())
        .keyBy(head -> new Tuple2<>(head.key().cluster(), head.unitKey()))
        .cogroup(
            advice.keyBy(one -> new Tuple2<>(one.cluster(), one.unitKey())),
            past,
            store
                .results(spark, ResultTable.SITE_SAVINGS)
                .all()
                .keyBy(one -> new Tuple2<>(one.cluster(), one.unitKey())),
            tasks)
        .values()
        .filter(unit -> !Iterables.isEmpty(unit._1()))
        .map(
            unit ->
                of(
                    unit._1(),
                    Iterables.getFirst(unit._2(), null),
                    Iterables.getOnlyElement(unit._3(), AdviceHistory.NONE),
                    Lists.newArrayList(unit._4()),
                    places,
                    teams));
  }

  private static UnitHistory of(
      Iterable<EncodedHead> heads,
      @Nullable Recommendation advice,
      AdviceHistory past,
      List<SiteSaving> savings,
      RunPackWriter.Places places,
      Teams teams) {
    List<RunSummary> stored = new ArrayList<>();
    List<RunSummary> charged = new ArrayList<>();
    for (EncodedHead head : heads) {
      RunSummary run = head.summary();
      if (head.stored()) {
        stored.add(run);
      }
      if (head.charged()) {
        charged.add(run);
      }
    }
    charged.sort(RunSummary.OLDEST_FIRST);
    List<Outcome> outcomes =
        past.versions().stream().map(AdviceHistory.AdviceVersion::outcome).toList();
    EncodedHead any = heads.iterator().next();
    return new UnitHistory(
        any.key().cluster(),
        any.unitKey(),
        charged.isEmpty() ? List.of() : new JobAccount(charged, advice, outcomes, savings).days(),
        List.copyOf(
            stored.stream()
                .map(FamilySummary::of)
                .collect(Collectors.toMap(FamilySummary::key, one -> one, FamilySummary::plus))
                .values()),
        FamilyRuns.of(stored, teams),
        stored.stream().collect(Collectors.groupingBy(RunSummary::purpose)).values().stream()
            .flatMap(runs -> RunSelection.choose(runs).stream())
            .sorted(RunSummary.OLDEST_FIRST)
            .map(places::of)
            .toList());
  }
}
