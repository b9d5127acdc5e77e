package io.jobfit.publish;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.Recommendation.Verdict;
import io.jobfit.core.cost.Accounts;
import io.jobfit.core.findings.Diagnosis;
import io.jobfit.core.findings.Finding;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/** One finding, with the family that it is about. */
public record FoundFault(
    String cluster, String jobName, String family, String user, Finding finding)
    implements Serializable {
  private static final int SHOWN = 5;

  /** Of the jobs that are left alone, by the worth of the memory that one run wastes. */
  static List<FoundFault> costliest(
      JavaRDD<Recommendation> advice, JavaRDD<Diagnosis> diagnoses, Accounts accounts) {
    return List.copyOf(
        diagnoses
            .flatMapToPair(
                one ->
                    one.findings().stream()
                        .map(
                            finding ->
                                new Tuple2<>(
                                    one.cluster() + "\0" + one.unitKey(),
                                    new FoundFault(
                                        one.cluster(),
                                        one.jobName(),
                                        one.family(),
                                        one.user(),
                                        finding)))
                        .iterator())
            .subtractByKey(
                advice
                    .filter(one -> one.verdict() != Verdict.LEAVE_ALONE)
                    .mapToPair(one -> new Tuple2<>(one.cluster() + "\0" + one.unitKey(), true)))
            .values()
            .takeOrdered(SHOWN, new CostliestFirst(accounts)));
  }

  private static record CostliestFirst(Accounts accounts)
      implements Comparator<FoundFault>, Serializable {

    @Override
    public int compare(FoundFault a, FoundFault b) {
      return Comparator.comparingDouble(
              (FoundFault one) ->
                  -Objects.requireNonNullElse(one.finding().gbSeconds(), 0.0)
                      * accounts.weight(one.cluster()))
          .thenComparing(FoundFault::family)
          .thenComparing(one -> one.finding().detail())
          .compare(a, b);
    }
  }
}
