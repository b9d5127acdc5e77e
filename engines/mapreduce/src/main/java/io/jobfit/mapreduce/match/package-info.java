/**
 * Finds the stored profiles that stand in for a job's own: the default matcher, PStorM's, and its
 * baselines.
 */
package io.jobfit.mapreduce.match;
