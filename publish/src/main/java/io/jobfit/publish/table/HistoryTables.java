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

  private static final List<String> SPARK_COUNTS =
      List.of(
          "stages",
          "executors",
          "input_bytes",
          "output_bytes",
          "shuffle_write_bytes",
          "disk_spill_bytes");

  private HistoryTables() {}

  public static TableDefinition<RunSummary> runs() {
    TableDefinition<RunSummary> table =
        new TableDefinition<RunSummary>(
                "runs",
                "stored run, by cluster, day and job id",
                row -> position(row.cluster(), row.jobId(), 0))
            .text("cluster", row -> row.cluster())
            .text("job_id", row -> row.jobId())
            .describe("the run")
            .text("family", row -> row.family())
            .text("script", row -> row.script())
            .text("stage", row -> row.stage())
            .text("engine", row -> row.submitter())
            .text("job_name", row -> row.name())
            .text("user", row -> row.user())
            .text("queue", row -> row.queue())
            .text("status", row -> row.status())
            .describe("`SUCCEEDED`, `FAILED`, `KILLED`, `ERROR` or `INCOMPLETE`")
            .text("failure", row -> row.failure().summarized())
            .describe("`NONE`, `MEMORY`, `DISK` or `OTHER`")
            .text("purpose", row -> row.purpose())
            .describe("`PRODUCTION`, `SAMPLE` or `BENCHMARK`. Only the first counts as history")
            .whole("submit_ms", row -> row.submitMs())
            .whole("launch_ms", row -> row.launchMs())
            .whole("finish_ms", row -> row.finishMs())
            .real("seconds", row -> row.seconds())
            .describe(4, "its times, and that from launch to finish");
    for (String count : COUNTS) {
      table.whole(count, row -> row.counts().get(count));
    }
    table
        .describe(COUNTS.size(), "the tasks launched, and the job's counters of these names")
        .text("path", RunSummary::path)
        .describe("its history file")
        .real(
            "task_gb_seconds",
            row -> Optional.ofNullable(row.taskGbSeconds()).map(Cells::rounded).orElse(null))
        .describe("the part of `gb_seconds` in its tasks' or executors' containers")
        .text("recommendation", RunSummary::stamp)
        .describe("the version of advice that it was stamped with")
        .text("execution_engine", RunSummary::executionEngine)
        .whole("tasks", row -> row.counts().get("tasks"))
        .describe("the task attempts that ended");
    for (String count : SPARK_COUNTS) {
      table.whole(count, row -> row.counts().get(count));
    }
    table.describe(SPARK_COUNTS.size(), "a Spark application's totals, over all attempts");
    return table
        .real(
            "gb_seconds",
            row -> Optional.ofNullable(row.gbSeconds()).map(Cells::rounded).orElse(null))
        .real("vcore_seconds", row -> Cells.rounded(row.vcoreSeconds()))
        .describe(
            2,
            "what all its containers used, its master's too, by the counters or else the"
                + " configuration")
        .text("execution", RunSummary::execution)
        .describe("shared by the stages of one execution of a script");
  }

  public static TableDefinition<SourceEntry> files() {
    return new TableDefinition<SourceEntry>(
            "files",
            "file that was read, by cluster and path",
            row -> position(row.cluster(), row.file().path(), 0))
        .text("cluster", SourceEntry::cluster)
        .text("path", row -> row.file().path())
        .whole("size", row -> row.file().size())
        .whole("modified_ms", row -> row.file().modifiedMs())
        .describe(3, "the file when last read. The size is in bytes")
        .text("outcome", row -> Cells.lower(row.outcome()))
        .text("reason", SourceEntry::reason)
        .describe(2, "`ingested`, `skipped` or `failed`, and why")
        .text("job_ids", row -> String.join(" ", row.jobIds()))
        .text("conf", row -> Optional.ofNullable(row.conf()).map(FileStamp::path).orElse(null))
        .describe(2, "its jobs, separated by spaces, and the configuration read with it");
  }

  private static Position position(String cluster, String key, int number) {
    return new Position(0, cluster + "\0" + key, number);
  }
}
