package io.jobfit.contract;

import java.net.URI;
import java.util.LinkedHashMap;
import java.util.Map;

/** The settings that make a job a one-task sample. */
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

  /** If set, the sampler only shows that it is in the JVM: it reports a job with no id at once. */
  public static final String TRIAL = "jobfit.sample.trial";

  /** Lets settings alone choose the sampler, with no guard and no clean-up. */
  public static final String UNGUARDED = "jobfit.sample.unguarded";

  private SamplerSettings() {}

  public static Map<String, String> of(URI archive) {
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put("mapreduce.framework.name", FRAMEWORK);
    settings.put(ARCHIVE, archive.toString());
    return settings;
  }

  /**
   * For jobfit's own drivers, which have the sampler on their class path. Each of their jobs is
   * sampled, and they run to their end.
   */
  public static Map<String, String> unguarded(URI archive) {
    Map<String, String> settings = of(archive);
    settings.put(UNGUARDED, "true");
    return settings;
  }
}
