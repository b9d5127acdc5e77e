package io.jobfit.core.timings;

import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.text.CsvColumn;
import io.jobfit.core.text.CsvFile;
import io.jobfit.core.text.CsvRow;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** How long whole jobs took on some clusters. */
public record Timings(List<TimingRow> rows) implements Serializable {
  public static final Timings NONE = new Timings(List.of());

  private static final List<CsvColumn> COLUMNS =
      List.of(
          CsvColumn.text("job"),
          CsvColumn.text("node_type", "instance"),
          CsvColumn.number("nodes"),
          CsvColumn.number("seconds"),
          CsvColumn.text("dataset").optional().resembling("data(_?set_name)?"),
          CsvColumn.number("input_bytes")
              .optional()
              .resembling("((input|data)_)?(size|(size_)?(bytes|[kmgt]i?b))"),
          CsvColumn.text("completed")
              .optional()
              .resembling(
                  "(.*_)?(completed?|completion|success(ful)?|succeeded|finished|done|ok|passed"
                      + "|fail(ed|ure)|crashed|killed|aborted|timed?_?out|status|state|outcome|result|exit_code)"));

  /**
   * One timed run.
   *
   * @param where its file and line
   * @param dataset empty if none is named
   * @param inputBytes 0 or less if unknown
   * @param completed false if it was stopped, so that it needs more than its seconds
   */
  public record TimingRow(
      String where,
      String job,
      String dataset,
      String nodeType,
      int nodes,
      double inputBytes,
      double seconds,
      boolean completed)
      implements Serializable {}

  public Timings {
    rows = List.copyOf(rows);
  }

  public static Timings read(String file, InputStream in) throws IOException {
    return new Timings(CsvFile.read(file, in, COLUMNS).stream().map(Timings::row).toList());
  }

  private static TimingRow row(CsvRow row) {
    return new TimingRow(
        row.where(),
        row.text("job"),
        row.has("dataset") ? row.text("dataset") : "",
        row.text("node_type").toLowerCase(Locale.ROOT),
        row.wholeNumber("nodes", 1, ClusterSpec.MOST_NODES),
        row.has("input_bytes") ? row.count("input_bytes", -1, 1e20) : 0,
        row.number("seconds", 0.001, 1e8),
        row.flag("completed", true));
  }

  public List<TimingRow> of(String job) {
    return rows.stream().filter(row -> row.job().equalsIgnoreCase(job)).toList();
  }

  /**
   * The timings on one type that go by a run's family, its name, or its family without the hash.
   */
  public List<TimingRow> of(JobRun run, String nodeType) {
    return rows.stream()
        .filter(row -> row.nodeType().equals(nodeType))
        .filter(
            row ->
                Stream.of(run.name(), run.family(), run.family().replaceFirst("-[^-]*$", ""))
                    .anyMatch(row.job()::equalsIgnoreCase))
        .toList();
  }
}
