package io.jobfit.core.run;

import java.io.Serializable;
import java.util.Collections;
import java.util.List;

/**
 * A family's stored runs on one cluster.
 *
 * @param successes of those runs, the ones in production that succeeded
 * @param withConf of those successes, the ones whose settings are known
 */
public record FamilySummary(RunSummary latest, long runs, long successes, long withConf)
    implements Serializable {
  public static FamilySummary of(RunSummary run) {
    boolean success = run.status() == RunStatus.SUCCEEDED && run.purpose() == RunPurpose.PRODUCTION;
    return new FamilySummary(
        run.withoutDetail(), 1, success ? 1 : 0, success && run.hasConf() ? 1 : 0);
  }

  /** The same for all runs of a family. */
  public String key() {
    return latest.cluster() + "\0" + latest.family();
  }

  public FamilySummary plus(FamilySummary other) {
    return new FamilySummary(
        Collections.max(List.of(latest, other.latest), RunSummary.OLDEST_FIRST),
        runs + other.runs,
        successes + other.successes,
        withConf + other.withConf);
  }
}
