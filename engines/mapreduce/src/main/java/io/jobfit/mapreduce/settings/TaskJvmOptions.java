package io.jobfit.mapreduce.settings;

import io.jobfit.core.settings.JvmOptions;
import io.jobfit.mapreduce.run.JobConf;
import java.util.List;

/** Finds a task's JVM options in a job's configuration. */
public final class TaskJvmOptions {
  /** The options of both maps and reducers, unless their own key replaces them whole. */
  public static final String SHARED_KEY = "mapred.child.java.opts";

  /** The keys whose values may give the JVM options through its environment, or when profiled. */
  public static final List<String> INDIRECT_KEYS =
      List.of(
          "mapreduce.map.env",
          "mapreduce.reduce.env",
          "mapred.child.env",
          "mapreduce.admin.user.env",
          "mapreduce.task.profile.params");

  private TaskJvmOptions() {}

  /** The options that a job sets, given {@code MAP_HEAP_MB} or {@code REDUCE_HEAP_MB}. */
  public static JvmOptions of(JobConf conf, Setting heap) {
    return new JvmOptions(conf.textOrEmpty(heap.keys().toArray(String[]::new)));
  }

  /** All that reach the task's JVM, in Hadoop's order: the administrator's, and then the job's. */
  public static JvmOptions atLaunch(JobConf conf, TaskType side) {
    String indirect =
        INDIRECT_KEYS.stream()
                .filter(key -> !key.startsWith(side.other().keyPrefix()))
                .anyMatch(key -> conf.entry(key) != null)
            ? " " + JvmOptions.UNKNOWN
            : "";
    return new JvmOptions(
        conf.textOrEmpty(side.adminOptionsKey()) + " " + of(conf, side.heap()).text() + indirect);
  }
}
