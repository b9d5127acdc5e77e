package io.jobfit.matching;

import io.jobfit.core.Problems;

/**
 * What a matching did.
 *
 * @param probes the samples and new jobs that it looked at
 * @param matched those of them that have a match on every side
 */
public record MatchResult(long probes, long matched, Problems problems) {}
