package io.jobfit.contract;

import java.math.BigDecimal;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.Map;

/** The settings that turn the profiler on for a job. */
public final class ProfilerSettings {
  /** The name by which a task finds the unpacked archive in its working folder. */
  public static final String LINK = "jobfit-profiler";

  private static final String AGENT = LINK + "/agent.jar";

  /** Hadoop's ranges are for a job's first tasks. The agent picks a fraction by itself. */
  private static final String ALL_TASKS = "0-";

  private ProfilerSettings() {}

  /**
   * For Hadoop 2 and 3.
   *
   * @param archive the profiler's zip: a {@code file:} URI, which is uploaded with each job, or one
   *     that the nodes can read
   * @param fraction the share of tasks to profile, above 0 and at most 1
   */
  public static Map<String, String> forYarn(URI archive, double fraction) {
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put(isLocal(archive) ? "tmparchives" : "mapreduce.job.cache.archives", link(archive));
    settings.put("mapreduce.task.profile", "true");
    settings.put("mapreduce.task.profile.maps", ALL_TASKS);
    settings.put("mapreduce.task.profile.reduces", ALL_TASKS);
    // A JVM whose agent is missing does not start, and a job's own archives may displace this one.
    // So the container's shell, which YARN starts every JVM with, looks first.
    settings.put(
        "mapreduce.task.profile.params",
        "$(test -r " + AGENT + " && echo " + javaAgent(fraction) + ")");
    return settings;
  }

  /** As {@link #forYarn}, for Hadoop 1, whose tasks fail if the archive does not arrive. */
  public static Map<String, String> forHadoop1(URI archive, double fraction) {
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put(isLocal(archive) ? "tmparchives" : "mapred.cache.archives", link(archive));
    settings.put("mapred.create.symlink", "yes");
    settings.put("mapred.task.profile", "true");
    settings.put("mapred.task.profile.maps", ALL_TASKS);
    settings.put("mapred.task.profile.reduces", ALL_TASKS);
    settings.put("mapred.task.profile.params", javaAgent(fraction) + ",%s");
    return settings;
  }

  private static boolean isLocal(URI archive) {
    return "file".equals(archive.getScheme());
  }

  private static String link(URI archive) {
    if (archive.getFragment() != null || archive.toString().contains(",")) {
      throw new IllegalArgumentException(
          "Hadoop cannot ship an archive with # or a comma in its address: " + archive);
    }
    return archive + "#" + LINK;
  }

  private static String javaAgent(double fraction) {
    if (!(fraction > 0 && fraction <= 1)) {
      throw new IllegalArgumentException(
          "The fraction of tasks must be above 0 and at most 1, and is " + fraction);
    }
    return "-javaagent:"
        + AGENT
        + "="
        + BigDecimal.valueOf(fraction).stripTrailingZeros().toPlainString();
  }
}
