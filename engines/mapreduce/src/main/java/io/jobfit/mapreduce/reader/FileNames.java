package io.jobfit.mapreduce.reader;

import io.jobfit.core.files.SourceFile;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a file's name alone says about it. */
final class FileNames {
  private static final Pattern CONF =
      Pattern.compile("(job_[A-Za-z0-9]+_\\d+)_conf\\.xml(?:\\.gz)?$");
  private static final Pattern TRACE =
      Pattern.compile(
          "attempt_([A-Za-z0-9]+_\\d+)_([mr])_(\\d{1,9})_(\\d{1,9})\\.profile(?:\\.gz)?$");
  private static final Pattern HISTORY = Pattern.compile("\\.jhist|job_\\d+_\\d+");
  private static final Pattern JOB_ID = Pattern.compile("job_\\d+_\\d+");

  private FileNames() {}

  /** The job whose configuration this is. Nothing within a configuration says. */
  static @Nullable String confOf(SourceFile file) {
    Matcher conf = CONF.matcher(file.name());
    return conf.find() ? conf.group(1) : null;
  }

  /** The job of whose tasks this is a trace. Nothing within a trace says. */
  static @Nullable String traceOf(SourceFile file) {
    Matcher trace = TRACE.matcher(file.name());
    return trace.find() ? "job_" + trace.group(1) : null;
  }

  /**
   * A trace's attempt, as kind, task and number. Setup and cleanup borrow a map's or reducer's id.
   */
  static List<String> attemptsInName(SourceFile file) {
    Matcher trace = TRACE.matcher(file.name());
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
  static @Nullable String jobInName(SourceFile file) {
    Matcher id = JOB_ID.matcher(file.name());
    return id.find() ? id.group() : null;
  }

  /** If such a file holds no history, something is wrong with it. */
  static boolean namedLikeHistory(SourceFile file) {
    return HISTORY.matcher(file.name()).find()
        && !file.name().endsWith(".xml")
        && !file.name().endsWith(".jar");
  }
}
