package io.jobfit.core.run;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The summaries of one family's or script's runs on one cluster.
 *
 * @param runs at least one, oldest first
 * @param digests by job id. A run's digest changes with anything that is stored of it
 */
public record UnitRuns(List<RunSummary> runs, Map<String, Long> digests) implements Serializable {
  public UnitKey key() {
    return new UnitKey(latest().cluster(), latest().unitKey());
  }

  public RunSummary latest() {
    return runs.get(runs.size() - 1);
  }

  public long digest(RunSummary run) {
    return Objects.requireNonNull(digests.get(run.jobId()));
  }

  /** Of all its runs together. */
  public long digest() {
    return runs.stream().mapToLong(this::digest).sum();
  }

  /** Empty if none is wanted. */
  public Optional<UnitRuns> only(Predicate<RunSummary> wanted) {
    List<RunSummary> some = runs.stream().filter(wanted).toList();
    return some.isEmpty() ? Optional.empty() : Optional.of(new UnitRuns(some, digests));
  }

  /** Each stage of a script by itself. */
  public List<UnitRuns> families() {
    return runs.stream()
        .collect(Collectors.groupingBy(RunSummary::family, TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(family -> new UnitRuns(family, digests))
        .toList();
  }
}
