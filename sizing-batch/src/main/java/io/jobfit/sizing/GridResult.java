package io.jobfit.sizing;

import io.jobfit.core.Problems;
import java.util.List;

/**
 * What was made of a grid.
 *
 * @param points over all families
 * @param impossible the points that have a reason in place of a time
 * @param unmatched a sentence for each of its jobs that names nothing
 */
public record GridResult(
    long families, long points, long impossible, Problems problems, List<String> unmatched) {}
