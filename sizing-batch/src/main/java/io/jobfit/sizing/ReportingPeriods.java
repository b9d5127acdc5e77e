package io.jobfit.sizing;

import io.jobfit.core.advice.ReportingPeriod;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.run.RunSummary;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/** Finds the days that each cluster's daily figures are taken over. */
final class ReportingPeriods {
  private ReportingPeriods() {}

  /**
   * By cluster. A run from a clock that is far ahead does not end the period, unless all are so.
   */
  static Map<String, ReportingPeriod> of(JavaRDD<RunSummary> summaries, Instant now) {
    long latestMs = now.plus(Duration.ofDays(1)).toEpochMilli();
    JavaPairRDD<String, Long> starts =
        summaries
            .filter(summary -> summary.purpose() == RunPurpose.PRODUCTION)
            .mapToPair(summary -> new Tuple2<>(summary.cluster(), summary.startMs()));
    Map<String, Long> last =
        new HashMap<>(
            starts
                .reduceByKey(
                    (a, b) -> (a > latestMs) == (b > latestMs) ? Math.max(a, b) : Math.min(a, b), 1)
                .collectAsMap());
    Map<String, ReportingPeriod> periods = new HashMap<>();
    starts
        .filter(start -> ReportingPeriod.reaches(last.getOrDefault(start._1(), 0L), start._2()))
        .reduceByKey(Math::min, 1)
        .collectAsMap()
        .forEach(
            (cluster, first) ->
                periods.put(
                    cluster, new ReportingPeriod(first, last.getOrDefault(cluster, first))));
    return periods;
  }
}
