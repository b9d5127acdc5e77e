package io.jobfit.spark.reader;

import io.jobfit.core.files.SourceFile;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the name of one file of a log in parts says.
 *
 * @param log the same for all files of the log, and for no other
 * @param id the application's, with its attempt; empty in Databricks's layout
 * @param number its place in the log. Two files that hold the same part have the same
 */
record PartName(String log, String id, Kind kind, long number) {
  enum Kind {
    EVENTS,
    /** What the history server kept of all parts up to this number. */
    COMPACTED,
    /** An empty file, whose name says that the application has stopped. */
    FINISHED,
    RUNNING
  }

  private static final String SUFFIXES =
      "((?:\\.(?:lz4|lzf|snappy|zstd|zst|gz|compact|inprogress))*)";
  private static final Pattern ROLLED =
      Pattern.compile("(?:events_(\\d{1,9})|appstatus)_([\\w-]+)" + SUFFIXES);
  private static final Pattern DATABRICKS =
      Pattern.compile("eventlog(?:-(\\d{4}-\\d\\d-\\d\\d--\\d\\d-\\d\\d))?(?:\\.gz)?");
  private static final String ID =
      "(?:application_\\d+_\\d+|app-\\d{14}-\\d+|local-\\d{13}|spark-[0-9a-f]{32})(?:_\\d+)?";
  private static final Pattern SINGLE = Pattern.compile("(" + ID + ")" + SUFFIXES);

  static Optional<PartName> of(SourceFile file) {
    String name = file.name();
    String folder = file.path().substring(0, file.path().length() - name.length());
    Matcher rolled = ROLLED.matcher(name);
    if (rolled.matches() && (folder.contains("eventlog_v2_") || rolled.group(2).matches(ID))) {
      String id = rolled.group(2);
      return Optional.of(
          rolled.group(1) == null
              ? new PartName(
                  folder + id,
                  id,
                  name.endsWith(".inprogress") ? Kind.RUNNING : Kind.FINISHED,
                  Long.MAX_VALUE)
              : new PartName(
                  folder + id,
                  id,
                  rolled.group(3).contains(".compact") ? Kind.COMPACTED : Kind.EVENTS,
                  Long.parseLong(rolled.group(1))));
    }
    Matcher dated = DATABRICKS.matcher(name);
    return dated.matches()
        ? Optional.of(
            new PartName(
                folder + "eventlog",
                "",
                Kind.EVENTS,
                dated.group(1) == null
                    ? Long.MAX_VALUE
                    : Long.parseLong(dated.group(1).replace("-", ""))))
        : Optional.empty();
  }

  /** The application that a file is named after, as Spark names its logs. */
  static Optional<String> idIn(SourceFile file) {
    Matcher single = SINGLE.matcher(file.name());
    return single.matches()
        ? Optional.of(single.group(1))
        : of(file).map(PartName::id).filter(id -> !id.isEmpty());
  }

  boolean hasEvents() {
    return kind == Kind.EVENTS || kind == Kind.COMPACTED;
  }
}
