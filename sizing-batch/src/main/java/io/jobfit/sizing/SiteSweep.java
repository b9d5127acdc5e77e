package io.jobfit.sizing;

import io.jobfit.core.advice.ReportingPeriod;
import io.jobfit.core.policy.Policy;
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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

  /** What all runs of one subject have inherited, and for how long those of the period held it. */
  record Inherited(SiteFile file, TaskTime time) implements Serializable {
    Inherited plus(Inherited other) {
      return new Inherited(file.merge(other.file), time.plus(other.time));
    }
  }

  /** By cluster and subject. */
  static JavaPairRDD<Tuple2<String, String>, Inherited> inherited(
      JavaRDD<Run> runs, Map<String, ReportingPeriod> periods, int tasks) {
    return runs.filter(run -> run.purpose() == Run.Purpose.PRODUCTION)
        .mapToPair(
            run ->
                new Tuple2<>(
                    new Tuple2<>(run.cluster(), run.subject()),
                    new Inherited(
                        SiteFile.of(run),
                        Objects.requireNonNull(periods.get(run.cluster())).holds(run.startMs())
                            ? TaskTime.of(run)
                            : TaskTime.NONE)))
        .reduceByKey(Inherited::plus, tasks);
  }

  /** By cluster. The last sweep's advice joins that of the earlier ones here. */
  static Map<String, ClusterHistory> clusters(
      JavaPairRDD<Tuple2<String, String>, Inherited> subjects,
      Map<String, ReportingPeriod> periods,
      SparkSession spark,
      Store store) {
    ResultTable<SiteAdvice> past = store.results(spark, ResultTable.PAST_SITE_DEFAULTS);
    past.save(
        store
            .results(spark, ResultTable.SITE_DEFAULTS)
            .all()
            .union(store.results(spark, ResultTable.WITHHELD_SITE_DEFAULTS).all()));
    List<SiteAdvice> advised = past.all().collect();
    Map<String, ClusterHistory> clusters = new HashMap<>();
    subjects
        .mapToPair(subject -> new Tuple2<>(subject._1()._1(), subject._2().file()))
        .reduceByKey(SiteFile::merge, 1)
        .collectAsMap()
        .forEach(
            (name, file) ->
                clusters.put(
                    name,
                    new ClusterHistory(
                        Objects.requireNonNull(periods.get(name)),
                        file,
                        advised.stream()
                            .filter(advice -> advice.cluster().equals(name))
                            .toList())));
    return clusters;
  }

  /** Chooses the advice, and stores it with its exceptions. The standings are read three times. */
  static void save(
      JavaRDD<Standing> standings,
      Map<String, ClusterHistory> clusters,
      Policy policy,
      SparkSession spark,
      Store store) {
    Map<String, Choice> choices = new HashMap<>();
    List<SiteAdvice> withheld = new ArrayList<>();
    standings
        .mapToPair(standing -> new Tuple2<>(key(standing), Tally.of(standing)))
        .reduceByKey(Tally::plus, 1)
        .collectAsMap()
        .forEach(
            (key, tally) -> {
              ClusterHistory cluster = Objects.requireNonNull(clusters.get(tally.cluster()));
              Optional<Choice> choice =
                  tally.choose(cluster.file(), cluster.period(), policy.minGain());
              // A site default also reaches the jobs that run only once a month.
              if (cluster.period().days() >= policy.siteDefaultsAfterDays()) {
                choice.ifPresent(one -> choices.put(key, one));
              } else {
                choice.map(Choice::advice).ifPresent(withheld::add);
              }
            });
    JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
    store
        .results(spark, ResultTable.WITHHELD_SITE_DEFAULTS)
        .replace(context.parallelize(withheld, 1));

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
      advice.save(context.parallelize(choices.values().stream().map(Choice::advice).toList(), 1));
    }
  }

  /** A text, since an enum's hash differs between executors. */
  private static String key(Standing standing) {
    return standing.side().name() + " " + standing.cluster();
  }
}
