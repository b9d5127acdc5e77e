package io.jobfit.contract;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/** What the tuner is to do with one family or script on one cluster. */
public final class TunerEntry {
  /** The kinds of entry. */
  public enum Action {
    CHANGE,
    /** No Match: run it as it is, with the profiler. */
    PROFILE,
    LEAVE
  }

  /** What must hold of one family's job for the changes to be applied. */
  public static final class Precondition {
    /**
     * Marks an expected value that the program may set itself, so that a submission need not have
     * it.
     */
    public static final String IF_SET = "?";

    /** The hash of its classes; empty if no run of it was stamped with one. */
    public final String code;

    public final long minInputBytes;

    /** 0 for a job that reads no files. */
    public final long maxInputBytes;

    /** What the advice takes some keys to be, with JVM options cut down to their memory flags. */
    public final Map<String, String> settings;

    public Precondition(
        String code, long minInputBytes, long maxInputBytes, Map<String, String> settings) {
      this.code = code;
      this.minInputBytes = minInputBytes;
      this.maxInputBytes = maxInputBytes;
      this.settings = Collections.unmodifiableMap(new TreeMap<>(settings));
    }

    private String line() {
      Map<String, String> fields = new TreeMap<>();
      fields.put("code", code);
      fields.put("min", Long.toString(minInputBytes));
      fields.put("max", Long.toString(maxInputBytes));
      fields.put("settings", Fields.line(settings));
      return Fields.line(fields);
    }

    private static Precondition of(String line) {
      Map<String, String> fields = Fields.of(line);
      return new Precondition(
          Fields.required(fields, "code"),
          Long.parseLong(Fields.required(fields, "min")),
          Long.parseLong(Fields.required(fields, "max")),
          Fields.of(Fields.required(fields, "settings")));
    }
  }

  /** When a family was last submitted by one command. */
  public static final class RecentRuns {
    /** The start of the earliest of its last few runs; 0 if it has not had that many. */
    public final long sinceMs;

    public final long lastMs;

    public RecentRuns(long sinceMs, long lastMs) {
      this.sinceMs = sinceMs;
      this.lastMs = lastMs;
    }

    private static RecentRuns of(String text) {
      int space = text.indexOf(' ');
      return new RecentRuns(
          Long.parseLong(text.substring(0, space)), Long.parseLong(text.substring(space + 1)));
    }
  }

  public final String cluster;
  public final String unitKey;
  public final Action action;
  public final String version;

  /** The new values. For JVM options that is the {@code -Xmx} flag alone. */
  public final Map<String, String> changes;

  /** By family. */
  public final Map<String, Precondition> preconditions;

  /** By the key of each command that has led to it, where a submission cannot tell its family. */
  public final Map<String, RecentRuns> submissions;

  public TunerEntry(
      String cluster,
      String unitKey,
      Action action,
      String version,
      Map<String, String> changes,
      Map<String, Precondition> preconditions) {
    this(cluster, unitKey, action, version, changes, preconditions, Collections.emptyMap());
  }

  public TunerEntry(
      String cluster,
      String unitKey,
      Action action,
      String version,
      Map<String, String> changes,
      Map<String, Precondition> preconditions,
      Map<String, RecentRuns> submissions) {
    this.submissions = Collections.unmodifiableMap(new TreeMap<>(submissions));
    this.cluster = cluster;
    this.unitKey = unitKey;
    this.action = action;
    this.version = version;
    this.changes = Collections.unmodifiableMap(new TreeMap<>(changes));
    this.preconditions = Collections.unmodifiableMap(new TreeMap<>(preconditions));
  }

  /** How the line of a subject's entry begins. */
  public static String prefix(String cluster, String unitKey) {
    return Fields.line(key(cluster, unitKey)) + "&";
  }

  /** How the copy of an entry's line begins that is filed under one of its submissions. */
  public static String submissionPrefix(String submission) {
    return Fields.line(Collections.singletonMap("submission", submission)) + "&";
  }

  private static Map<String, String> key(String cluster, String unitKey) {
    Map<String, String> fields = new LinkedHashMap<>();
    fields.put("subject", unitKey);
    fields.put("cluster", cluster);
    return fields;
  }

  public String line() {
    Map<String, String> families = new TreeMap<>();
    preconditions.forEach((family, precondition) -> families.put(family, precondition.line()));
    Map<String, String> fields = key(cluster, unitKey);
    fields.put("action", action.name());
    fields.put("version", version);
    fields.put("changes", Fields.line(changes));
    fields.put("families", Fields.line(families));
    Map<String, String> recent = new TreeMap<>();
    submissions.forEach((key, runs) -> recent.put(key, runs.sinceMs + " " + runs.lastMs));
    fields.put("submissions", Fields.line(recent));
    return Fields.line(fields);
  }

  /** Throws an {@link IllegalArgumentException} if the line is damaged. */
  public static TunerEntry of(String line) {
    Map<String, String> fields = Fields.of(line);
    Map<String, Precondition> families = new TreeMap<>();
    Fields.of(Fields.required(fields, "families"))
        .forEach((family, text) -> families.put(family, Precondition.of(text)));
    Map<String, RecentRuns> submissions = new TreeMap<>();
    Fields.of(fields.getOrDefault("submissions", ""))
        .forEach((key, text) -> submissions.put(key, RecentRuns.of(text)));
    return new TunerEntry(
        Fields.required(fields, "cluster"),
        Fields.required(fields, "subject"),
        Action.valueOf(Fields.required(fields, "action")),
        Fields.required(fields, "version"),
        Fields.of(Fields.required(fields, "changes")),
        families,
        submissions);
  }
}
