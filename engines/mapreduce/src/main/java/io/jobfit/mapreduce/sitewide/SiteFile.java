package io.jobfit.mapreduce.sitewide;

import io.jobfit.core.settings.JvmOptions;
import io.jobfit.mapreduce.run.JobConf;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.run.Run.Generation;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;
import io.jobfit.mapreduce.settings.TaskJvmOptions;
import io.jobfit.mapreduce.settings.TaskType;
import java.io.Serializable;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A cluster's site file: each value as the latest run that inherited it had it. */
public record SiteFile(Map<Setting, InheritedValue> values) implements Serializable {

  public static final SiteFile UNKNOWN = new SiteFile(Map.of());

  private static final List<Setting> SETTINGS =
      List.of(
          Setting.MAP_MEMORY_MB,
          Setting.MAP_HEAP_MB,
          Setting.SORT_MB,
          Setting.REDUCE_MEMORY_MB,
          Setting.REDUCE_HEAP_MB,
          Setting.HEAP_RATIO);

  /**
   * One value, and the run that showed it.
   *
   * @param key the one that has effect
   * @param text empty if no file sets it
   */
  public record InheritedValue(String key, String text, double number, long startMs, String jobId)
      implements Serializable {
    private static final Comparator<InheritedValue> OLDEST_FIRST =
        Comparator.comparingLong(InheritedValue::startMs).thenComparing(InheritedValue::jobId);
  }

  public SiteFile {
    values = Map.copyOf(values);
  }

  /** Hadoop 1 has no containers, and does not say where a value came from. */
  public static SiteFile of(Run run) {
    JobConf conf = run.conf();
    if (conf == null || run.generation() != Generation.YARN || run.startMs() <= 0) {
      return UNKNOWN;
    }
    Map<Setting, InheritedValue> values = new EnumMap<>(Setting.class);
    Settings settings = run.settings();
    for (Setting setting : SETTINGS) {
      if (Inheritance.inherits(conf, setting)) {
        String key = Changes.keyFor(conf, setting, Generation.YARN);
        values.put(
            setting,
            new InheritedValue(
                key.equals(TaskJvmOptions.SHARED_KEY) ? setting.key(Generation.YARN) : key,
                conf.textOrEmpty(key),
                settings.get(setting),
                run.startMs(),
                run.jobId()));
      }
    }
    return new SiteFile(values);
  }

  public SiteFile merge(SiteFile other) {
    Map<Setting, InheritedValue> latest = new HashMap<>(values);
    other.values.forEach(
        (setting, value) ->
            latest.merge(
                setting, value, (a, b) -> InheritedValue.OLDEST_FIRST.compare(a, b) < 0 ? b : a));
    return new SiteFile(latest);
  }

  /** What a job gets if it sets nothing. */
  Settings settings() {
    Settings settings = Settings.defaults(Generation.YARN);
    for (Map.Entry<Setting, InheritedValue> value : values.entrySet()) {
      settings = settings.with(value.getKey(), value.getValue().number());
    }
    return settings;
  }

  String text(Setting setting) {
    InheritedValue value = values.get(setting);
    return value == null ? "" : value.text();
  }

  JvmOptions options(TaskType side) {
    return new JvmOptions(text(side.heap()));
  }

  String key(Setting setting) {
    InheritedValue value = values.get(setting);
    return value == null ? setting.key(Generation.YARN) : value.key();
  }
}
