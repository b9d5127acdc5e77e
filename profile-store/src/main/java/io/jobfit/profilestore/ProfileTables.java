package io.jobfit.profilestore;

import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.profile.Field;
import io.jobfit.mapreduce.profile.JobProfile;
import io.jobfit.mapreduce.profile.Statistic;
import io.jobfit.mapreduce.profile.TaskProfile;
import io.jobfit.store.export.Cells;
import io.jobfit.store.export.TableDefinition;
import io.jobfit.store.export.TableDefinition.Getter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** The columns of {@code profiles}. */
final class ProfileTables {
  private ProfileTables() {}

  /** A run's maps on one input, or its reducers, which come after all inputs. */
  record TaskRow(JobProfile job, int number, TaskProfile profile) {
    boolean isMap() {
      return number < job.maps().size();
    }
  }

  static Iterator<TaskRow> sides(JobProfile job) {
    List<TaskRow> sides = new ArrayList<>();
    job.maps().forEach(map -> sides.add(new TaskRow(job, sides.size(), map)));
    TaskProfile reduce = job.reduce();
    if (reduce != null) {
      sides.add(new TaskRow(job, sides.size(), reduce));
    }
    return sides.iterator();
  }

  static TableDefinition<TaskRow> profiles() {
    TableDefinition<TaskRow> table =
        new TableDefinition<TaskRow>(
                "profiles",
                row -> Cells.position(row.number(), row.job().cluster(), row.job().jobId()))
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

  private static void addField(
      TableDefinition<TaskRow> table, Enum<?> name, Getter<TaskRow, Field> field) {
    String column = Cells.lower(name);
    table.real(column, row -> Optional.ofNullable(field.of(row)).map(Field::value).orElse(null));
    table.text(
        column + "_origin",
        row ->
            Optional.ofNullable(field.of(row))
                .map(known -> Cells.lower(known.origin()))
                .orElse(null));
  }
}
