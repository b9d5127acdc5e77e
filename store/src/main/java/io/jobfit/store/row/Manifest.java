package io.jobfit.store.row;

import io.jobfit.core.advice.Recommendation.Verdict;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a snapshot holds, and the state of the store when it was written.
 *
 * @param parts how many files its values, its index and its names are each split into
 * @param steps when each step last ran to its end
 * @param files how many files the ledger has, by what became of them
 * @param verdicts how many subjects have each kind of answer
 */
public record Manifest(
    int format,
    int parts,
    Map<String, Instant> steps,
    long runs,
    long families,
    Map<SourceEntry.Outcome, Long> files,
    Map<Verdict, Long> verdicts,
    Map<String, StoredCluster> clusters) {

  public Manifest {
    steps = sorted(steps);
    files = sorted(files);
    verdicts = sorted(verdicts);
    clusters = sorted(clusters);
  }

  public long files(SourceEntry.Outcome outcome) {
    return files.getOrDefault(outcome, 0L);
  }

  public long units(Verdict verdict) {
    return verdicts.getOrDefault(verdict, 0L);
  }

  private static <K, V> Map<K, V> sorted(Map<K, V> entries) {
    return Collections.unmodifiableMap(new TreeMap<>(entries));
  }
}
