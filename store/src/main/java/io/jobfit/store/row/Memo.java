package io.jobfit.store.row;

import io.jobfit.contract.Hashes;
import io.jobfit.core.Problems;
import io.jobfit.core.run.RunKey;
import io.jobfit.core.run.RunSummary;
import io.jobfit.core.run.UnitKey;
import io.jobfit.core.run.UnitRuns;
import java.io.Serializable;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a step's results for one family or script were worked out from.
 *
 * @param fingerprint of the inputs that may not change
 * @param latestMs the start of the latest run at that time
 * @param runs the digest of each run that they rest on, by job id
 * @param counts what the step reports of them
 */
public record Memo(
    UnitKey key,
    String fingerprint,
    long latestMs,
    Map<String, Long> runs,
    List<Long> counts,
    Problems problems)
    implements Serializable {

  /** For results that are yet to be worked out from these runs of the unit, in this order. */
  public static Memo wanted(UnitKey key, List<?> inputs, UnitRuns unit, List<RunSummary> runs) {
    Map<String, Long> digests = new LinkedHashMap<>();
    runs.forEach(run -> digests.put(run.jobId(), unit.digest(run)));
    return new Memo(
        key,
        Hashes.of(inputs.toString()),
        unit.latest().startMs(),
        digests,
        List.of(),
        Problems.NONE);
  }

  public List<RunKey> runKeys() {
    return runs.keySet().stream().map(jobId -> new RunKey(key.cluster(), jobId)).toList();
  }

  /** Once they are, from those of its runs that are named. */
  public Memo done(Collection<String> jobIds, List<Long> itsCounts, Problems itsProblems) {
    Map<String, Long> used = new LinkedHashMap<>(runs);
    used.keySet().retainAll(jobIds);
    return new Memo(key, fingerprint, latestMs, used, itsCounts, itsProblems);
  }

  /**
   * Whether its results will do for what is wanted: the inputs are equal, and its runs as they
   * were.
   */
  public boolean serves(Memo wanted) {
    return fingerprint.equals(wanted.fingerprint)
        && wanted.runs.entrySet().containsAll(runs.entrySet());
  }
}
