package io.jobfit.api;

import io.jobfit.core.text.Quantity;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A sizing query, put together in Java. Each method has the meaning of the YAML key that it names.
 */
public final class SizingQuery {
  private final List<Map<String, Object>> jobs = new ArrayList<>();
  private final Map<String, Object> parts = new LinkedHashMap<>();
  private final Map<String, Object> limits = new LinkedHashMap<>();
  private final Map<String, Object> deadlines = new LinkedHashMap<>();
  private final Map<String, Object> prices = new LinkedHashMap<>();
  private final Map<String, Object> values = new LinkedHashMap<>();

  /** Starts an empty query. */
  public SizingQuery() {}

  /** Adds a job to the workload. It runs after the one before it. */
  public SizingQuery job(String job) {
    return job(job, Map.of());
  }

  /**
   * Adds a job with more of its keys, such as {@code input_scale}, {@code repeat} or {@code after}.
   */
  public SizingQuery job(String job, Map<String, ?> keys) {
    Map<String, Object> entry = new LinkedHashMap<>(keys);
    entry.replaceAll((key, value) -> plain(value));
    entry.put("job", job);
    jobs.add(entry);
    return with("workload", jobs);
  }

  /** Makes the workload what ran in so long a time before the latest run. */
  public SizingQuery last(Duration window) {
    return with("workload", Map.of("last", plain(window)));
  }

  /** Multiplies the input of the runs that {@link #last} takes. */
  public SizingQuery inputScale(double scale) {
    return with("input_scale", plain(scale));
  }

  /** Allows every size from one to another. */
  public SizingQuery nodes(int least, int most) {
    return with("nodes", least + ".." + most);
  }

  /** Allows these types, in whose names {@code *} stands for any text. */
  public SizingQuery nodeTypes(String... types) {
    return with("node_types", List.of(types));
  }

  /** Searches all safe settings. Without this or {@link #tryValues}, jobs keep theirs. */
  public SizingQuery tuneSettings() {
    return with("settings", "*");
  }

  /** Tries these values of a setting. */
  public SizingQuery tryValues(String key, String... tried) {
    values.put(key, List.of(tried));
    return with("settings", values);
  }

  /** Asks for the cheapest cluster within the limits. */
  public SizingQuery minimizeCost() {
    return with("minimize", "cost");
  }

  /** Asks for the fastest cluster within the limits. */
  public SizingQuery minimizeTime() {
    return with("minimize", "time");
  }

  /** Limits the time, as judged by the upper end of its interval. */
  public SizingQuery deadline(Duration time) {
    return limit("time", time);
  }

  /** Limits the time from one job's arrival to its end. */
  public SizingQuery deadline(String job, Duration time) {
    deadlines.put(job, plain(time));
    limits.put("deadlines", deadlines);
    return with("subject_to", limits);
  }

  /** Demands that no job is slower than it is today, on today's input. */
  public SizingQuery noJobSlower() {
    return limit("no_job_slower", true);
  }

  /** Judges the deadline by the estimate instead, which is missed about half the time. */
  public SizingQuery judgeByEstimate() {
    return limit("judge", "estimate");
  }

  /** Limits the cost. */
  public SizingQuery budgetUsd(double usd) {
    return limit("cost", usd);
  }

  /** Sets one key of {@code prices}, such as {@code billing} or {@code startup}. */
  public SizingQuery price(String key, Object value) {
    prices.put(key, plain(value));
    return with("prices", prices);
  }

  /** The query as its file would have it. An error's line number refers to this text. */
  public String toYaml() {
    return new org.yaml.snakeyaml.Yaml().dump(parts);
  }

  private SizingQuery limit(String key, Object value) {
    limits.put(key, plain(value));
    return with("subject_to", limits);
  }

  private SizingQuery with(String key, Object value) {
    parts.put(key, value);
    return this;
  }

  private static Object plain(Object value) {
    if (value instanceof Duration time) {
      return Quantity.plain(time.toMillis() / 1000.0) + "s";
    }
    if (value instanceof Number number) {
      return Quantity.plain(number.doubleValue());
    }
    return value instanceof Collection<?> items
        ? items.stream().map(Object::toString).toList()
        : value.toString();
  }
}
