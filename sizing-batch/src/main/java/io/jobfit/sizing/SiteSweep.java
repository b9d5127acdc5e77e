package io.jobfit.sizing;

import io.jobfit.core.run.Run;
import io.jobfit.core.sitewide.SiteAdvice;
import io.jobfit.core.sitewide.SiteFile;
import io.jobfit.core.sitewide.Standing;
import io.jobfit.core.sitewide.Tally;
import io.jobfit.core.sitewide.Tally.Choice;
import io.jobfit.core.sitewide.TaskTime;
import io.jobfit.store.ResultTable;
import io.jobfit.store.Store;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;

/**
 * The aggregations behind the advice for each cluster's site file. The driver sees one site file
 * for each cluster, and one tally for each of its sides.
 */
final class SiteSweep {
  private SiteSweep() {}

  /** What all runs of one subject have inherited. */
  record Inherited(SiteFile file, TaskTime time) implements Serializable {
    Inherited plus(Inherited other) {
      return new Inherited(file.merge(other.file), time.plus(other.time));
    }
  }

  /** By cluster and subject. */
  static JavaPairRDD<Tuple2<String, String>, Inherited> inherited(JavaRDD<Run> runs, int tasks) {
    return runs.filter(run -> run.purpose() == Run.Purpose.PRODUCTION)
        .mapToPair(
            run ->
                new Tuple2<>(
                    new Tuple2<>(run.cluster(), run.subject()),
                    new Inherited(SiteFile.of(run), TaskTime.of(run))))
        .reduceByKey(Inherited::plus, tasks);
  }

  /** By cluster. */
  static Map<String, SiteFile> files(JavaPairRDD<Tuple2<String, String>, Inherited> subjects) {
    return new HashMap<>(
        subjects
            .mapToPair(subject -> new Tuple2<>(subject._1()._1(), subject._2().file()))
            .reduceByKey(SiteFile::merge, 1)
            .collectAsMap());
  }

  /** Chooses the advice, and stores it with its exceptions. The standings are read three times. */
  static void save(
      JavaRDD<Standing> standings,
      Map<String, SiteFile> files,
      double minGain,
      SparkSession spark,
      Store store) {
    Map<String, Choice> choices = new HashMap<>();
    standings
        .mapToPair(standing -> new Tuple2<>(key(standing), Tally.of(standing)))
        .reduceByKey(Tally::plus, 1)
        .collectAsMap()
        .forEach(
            (key, tally) ->
                tally
                    .choose(files.getOrDefault(tally.cluster(), SiteFile.UNKNOWN), minGain)
                    .ifPresent(choice -> choices.put(key, choice)));

    // If the sweep dies here, no advice is left beside the exceptions to another.
    ResultTable<SiteAdvice> advice = store.results(spark, ResultTable.SITE_DEFAULTS);
    advice.clear();
    store
        .results(spark, ResultTable.SITE_EXCEPTIONS)
        .replace(
            standings.flatMap(
                standing ->
                    Optional.ofNullable(choices.get(key(standing)))
                        .flatMap(choice -> standing.exemptionOn(choice.rung()))
                        .stream()
                        .iterator()));
    if (!choices.isEmpty()) {
      advice.replace(
          JavaSparkContext.fromSparkContext(spark.sparkContext())
              .parallelize(choices.values().stream().map(Choice::advice).toList(), 1));
    }
  }

  /** A text, since an enum's hash differs between executors. */
  private static String key(Standing standing) {
    return standing.side().name() + " " + standing.cluster();
  }
}
