package io.jobfit.publish.table;

import io.jobfit.core.cost.Accounts;
import io.jobfit.core.cost.DailyUsage;
import io.jobfit.store.export.Cells;
import io.jobfit.store.export.TableDefinition;

/** The columns of {@code usage}. */
public final class CostTables {
  private CostTables() {}

  public static TableDefinition<DailyUsage> usage(Accounts accounts) {
    return new TableDefinition<DailyUsage>(
            "usage",
            "day, family or script, user and queue, in that order. It outlives `--keep-days`",
            row ->
                Cells.position(
                    0,
                    row.day().toString(),
                    row.cluster(),
                    row.job().unitKey(),
                    row.job().user(),
                    row.job().queue()))
        .text("day", DailyUsage::day)
        .describe("when the runs began, in UTC")
        .text("cluster", DailyUsage::cluster)
        .text("execution_engine", DailyUsage::executionEngine)
        .text("family", row -> row.job().family())
        .text("script", row -> Cells.script(row.job().unitKey(), row.job().family()))
        .text("job_name", row -> row.job().name())
        .text("alias", row -> accounts.teams().aliasOf(row.job()))
        .text("team", row -> accounts.teams().teamOf(row.job()))
        .text("user", row -> row.job().user())
        .text("queue", row -> row.job().queue())
        .whole("runs", row -> row.usage().runs())
        .whole("unmeasured_runs", row -> row.usage().unmeasuredRuns())
        .describe(2, "the jobs that ran, and those whose memory is unknown and left out")
        .real("gb_hours", row -> Cells.fine(row.usage().gbHours()))
        .real("vcore_hours", row -> Cells.fine(row.usage().vcoreHours()))
        .real("failed_gb_hours", row -> Cells.fine(row.usage().failedGbHours()))
        .real("avoidable_gb_hours", row -> Cells.fine(row.usage().avoidableGbHours()))
        .real("saved_gb_hours", row -> Cells.fine(row.usage().savedGbHours()))
        .real("usd", row -> Cells.fine(accounts.spend(row).usd()))
        .real("avoidable_usd", row -> Cells.fine(accounts.spend(row).avoidableUsd()))
        .real("saved_usd", row -> Cells.fine(accounts.spend(row).savedUsd()))
        .describe(8, "as in [`cost`](cost.md)");
  }
}
