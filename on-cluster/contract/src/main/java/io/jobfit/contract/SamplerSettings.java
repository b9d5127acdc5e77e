package io.jobfit.contract;

import java.net.URI;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The settings that make a job a one-task sample. The sampler's jar must be on the driver's class
 * path; without it, Hadoop finds no such framework and submits nothing.
 */
public final class SamplerSettings {
  /** The value of {@code mapreduce.framework.name} that chooses the sampler. */
  public static final String FRAMEWORK = "jobfit-sample";

  /** The profiler's zip, which the sampler adds to the job's own archives. */
  public static final String ARCHIVE = "jobfit.sample.archive";

  /** The folder under which each sample gets a new output folder; relative to the user's home. */
  public static final String SCRATCH = "jobfit.sample.scratch";

  public static final String DEFAULT_SCRATCH = "jobfit-samples";

  /** Makes the choice of the split repeat. */
  public static final String SEED = "jobfit.sample.seed";

  /**
   * A local folder. If set, the sampler waits for the driver's first job, leaves a {@link
   * SampleReport} and the job's history there, and ends the JVM: the rest of the driver never runs.
   */
  public static final String REPORT = "jobfit.sample.report";

  private SamplerSettings() {}

  public static Map<String, String> of(URI archive) {
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put("mapreduce.framework.name", FRAMEWORK);
    settings.put(ARCHIVE, archive.toString());
    return settings;
  }
}
