package io.jobfit.ingest.files;

import io.jobfit.contract.UserText;
import java.io.Serializable;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A file as a listing shows it, and what its name alone says about it. */
public record SourceFile(String path, long size, long modifiedMs) implements Serializable {
  private static final Pattern CONF =
      Pattern.compile("(job_[A-Za-z0-9]+_\\d+)_conf\\.xml(?:\\.gz)?$");
  private static final Pattern TRACE =
      Pattern.compile(
          "attempt_([A-Za-z0-9]+_\\d+)_([mr])_(\\d{1,9})_(\\d{1,9})\\.profile(?:\\.gz)?$");
  private static final Pattern HISTORY = Pattern.compile("\\.jhist|job_\\d+_\\d+");
  private static final Pattern JOB_ID = Pattern.compile("job_\\d+_\\d+");

  /** The path as it is stored and shown. */
  public String maskedPath() {
    return UserText.maskPath(path);
  }

  public String name() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** The job whose configuration this is. Nothing within a configuration says. */
  public @Nullable String confOf() {
    Matcher conf = CONF.matcher(name());
    return conf.find() ? conf.group(1) : null;
  }

  /** The job of whose tasks this is a trace. Nothing within a trace says. */
  public @Nullable String traceOf() {
    Matcher trace = TRACE.matcher(name());
    return trace.find() ? "job_" + trace.group(1) : null;
  }

  /** The job with whose history this file is read: as its configuration, or as a trace. */
  public @Nullable String companionOf() {
    String job = confOf();
    return job != null ? job : traceOf();
  }

  /**
   * A trace's attempt, as kind, task and number. Setup and cleanup borrow a map's or reducer's id.
   */
  List<String> attemptsInName() {
    Matcher trace = TRACE.matcher(name());
    if (!trace.find()) {
      return List.of();
    }
    String numbers =
        " " + Integer.parseInt(trace.group(3)) + " " + Integer.parseInt(trace.group(4));
    return List.of(
        (trace.group(2).equals("m") ? "MAP" : "REDUCE") + numbers,
        "SETUP" + numbers,
        "CLEANUP" + numbers);
  }

  /** The job that the name speaks of. It is only a guess at the content. */
  public @Nullable String jobInName() {
    Matcher id = JOB_ID.matcher(name());
    return id.find() ? id.group() : null;
  }

  /** Why the file need not even be opened, or null. */
  public @Nullable String reasonToSkip() {
    String name = name();
    if (name.endsWith(".crc")) {
      return "a checksum file";
    }
    if (name.endsWith("_tmp") || name.endsWith("._COPYING_")) {
      return "a temporary file, still being written";
    }
    return name.endsWith(".summary") ? "a job summary, which only repeats its history" : null;
  }

  /** If such a file holds no history, something is wrong with it. */
  boolean namedLikeHistory() {
    return HISTORY.matcher(name()).find() && !name().endsWith(".xml") && !name().endsWith(".jar");
  }

  /** How many folders lie between this file and another. */
  int distanceTo(SourceFile other) {
    String[] mine = path.split("/", -1);
    String[] theirs = other.path.split("/", -1);
    int shared = 0;
    while (shared < Math.min(mine.length, theirs.length) - 1
        && mine[shared].equals(theirs[shared])) {
      shared++;
    }
    return mine.length + theirs.length - 2 - 2 * shared;
  }
}
