package io.jobfit.publish;

import io.jobfit.core.sitewide.SiteAdvice;
import io.jobfit.core.sitewide.SiteException;
import io.jobfit.publish.table.ResultTables;
import io.jobfit.store.ResultTable;
import io.jobfit.store.Store;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;

/**
 * The advice for the site files, by cluster and side.
 *
 * @param withheld the advice that waits for a longer history
 * @param firstExceptions the first few of each cluster, in the order of {@code site_exceptions}
 */
public record SiteChanges(
    List<SiteAdvice> advice, List<SiteAdvice> withheld, List<SiteException> firstExceptions) {
  private static final int SHOWN = 10;

  private static List<SiteAdvice> inOrder(JavaRDD<SiteAdvice> stored) {
    return stored.collect().stream()
        .sorted(Comparator.comparing(SiteAdvice::cluster).thenComparing(SiteAdvice::side))
        .toList();
  }

  static SiteChanges of(SparkSession spark, Store store) {
    List<SiteAdvice> advice = inOrder(store.results(spark, ResultTable.SITE_DEFAULTS).all());
    JavaRDD<SiteException> exceptions = store.results(spark, ResultTable.SITE_EXCEPTIONS).all();
    Comparator<SiteException> byKey =
        (Comparator<SiteException> & Serializable)
            (a, b) -> ResultTables.key(a).compareTo(ResultTables.key(b));
    return new SiteChanges(
        advice,
        inOrder(store.results(spark, ResultTable.WITHHELD_SITE_DEFAULTS).all()),
        advice.stream()
            .filter(one -> one.exceptions() > 0)
            .map(SiteAdvice::cluster)
            .distinct()
            .flatMap(
                cluster ->
                    exceptions
                        .filter(job -> job.cluster().equals(cluster))
                        .takeOrdered(SHOWN, byKey)
                        .stream())
            .toList());
  }
}
