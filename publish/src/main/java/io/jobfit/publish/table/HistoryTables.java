package io.jobfit.publish.table;

import io.jobfit.core.run.RunSummary;
import io.jobfit.store.export.Cells;
import io.jobfit.store.export.TableDefinition;
import io.jobfit.store.export.TableDefinition.Position;
import io.jobfit.store.row.FileStamp;
import io.jobfit.store.row.SourceEntry;
import java.util.List;
import java.util.Optional;

/** The columns of {@code runs} and {@code files}. */
public final class HistoryTables {
  private static final List<String> COUNTS =
      List.of(
          "maps",
          "reduces",
          "hdfs_bytes_read",
          "hdfs_bytes_written",
          "map_input_records",
          "map_output_records",
          "map_output_bytes",
          "spilled_records",
          "reduce_shuffle_bytes",
          "reduce_output_records",
          "cpu_milliseconds",
          "gc_time_millis");

  private HistoryTables() {}

  public static TableDefinition<RunSummary> runs() {
    TableDefinition<RunSummary> table =
        new TableDefinition<RunSummary>("runs", row -> position(row.cluster(), row.jobId(), 0))
            .text("cluster", row -> row.cluster())
            .text("job_id", row -> row.jobId())
            .text("family", row -> row.family())
            .text("script", row -> row.script())
            .text("stage", row -> row.stage())
            .text("engine", row -> row.submitter())
            .text("job_name", row -> row.name())
            .text("user", row -> row.user())
            .text("queue", row -> row.queue())
            .text("status", row -> row.status())
            .text("failure", row -> row.failure().summarized())
            .text("purpose", row -> row.purpose())
            .whole("submit_ms", row -> row.submitMs())
            .whole("launch_ms", row -> row.launchMs())
            .whole("finish_ms", row -> row.finishMs())
            .real("seconds", row -> row.seconds());
    for (String count : COUNTS) {
      table.whole(count, row -> row.counts().get(count));
    }
    return table
        .text("path", RunSummary::path)
        .real(
            "task_gb_seconds",
            row -> Optional.ofNullable(row.gbSeconds()).map(Cells::rounded).orElse(null))
        .text("recommendation", RunSummary::stamp);
  }

  public static TableDefinition<SourceEntry> files() {
    return new TableDefinition<SourceEntry>(
            "files", row -> position(row.cluster(), row.file().path(), 0))
        .text("cluster", SourceEntry::cluster)
        .text("path", row -> row.file().path())
        .whole("size", row -> row.file().size())
        .whole("modified_ms", row -> row.file().modifiedMs())
        .text("outcome", row -> Cells.lower(row.outcome()))
        .text("reason", SourceEntry::reason)
        .text("job_ids", row -> String.join(" ", row.jobIds()))
        .text("conf", row -> Optional.ofNullable(row.conf()).map(FileStamp::path).orElse(null));
  }

  private static Position position(String cluster, String key, int number) {
    return new Position(0, cluster + "\0" + key, number);
  }
}
