package io.jobfit.api;

import io.jobfit.core.sizing.SizingResult;
import java.util.List;
import java.util.Optional;

/** The answer to a sizing query. */
public final class SizingAnswer {
  private final SizingResult sizing;

  SizingAnswer(SizingResult sizing) {
    this.sizing = sizing;
  }

  /** Empty when nothing fits, or nothing is minimized. */
  public Optional<ClusterOption> best() {
    return Optional.ofNullable(sizing.best()).map(ClusterOption::new);
  }

  /** Empty unless nothing fits. */
  public Optional<ClusterOption> nearestMiss() {
    return Optional.ofNullable(sizing.nearestMiss()).map(ClusterOption::new);
  }

  /** The cluster that the jobs ran on, with their settings. Empty if some have only timings. */
  public Optional<ClusterOption> today() {
    return Optional.ofNullable(sizing.today()).map(ClusterOption::new);
  }

  /** The clusters that no other beats on both time and cost, fastest first. */
  public List<ClusterOption> frontier() {
    return sizing.frontier().stream().map(ClusterOption::new).toList();
  }

  /** All that were estimated. */
  public List<ClusterOption> candidates() {
    return sizing.candidates().stream().map(ClusterOption::new).toList();
  }

  /** What the best cluster costs in a month. Empty if there is none, or it has no price. */
  public Optional<Double> usdPerMonth() {
    return Optional.ofNullable(sizing.usdPerMonth(sizing.best()));
  }

  /** What the prices include, and what else the reader should know. */
  public List<String> notes() {
    return sizing.notes();
  }

  /** The answer in one sentence. */
  @Override
  public String toString() {
    return sizing.summary();
  }
}
