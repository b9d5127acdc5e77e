package io.jobfit.publish.table;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.cost.Accounts;
import io.jobfit.core.findings.Diagnosis;
import io.jobfit.core.grid.FamilyGrid;
import io.jobfit.core.sitewide.SiteAdvice;
import io.jobfit.core.sitewide.SiteException;
import io.jobfit.core.sizing.SizingResult;
import io.jobfit.store.ResultTable;
import io.jobfit.store.Store;
import io.jobfit.store.export.HistoryKey;
import io.jobfit.store.export.HistoryRows;
import io.jobfit.store.export.Part;
import io.jobfit.store.export.TableRows;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;

/** Where in the store the rows of the tables that all engines share come from. */
public final class SharedTables {
  private SharedTables() {}

  /** Those that grow with the history. */
  public static List<HistoryRows<?>> history(JavaRDD<HistoryKey> runs, JavaRDD<HistoryKey> files) {
    return List.of(
        new HistoryRows<>(HistoryTables.runs(), runs, (keys, store) -> store.summaries(keys)),
        new HistoryRows<>(HistoryTables.files(), files, (keys, store) -> store.files(keys)));
  }

  /** Those that are made anew each night. Reads nothing yet. */
  public static List<TableRows<?>> of(
      SparkSession spark,
      Store store,
      JavaRDD<Diagnosis> diagnoses,
      JavaRDD<Recommendation> advice,
      Accounts accounts) {

    JavaRDD<SizingResult> sizings = store.results(spark, ResultTable.SIZINGS).all();
    JavaRDD<SizingTables.Option> clusters = sizings.flatMap(SizingTables::options);
    return List.of(
        DiagnosisTables.timelines().of(Part.of(diagnoses, Diagnosis::timeline)),
        DiagnosisTables.phases().of(Part.of(diagnoses, Diagnosis::phases)),
        DiagnosisTables.findings(accounts).of(Part.of(diagnoses, Diagnosis::findings)),
        DiagnosisTables.unusualRuns(accounts)
            .of(store.results(spark, ResultTable.UNUSUAL_RUNS).all()),
        AdviceTables.recommendations(accounts).of(advice.flatMap(AdviceTables::changes)),
        AdviceTables.withheld(accounts).of(advice.flatMap(AdviceTables::withheldChanges)),
        AdviceTables.families(accounts).of(advice),
        ResultTables.grid()
            .of(Part.of(store.results(spark, ResultTable.GRID).all(), FamilyGrid::cells)),
        ResultTables.backtests().of(store.results(spark, ResultTable.BACKTESTS).all()),
        ResultTables.siteDefaults()
            .of(Part.of(store.results(spark, ResultTable.SITE_DEFAULTS).all(), SiteAdvice::lines)),
        ResultTables.withheldSiteDefaults()
            .of(
                Part.of(
                    store.results(spark, ResultTable.WITHHELD_SITE_DEFAULTS).all(),
                    SiteAdvice::lines)),
        ResultTables.siteExceptions()
            .of(
                Part.of(
                    store.results(spark, ResultTable.SITE_EXCEPTIONS).all(), SiteException::lines)),
        SizingTables.answers().of(sizings),
        SizingTables.problems().of(store.results(spark, ResultTable.SIZING_PROBLEMS).all()),
        SizingTables.candidates().of(clusters),
        SizingTables.settings().of(clusters.flatMap(SizingTables::lines)));
  }
}
