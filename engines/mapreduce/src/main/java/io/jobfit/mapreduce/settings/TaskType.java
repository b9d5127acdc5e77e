package io.jobfit.mapreduce.settings;

import io.jobfit.mapreduce.run.Attempt;
import java.util.Locale;

/** Maps or reducers, with the settings that size their memory. */
public enum TaskType {
  MAP(Setting.MAP_MEMORY_MB, Setting.MAP_HEAP_MB, "map"),
  REDUCE(Setting.REDUCE_MEMORY_MB, Setting.REDUCE_HEAP_MB, "reducer");

  private final Setting container;
  private final Setting heap;
  private final String noun;

  TaskType(Setting container, Setting heap, String noun) {
    this.container = container;
    this.heap = heap;
    this.noun = noun;
  }

  public Setting container() {
    return container;
  }

  public Setting heap() {
    return heap;
  }

  public static TaskType labelled(String label) {
    return valueOf(label.toUpperCase(Locale.ROOT));
  }

  /** As tables and JSON have it. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** What one task of this side is called in a sentence. */
  public String noun() {
    return noun;
  }

  public TaskType other() {
    return this == MAP ? REDUCE : MAP;
  }

  public Attempt.Kind kind() {
    return this == MAP ? Attempt.Kind.MAP : Attempt.Kind.REDUCE;
  }

  /** How the keys of this side's tasks begin. */
  public String keyPrefix() {
    return this == MAP ? "mapreduce.map." : "mapreduce.reduce.";
  }

  /** The JVM options that Hadoop puts before the job's own. */
  public String adminOptionsKey() {
    return this == MAP
        ? "mapreduce.admin.map.child.java.opts"
        : "mapreduce.admin.reduce.child.java.opts";
  }
}
