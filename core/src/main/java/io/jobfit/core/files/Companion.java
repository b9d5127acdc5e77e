package io.jobfit.core.files;

/**
 * A file that is read only with a job's log, such as its configuration.
 *
 * @param whyUnused the reason to skip it while that log is missing
 */
public record Companion(String jobId, boolean isConf, String whyUnused) {}
