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
import java.util.List;
import java.util.Optional;

/** The columns of {@code profiles}. */
public final class ProfileTables {
  private ProfileTables() {}

  /** A run's maps on one input, or its reducers, which come after all inputs. */
  public record TaskRow(JobProfile job, int number, TaskProfile profile) {
    boolean isMap() {
      return number < job.maps().size();
    }
  }

  static List<TaskRow> sides(JobProfile job) {
    List<TaskRow> sides = new ArrayList<>();
    job.maps().forEach(map -> sides.add(new TaskRow(job, sides.size(), map)));
    TaskProfile reduce = job.reduce();
    if (reduce != null) {
      sides.add(new TaskRow(job, sides.size(), reduce));
    }
    return sides;
  }

  public static TableDefinition<TaskRow> profiles() {
    TableDefinition<TaskRow> table =
        new TableDefinition<TaskRow>(
                "profiles",
                "map input or reduce side of a run's [profile](mapreduce.md#profiles), by cluster,"
                    + " the run's day and job id",
                row -> Cells.position(row.number(), row.job().cluster(), row.job().jobId()))
            .text("cluster", row -> row.job().cluster())
            .text("job_id", row -> row.job().jobId())
            .describe("the run")
            .text("family", row -> row.job().family())
            .text("side", row -> row.isMap() ? "map" : "reduce")
            .whole("input", row -> row.isMap() ? row.number() : null)
            .whole("tasks", row -> row.profile().tasks())
            .describe(2, "the map input's number from 0, and the tasks described");
    for (Statistic statistic : Statistic.values()) {
      addField(table, statistic, unit(statistic), row -> row.profile().statistics().get(statistic));
    }
    for (CostFactor factor : CostFactor.values()) {
      addField(
          table,
          factor,
          "nanoseconds a " + unit(factor),
          row -> row.profile().costFactors().get(factor));
    }
    return table;
  }

  private static String unit(Statistic statistic) {
    return switch (statistic) {
      case REDUCE_PAIRS_PER_GROUP -> "records";
      case INPUT_PAIR_WIDTH,
          STARTUP_MEM,
          SETUP_MEM,
          CLEANUP_MEM,
          MAP_MEM_PER_RECORD,
          REDUCE_MEM_PER_RECORD ->
          "bytes";
      default -> "ratios";
    };
  }

  private static String unit(CostFactor factor) {
    return switch (factor) {
      case MAP_CPU_COST,
          REDUCE_CPU_COST,
          COMBINE_CPU_COST,
          PARTITION_CPU_COST,
          SERDE_CPU_COST,
          MERGE_CPU_COST ->
          "record";
      case SORT_CPU_COST -> "comparison";
      case SETUP_CPU_COST, CLEANUP_CPU_COST -> "task";
      case SEGMENT_COST -> "spill file or fetch";
      default -> "byte";
    };
  }

  private static void addField(
      TableDefinition<TaskRow> table, Enum<?> name, String unit, Getter<TaskRow, Field> field) {
    String column = Cells.lower(name);
    table
        .real(column, row -> Optional.ofNullable(field.of(row)).map(Field::value).orElse(null))
        .describe(unit);
    table
        .text(
            column + "_origin",
            row ->
                Optional.ofNullable(field.of(row))
                    .map(known -> Cells.lower(known.origin()))
                    .orElse(null))
        .describe("`measured`, `derived`, `borrowed` or `assumed`");
  }
}
