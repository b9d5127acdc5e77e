package io.jobfit.mapreduce.match;

import io.jobfit.mapreduce.features.Features;

/** Finds, for each side of a job, the stored profile that is most like it. */
@FunctionalInterface
public interface Matcher {
  /** Never answers with the probe's own run, and never looks at its family. */
  Match match(Features probe);
}
