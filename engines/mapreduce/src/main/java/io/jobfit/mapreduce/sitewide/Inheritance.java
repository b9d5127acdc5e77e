package io.jobfit.mapreduce.sitewide;

import io.jobfit.mapreduce.run.JobConf;
import io.jobfit.mapreduce.run.JobConf.ValueSource;
import io.jobfit.mapreduce.run.Run.Generation;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.TaskJvmOptions;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.List;

/** Which of a job's values come from the site file or from Hadoop's defaults. */
public final class Inheritance {
  private Inheritance() {}

  /** The settings that are sized together. */
  static List<Setting> settings(TaskType side) {
    return side == TaskType.MAP
        ? List.of(side.container(), side.heap(), Setting.SORT_MB)
        : List.of(side.container(), side.heap());
  }

  /** Whether the configuration shows that the job left the value to the site. */
  public static boolean inherits(JobConf conf, Setting setting) {
    JobConf.Entry entry = conf.entry(Changes.keyFor(conf, setting, Generation.YARN));
    return entry == null
        || entry.source() == ValueSource.SITE
        || entry.source() == ValueSource.DEFAULT;
  }

  /**
   * Whether a new value in the site file could reach the job. It does reach one that sets only
   * {@code mapred.child.java.opts}, since the key of one side replaces that.
   */
  static boolean reaches(JobConf conf, Setting setting) {
    String key = Changes.keyFor(conf, setting, Generation.YARN);
    JobConf.Entry entry = key.equals(TaskJvmOptions.SHARED_KEY) ? null : conf.entry(key);
    return entry == null
        || (entry.source() != ValueSource.JOB && entry.source() != ValueSource.CODE);
  }
}
