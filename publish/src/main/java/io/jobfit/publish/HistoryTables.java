package io.jobfit.publish;

import io.jobfit.contract.Stamps;
import io.jobfit.core.observed.ContainerMemory;
import io.jobfit.core.observed.Observation;
import io.jobfit.core.profile.CostFactor;
import io.jobfit.core.profile.Field;
import io.jobfit.core.profile.JobProfile;
import io.jobfit.core.profile.Statistic;
import io.jobfit.core.profile.TaskProfile;
import io.jobfit.publish.Export.Getter;
import io.jobfit.publish.Export.Position;
import io.jobfit.store.row.FileStamp;
import io.jobfit.store.row.SourceEntry;
import io.jobfit.store.row.StoredRun;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The columns of {@code runs}, {@code profiles} and {@code files}. */
final class HistoryTables {
  private static final List<String> COUNTERS =
      List.of(
          "HDFS_BYTES_READ",
          "HDFS_BYTES_WRITTEN",
          "MAP_INPUT_RECORDS",
          "MAP_OUTPUT_RECORDS",
          "MAP_OUTPUT_BYTES",
          "SPILLED_RECORDS",
          "REDUCE_SHUFFLE_BYTES",
          "REDUCE_OUTPUT_RECORDS",
          "CPU_MILLISECONDS",
          "GC_TIME_MILLIS");

  private HistoryTables() {}

  /** A run's maps on one input, or its reducers, which come after all inputs. */
  record Side(JobProfile job, int number, TaskProfile profile) {
    boolean isMap() {
      return number < job.maps().size();
    }
  }

  static Iterator<Side> sides(JobProfile job) {
    List<Side> sides = new ArrayList<>();
    job.maps().forEach(map -> sides.add(new Side(job, sides.size(), map)));
    TaskProfile reduce = job.reduce();
    if (reduce != null) {
      sides.add(new Side(job, sides.size(), reduce));
    }
    return sides.iterator();
  }

  static Export<StoredRun> runs() {
    Export<StoredRun> table =
        new Export<StoredRun>("runs", row -> position(row.run().cluster(), row.run().jobId(), 0))
            .text("cluster", row -> row.run().cluster())
            .text("job_id", row -> row.run().jobId())
            .text("family", row -> row.run().family())
            .text("script", row -> row.run().lineage().script())
            .text("stage", row -> row.run().lineage().stage())
            .text("engine", row -> row.run().lineage().engine())
            .text("job_name", row -> row.run().name())
            .text("user", row -> row.run().user())
            .text("queue", row -> row.run().queue())
            .text("status", row -> row.run().status())
            .text("failure", row -> row.run().failure().summarized())
            .text("purpose", row -> row.run().purpose())
            .whole("submit_ms", row -> row.run().submitMs())
            .whole("launch_ms", row -> row.run().launchMs())
            .whole("finish_ms", row -> row.run().finishMs())
            .real("seconds", row -> row.run().seconds())
            .whole("maps", row -> row.run().maps())
            .whole("reduces", row -> row.run().reduces());
    for (String counter : COUNTERS) {
      table.whole(
          counter.toLowerCase(Locale.ROOT), row -> row.run().counters().total().get(counter));
    }
    return table
        .text("path", StoredRun::path)
        .real(
            "task_gb_seconds",
            row ->
                ContainerMemory.isKnown(row.run())
                    ? ResultTables.rounded(ContainerMemory.gbSeconds(row.run()))
                    : null)
        .text("recommendation", row -> Observation.confOf(row.run()).text(Stamps.RECOMMENDATION));
  }

  static Export<Side> profiles() {
    Export<Side> table =
        new Export<Side>(
                "profiles", row -> position(row.job().cluster(), row.job().jobId(), row.number()))
            .text("cluster", row -> row.job().cluster())
            .text("job_id", row -> row.job().jobId())
            .text("family", row -> row.job().family())
            .text("side", row -> row.isMap() ? "map" : "reduce")
            .whole("input", row -> row.isMap() ? row.number() : null)
            .whole("tasks", row -> row.profile().tasks());
    for (Statistic statistic : Statistic.values()) {
      addField(table, statistic, row -> row.profile().statistics().get(statistic));
    }
    for (CostFactor factor : CostFactor.values()) {
      addField(table, factor, row -> row.profile().costFactors().get(factor));
    }
    return table;
  }

  private static void addField(Export<Side> table, Enum<?> name, Getter<Side, Field> field) {
    String column = ResultTables.lower(name);
    table.real(column, row -> Optional.ofNullable(field.of(row)).map(Field::value).orElse(null));
    table.text(
        column + "_origin",
        row ->
            Optional.ofNullable(field.of(row))
                .map(known -> ResultTables.lower(known.origin()))
                .orElse(null));
  }

  static Export<SourceEntry> files() {
    return new Export<SourceEntry>("files", row -> position(row.cluster(), row.file().path(), 0))
        .text("cluster", SourceEntry::cluster)
        .text("path", row -> row.file().path())
        .whole("size", row -> row.file().size())
        .whole("modified_ms", row -> row.file().modifiedMs())
        .text("outcome", row -> ResultTables.lower(row.outcome()))
        .text("reason", SourceEntry::reason)
        .text("job_ids", row -> String.join(" ", row.jobIds()))
        .text("conf", row -> Optional.ofNullable(row.conf()).map(FileStamp::path).orElse(null));
  }

  private static Position position(String cluster, String key, int number) {
    return new Position(0, cluster + "\0" + key, number);
  }
}
