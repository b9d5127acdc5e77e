package io.jobfit.publish.table;

import static io.jobfit.store.export.Cells.rounded;
import static java.util.stream.Collectors.joining;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.Recommendation.Change;
import io.jobfit.core.advice.Recommendation.Effect;
import io.jobfit.core.advice.Recommendation.Estimate;
import io.jobfit.core.advice.Recommendation.StageEffect;
import io.jobfit.core.advice.Recommendation.Verdict;
import io.jobfit.core.advice.Recommendation.Withheld;
import io.jobfit.core.cost.Accounts;
import io.jobfit.core.cost.JobLabel;
import io.jobfit.store.export.Cells;
import io.jobfit.store.export.TableDefinition;
import io.jobfit.store.export.TableDefinition.Getter;
import io.jobfit.store.export.TableDefinition.Position;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The columns of {@code recommendations}, {@code withheld} and {@code families}. */
public final class AdviceTables {
  private AdviceTables() {}

  public record ChangeRow(Recommendation advice, int number, Change change) {}

  /**
   * One change of a withheld gain.
   *
   * @param option which of the subject's withheld gains, from 1
   */
  public record WithheldRow(
      Recommendation advice, int number, int option, Withheld gain, Change change) {}

  public static Iterator<ChangeRow> changes(Recommendation advice) {
    return IntStream.range(0, advice.changes().size())
        .mapToObj(i -> new ChangeRow(advice, i, advice.changes().get(i)))
        .iterator();
  }

  public static Iterator<WithheldRow> withheldChanges(Recommendation advice) {
    List<WithheldRow> rows = new ArrayList<>();
    for (int i = 0; i < advice.withheld().size(); i++) {
      Withheld gain = advice.withheld().get(i);
      for (Change change : gain.changes()) {
        rows.add(new WithheldRow(advice, rows.size(), i + 1, gain, change));
      }
    }
    return rows.iterator();
  }

  public static TableDefinition<ChangeRow> recommendations(Accounts accounts) {
    TableDefinition<ChangeRow> table =
        new TableDefinition<>(
            "recommendations",
            "setting to change, best first: recurring jobs before others, by `usd_saved_per_day` or"
                + " else `gb_hours_saved_per_day`. A job's rows belong together, and each repeats"
                + " the effect of all",
            row -> position(Ranking.SAVING, row.advice(), row.number(), accounts));
    addJob(table, ChangeRow::advice);
    addChange(table, ChangeRow::change);
    table
        .text("version", row -> row.advice().version())
        .describe("a hash of the job and its changes, the same while the advice is");
    addUnit(table, ChangeRow::advice);
    addEstimate(table, "before", row -> before(row.advice()));
    addEstimate(table, "after", row -> after(row.advice()));
    table
        .real("gb_hours_saved_per_day", row -> rounded(Ranking.SAVING.gain(row.advice())))
        .describe(
            "the saving times the runs expected daily, over the cluster's latest 35 days. 0 once"
                + " applied and, given more than a day of history, for a job that does not recur");
    table
        .text("verdict", row -> row.advice().verdict())
        .describe("`CHANGE`, or `APPLIED` if the job already has the changes")
        .text("recurrence", row -> recurrence(row.advice()))
        .describe("`recurring`, `one_off`, `stopped`, or `not_run` if only sampled")
        .text("set_by", row -> Cells.lower(row.change().setBy()))
        .describe(
            "where the value must go: a `setting`, an `option` of `spark-submit`, or the `code`");
    addAccount(table, ChangeRow::advice, accounts);
    return table;
  }

  public static TableDefinition<WithheldRow> withheld(Accounts accounts) {
    TableDefinition<WithheldRow> table =
        new TableDefinition<>(
            "withheld",
            "setting of a gain that the policy forbids, largest further gain first. The `_after`"
                + " columns predict the gain if allowed",
            row -> position(Ranking.WITHHELD, row.advice(), row.number(), accounts));
    addJob(table, WithheldRow::advice);
    table
        .whole("option", WithheldRow::option)
        .describe(
            "numbers a job's gains from 1. An option's rows are all that would then be advised");
    addChange(table, WithheldRow::change);
    table
        .text("risk", row -> row.gain().risk())
        .describe("what could break")
        .text("policy_line", row -> row.gain().policyLine())
        .describe("the line of policy that would allow it");
    addUnit(table, WithheldRow::advice);
    addEstimate(table, "before", row -> before(row.advice()));
    addEstimate(table, "after", row -> row.gain().after());
    return table;
  }

  public static TableDefinition<Recommendation> families(Accounts accounts) {
    TableDefinition<Recommendation> table =
        new TableDefinition<>(
            "families",
            "family or script, whatever the answer: first as in `recommendations`, then the others",
            row -> position(Ranking.SAVING, row, 0, accounts));
    addJob(table, row -> row);
    table
        .text("verdict", Recommendation::verdict)
        .describe(
            "`CHANGE`, `APPLIED`, `LEAVE_ALONE`, `EXCLUDED` by the policy, or `NO_BASELINE` without"
                + " a successful run with a configuration")
        .text("summary", Recommendation::summary)
        .describe("what the changes save, or why there are none");
    table.text("version", Recommendation::version);
    addUnit(table, row -> row);
    table
        .text("stages", row -> row.stages().stream().map(StageEffect::family).collect(joining(" ")))
        .describe("the families tuned together, separated by spaces");
    table.whole("runs_seen", Recommendation::runsSeen);
    table
        .real("runs_per_day", row -> rounded(row.activity().runsPerDay()))
        .describe(
            2,
            "the runs, or a script's executions, used as evidence, and their rate in the cluster's"
                + " latest 35 days");
    addEstimate(table, "before", AdviceTables::before);
    addEstimate(table, "after", AdviceTables::after);
    table.real("gb_hours_saved_per_day", row -> rounded(Ranking.SAVING.gain(row)));
    table.text("recurrence", AdviceTables::recurrence);
    table.real("seconds_fastest", row -> part(row.fastest(), Estimate::seconds));
    table
        .real("gb_seconds_fastest", row -> part(row.fastest(), Estimate::gbSeconds))
        .describe(2, "what the objective `time` would give, if much faster")
        .text("execution_engine", Recommendation::executionEngine)
        .describe("`mapreduce`, `spark` or `tez`");
    addAccount(table, row -> row, accounts);
    table
        .real(
            "backtest_error",
            row -> Optional.ofNullable(row.backtestError()).map(Cells::rounded).orElse(null))
        .describe(
            "`median_error` in `backtests` when the advice was made; for a script, of its worst"
                + " stages that take a quarter of its time. From 0.25 on, the job comes after the"
                + " others");
    return table;
  }

  private static <T> void addAccount(
      TableDefinition<T> table, Part<T, Recommendation> advice, Accounts accounts) {
    table
        .real(
            "usd_saved_per_day",
            row ->
                Cells.fine(
                    accounts.usd(advice.of(row).cluster(), Ranking.SAVING.gain(advice.of(row)))))
        .describe("the daily saving at [the cluster's price](cost.md#prices), if it has one")
        .text("team", row -> accounts.teams().teamOf(JobLabel.of(advice.of(row))))
        .text("alias", row -> accounts.teams().aliasOf(JobLabel.of(advice.of(row))))
        .describe(2, "from [`--teams`](cost.md#teams)");
  }

  private static String recurrence(Recommendation advice) {
    return Cells.lower(advice.activity().recurrence());
  }

  /** Subjects with changes come first, even those whose changes save time and no memory. */
  private static Position position(
      Ranking ranking, Recommendation advice, int number, Accounts accounts) {
    boolean last = ranking == Ranking.SAVING && advice.verdict() != Verdict.CHANGE;
    return new Position(
        last ? Double.NEGATIVE_INFINITY : ranking.rank(advice, accounts),
        Ranking.key(advice),
        number);
  }

  interface Part<T, V> extends Serializable {
    V of(T row);
  }

  static <T> void addJob(TableDefinition<T> table, Part<T, Recommendation> advice) {
    table
        .text("family", row -> advice.of(row).family())
        .describe("the recurring job's key. Advice for a script names its longest stage");
    table.text("job_name", row -> advice.of(row).jobName());
    table.text("user", row -> advice.of(row).user());
    table
        .text("queue", row -> advice.of(row).queue())
        .describe(3, "from the history, with secrets and query literals masked");
  }

  private static <T> void addChange(TableDefinition<T> table, Part<T, Change> change) {
    table.text("setting", row -> change.of(row).setting());
    table.text("current", row -> change.of(row).current());
    table.text("recommended", row -> change.of(row).recommended());
    table
        .text("reason", row -> change.of(row).reason())
        .describe(4, "the key as the job's Hadoop spells it, its two values, and why");
  }

  static <T> void addUnit(TableDefinition<T> table, Part<T, Recommendation> advice) {
    table
        .text("cluster", row -> advice.of(row).cluster())
        .describe("the cluster file's `name`, or `default`");
    table
        .text("script", row -> script(advice.of(row)))
        .describe(
            "the Hive query's or Pig script's key, if any. Settings apply to the whole script");
    table
        .text("engine", row -> advice.of(row).submitter())
        .describe(
            "what submitted it: `JAVA`, `STREAMING`, `HIVE`, `PIG`, `SPARK`, `PYSPARK` or"
                + " `SPARK_SQL`");
    table
        .text("baseline_job_id", row -> baseline(advice.of(row)))
        .describe("the run that predictions start from");
  }

  private static <T> void addEstimate(
      TableDefinition<T> table, String when, Getter<T, Estimate> estimate) {
    table.real("seconds_" + when, row -> part(estimate.of(row), Estimate::seconds));
    table.real("seconds_" + when + "_low", row -> part(estimate.of(row), Estimate::secondsLow));
    table.real("seconds_" + when + "_high", row -> part(estimate.of(row), Estimate::secondsHigh));
    table
        .real("gb_seconds_" + when, row -> part(estimate.of(row), Estimate::gbSeconds))
        .describe(
            4,
            "one run's predicted time from launch to finish, and its memory use, without and with"
                + " the changes");
  }

  private static @Nullable Double part(@Nullable Estimate estimate, Part<Estimate, Double> part) {
    return estimate == null ? null : rounded(part.of(estimate));
  }

  private static @Nullable String script(Recommendation advice) {
    return Objects.equals(advice.unitKey(), advice.family()) ? null : advice.unitKey();
  }

  private static @Nullable String baseline(Recommendation advice) {
    return advice.stages().stream()
        .filter(stage -> stage.family().equals(advice.family()))
        .map(StageEffect::jobId)
        .findFirst()
        .orElse(null);
  }

  private static @Nullable Estimate before(Recommendation advice) {
    Effect effect = advice.effect();
    return effect == null ? null : effect.before();
  }

  private static @Nullable Estimate after(Recommendation advice) {
    Effect effect = advice.effect();
    return effect == null ? null : effect.after();
  }
}
