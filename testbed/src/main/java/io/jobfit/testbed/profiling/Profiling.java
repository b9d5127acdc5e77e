package io.jobfit.testbed.profiling;

import io.jobfit.contract.ProfilerSettings;
import io.jobfit.contract.SamplerSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The settings that a job on the local cluster is given, as {@code -D} options or in its conf. */
public final class Profiling {
  private Profiling() {}

  /** The profiler's archive, which is built with the testbed. */
  public static Path archive() {
    Path archive =
        Path.of(
            System.getProperty("jobfit.root"), "on-cluster/profiler/target/jobfit-profiler.zip");
    if (!Files.isRegularFile(archive)) {
      throw new IllegalStateException(archive + " is missing. Run: mvn -pl testbed -am package");
    }
    return archive.toAbsolutePath().normalize();
  }

  /** Profiles every task. */
  public static Map<String, String> profiled() {
    return ProfilerSettings.forYarn(archive().toUri(), 1);
  }

  /**
   * Makes each job of the driver a profiled one-task sample, with its output under {@code
   * jobfit-samples} in the user's home. A job that reads an earlier one's output needs the real one
   * to be there. Pig's and Hive's jobs are refused.
   */
  public static Map<String, String> sampled(long seed) {
    Map<String, String> settings = SamplerSettings.unguarded(archive().toUri());
    settings.put(SamplerSettings.SEED, Long.toString(seed));
    return settings;
  }
}
