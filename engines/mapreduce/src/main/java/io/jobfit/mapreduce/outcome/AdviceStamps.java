package io.jobfit.mapreduce.outcome;

import io.jobfit.contract.Fields;
import io.jobfit.contract.Stamps;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.run.Run;
import java.util.Map;

/** What jobfit's stamps say of a run. */
final class AdviceStamps {
  private AdviceStamps() {}

  static boolean with(String version, Run run) {
    return version.equals(Observation.confOf(run).text(Stamps.RECOMMENDATION));
  }

  /** Whether the tuner changed it, so that its settings are not those that its user submits. */
  static boolean byTheTuner(Run run) {
    return Observation.confOf(run).entry(Stamps.REPLACED) != null;
  }

  /** The values that the tuner replaced. A stamp that is damaged names none. */
  static Map<String, String> replaced(Run run) {
    try {
      return Fields.of(Observation.confOf(run).textOrEmpty(Stamps.REPLACED));
    } catch (IllegalArgumentException damaged) {
      return Map.of();
    }
  }
}
