package io.jobfit.core.cost;

import io.jobfit.contract.FamilyKey;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.run.RunSummary;
import java.io.Serializable;
import java.util.stream.Stream;

/**
 * What a family or script is known by, and who ran it.
 *
 * @param family for a script, that of one of its stages
 */
public record JobLabel(String unitKey, String family, String name, String user, String queue)
    implements Serializable {
  public static JobLabel of(Recommendation advice) {
    return new JobLabel(
        advice.unitKey(), advice.family(), advice.jobName(), advice.user(), advice.queue());
  }

  public static JobLabel of(RunSummary run) {
    return new JobLabel(run.unitKey(), run.family(), run.name(), run.user(), run.queue());
  }

  /** What a pattern may name it by. */
  Stream<String> names() {
    return Stream.of(unitKey, family, name, FamilyKey.withoutHash(family));
  }
}
