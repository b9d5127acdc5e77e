package io.jobfit.core.sitewide;

import io.jobfit.core.advice.ReportingPeriod;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The sum of the impacts for one task type on one cluster, from which its advice is chosen. */
public record CandidateTotals(
    String cluster, String executionEngine, String side, long usedMbSeconds, List<Sum> candidates)
    implements Serializable {

  private static final double MB_SECONDS_PER_GB_HOUR = 1024 * 3600;

  /** What only one job gains from belongs in that job's advice. */
  private static final int LEAST_GAINERS = 2;

  /**
   * One candidate's totals.
   *
   * @param jobs those that inherit it and can take it
   * @param gainers those of them that save anything
   */
  public record Sum(long savedMbSeconds, long jobs, long gainers, long exceptions)
      implements Serializable {

    private static Sum of(CandidateImpact.CandidateResult candidate) {
      return candidate.objection() != null
          ? new Sum(0, 0, 0, 1)
          : new Sum(
              candidate.savedMbSeconds(),
              candidate.reached() ? 1 : 0,
              candidate.savedMbSeconds() > 0 ? 1 : 0,
              0);
    }

    private Sum plus(Sum other) {
      return new Sum(
          savedMbSeconds + other.savedMbSeconds,
          jobs + other.jobs,
          gainers + other.gainers,
          exceptions + other.exceptions);
    }
  }

  /** The advice, and its candidate's position in each {@link CandidateImpact}. */
  public record Choice(SiteAdvice advice, int candidate) implements Serializable {}

  public static CandidateTotals of(CandidateImpact impact) {
    return new CandidateTotals(
        impact.cluster(),
        impact.exception().executionEngine(),
        impact.side(),
        impact.usedMbSeconds(),
        impact.candidates().stream().map(Sum::of).toList());
  }

  public CandidateTotals plus(CandidateTotals other) {
    return new CandidateTotals(
        cluster,
        executionEngine,
        side,
        usedMbSeconds + other.usedMbSeconds,
        IntStream.range(0, candidates.size())
            .mapToObj(i -> candidates.get(i).plus(other.candidates.get(i)))
            .toList());
  }

  /**
   * Of the candidates that save within {@code minGain} of the most, the one with the fewest
   * exceptions. Empty if none saves {@code minGain} of the memory used.
   */
  public Optional<Choice> choose(InheritedSettings file, ReportingPeriod period, double minGain) {
    long unavoidable = candidates.stream().mapToLong(Sum::exceptions).min().orElse(0);
    List<Sum> worthwhile =
        candidates.stream()
            .filter(sum -> sum.gainers() >= LEAST_GAINERS)
            .filter(sum -> sum.exceptions() - unavoidable <= sum.gainers())
            .filter(sum -> sum.savedMbSeconds() >= minGain * usedMbSeconds)
            .toList();
    long most = worthwhile.stream().mapToLong(Sum::savedMbSeconds).max().orElse(0);
    return worthwhile.stream()
        .filter(sum -> sum.savedMbSeconds() >= (1 - minGain) * most)
        .min(
            Comparator.comparingLong(Sum::exceptions)
                .thenComparingLong(sum -> -sum.savedMbSeconds())
                .thenComparingInt(candidates::indexOf))
        .map(sum -> choice(file, period, candidates.indexOf(sum)));
  }

  private Choice choice(InheritedSettings file, ReportingPeriod period, int candidate) {

    Sum sum = candidates.get(candidate);
    return new Choice(
        new SiteAdvice(
            cluster,
            executionEngine,
            side,
            file.candidate(side, candidate),
            usedMbSeconds / MB_SECONDS_PER_GB_HOUR,
            sum.savedMbSeconds() / MB_SECONDS_PER_GB_HOUR,
            period.days(),
            sum.jobs(),
            sum.exceptions()),
        candidate);
  }
}
