package io.jobfit.mapreduce.run;

import java.io.Serializable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The part of a job's configuration that {@link KeptKeys} allows, by key as the file spells it.
 *
 * @param inputs a hash of each input path, comma-separated; empty when the job names none
 * @param showsLaunch false if it was stored without the keys and traits that decide how tasks are
 *     launched, cut and partitioned
 */
public record JobConf(Map<String, Entry> entries, String inputs, boolean showsLaunch)
    implements Serializable {

  /** Where a value came from. Configurations saved by Hadoop 1 do not say. */
  public enum ValueSource {
    DEFAULT,
    SITE,
    /** The command line, or a file of the job's own. */
    JOB,
    /** The driver, after it had read the command line. */
    CODE,
    UNKNOWN
  }

  /** One setting's value. */
  public record Entry(String value, ValueSource source, boolean isFinal) implements Serializable {}

  public JobConf {
    // In order, but looked up by hash: keys begin alike, so comparing them is slow.
    entries = Collections.unmodifiableMap(new LinkedHashMap<>(new TreeMap<>(entries)));
  }

  public JobConf(Map<String, Entry> entries, String inputs) {
    this(entries, inputs, true);
  }

  /** Hadoop 3 has this key among its defaults, and derives a heap or container that is not set. */
  public boolean isHadoop3() {
    return entries.containsKey("mapreduce.job.heap.memory-mb.ratio");
  }

  /** The entry of the first of these keys that is present. */
  public @Nullable Entry entry(String... keys) {
    for (String key : keys) {
      Entry entry = entries.get(key);
      if (entry != null) {
        return entry;
      }
    }
    return null;
  }

  /** The trimmed value of the first of these keys that is present. */
  public @Nullable String text(String... keys) {
    Entry entry = entry(keys);
    return entry == null ? null : entry.value().strip();
  }

  public String textOrEmpty(String... keys) {
    return Objects.requireNonNullElse(text(keys), "");
  }

  /** The value of the first of these keys that is present, if it is a finite number. */
  public double number(double otherwise, String... keys) {
    String text = text(keys);
    try {
      double value = text == null ? otherwise : Double.parseDouble(text);
      return Double.isFinite(value) ? value : otherwise;
    } catch (NumberFormatException notANumber) {
      return otherwise;
    }
  }

  public boolean flag(boolean otherwise, String... keys) {
    String text = text(keys);
    return text == null ? otherwise : Boolean.parseBoolean(text);
  }
}
