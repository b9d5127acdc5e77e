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
import io.jobfit.store.export.Cells;
import io.jobfit.store.export.TableDefinition;
import io.jobfit.store.export.TableDefinition.Getter;
import io.jobfit.store.export.TableDefinition.Position;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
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

  public static TableDefinition<ChangeRow> recommendations() {
    TableDefinition<ChangeRow> table =
        new TableDefinition<>(
            "recommendations", row -> position(Ranking.SAVING, row.advice(), row.number()));
    addJob(table, ChangeRow::advice);
    addChange(table, ChangeRow::change);
    table.text("version", row -> row.advice().version());
    addUnit(table, ChangeRow::advice);
    addEstimate(table, "before", row -> before(row.advice()));
    addEstimate(table, "after", row -> after(row.advice()));
    table.real("gb_hours_saved_per_day", row -> rounded(Ranking.SAVING.gain(row.advice())));
    return table
        .text("verdict", row -> row.advice().verdict())
        .text("recurrence", row -> recurrence(row.advice()));
  }

  public static TableDefinition<WithheldRow> withheld() {
    TableDefinition<WithheldRow> table =
        new TableDefinition<>(
            "withheld", row -> position(Ranking.WITHHELD, row.advice(), row.number()));
    addJob(table, WithheldRow::advice);
    table.whole("option", WithheldRow::option);
    addChange(table, WithheldRow::change);
    table
        .text("risk", row -> row.gain().risk())
        .text("policy_line", row -> row.gain().policyLine());
    addUnit(table, WithheldRow::advice);
    addEstimate(table, "before", row -> before(row.advice()));
    addEstimate(table, "after", row -> row.gain().after());
    return table;
  }

  public static TableDefinition<Recommendation> families() {
    TableDefinition<Recommendation> table =
        new TableDefinition<>("families", row -> position(Ranking.SAVING, row, 0));
    addJob(table, row -> row);
    table.text("verdict", Recommendation::verdict).text("summary", Recommendation::summary);
    table.text("version", Recommendation::version);
    addUnit(table, row -> row);
    table.text(
        "stages", row -> row.stages().stream().map(StageEffect::family).collect(joining(" ")));
    table.whole("runs_seen", Recommendation::runsSeen);
    table.real("runs_per_day", row -> rounded(row.activity().runsPerDay()));
    addEstimate(table, "before", AdviceTables::before);
    addEstimate(table, "after", AdviceTables::after);
    table.real("gb_hours_saved_per_day", row -> rounded(Ranking.SAVING.gain(row)));
    table.text("recurrence", AdviceTables::recurrence);
    table.real("seconds_fastest", row -> part(row.fastest(), Estimate::seconds));
    return table.real("gb_seconds_fastest", row -> part(row.fastest(), Estimate::gbSeconds));
  }

  private static String recurrence(Recommendation advice) {
    return Cells.lower(advice.activity().recurrence());
  }

  /** Subjects with changes come first, even those whose changes save time and no memory. */
  private static Position position(Ranking ranking, Recommendation advice, int number) {
    boolean last = ranking == Ranking.SAVING && advice.verdict() != Verdict.CHANGE;
    return new Position(
        last ? Double.NEGATIVE_INFINITY : ranking.rank(advice), Ranking.key(advice), number);
  }

  interface Part<T, V> extends Serializable {
    V of(T row);
  }

  static <T> void addJob(TableDefinition<T> table, Part<T, Recommendation> advice) {
    table.text("family", row -> advice.of(row).family());
    table.text("job_name", row -> advice.of(row).jobName());
    table.text("user", row -> advice.of(row).user());
    table.text("queue", row -> advice.of(row).queue());
  }

  private static <T> void addChange(TableDefinition<T> table, Part<T, Change> change) {
    table.text("setting", row -> change.of(row).setting());
    table.text("current", row -> change.of(row).current());
    table.text("recommended", row -> change.of(row).recommended());
    table.text("reason", row -> change.of(row).reason());
  }

  static <T> void addUnit(TableDefinition<T> table, Part<T, Recommendation> advice) {
    table.text("cluster", row -> advice.of(row).cluster());
    table.text("script", row -> script(advice.of(row)));
    table.text("engine", row -> advice.of(row).submitter());
    table.text("baseline_job_id", row -> baseline(advice.of(row)));
  }

  private static <T> void addEstimate(
      TableDefinition<T> table, String when, Getter<T, Estimate> estimate) {
    table.real("seconds_" + when, row -> part(estimate.of(row), Estimate::seconds));
    table.real("seconds_" + when + "_low", row -> part(estimate.of(row), Estimate::secondsLow));
    table.real("seconds_" + when + "_high", row -> part(estimate.of(row), Estimate::secondsHigh));
    table.real("gb_seconds_" + when, row -> part(estimate.of(row), Estimate::gbSeconds));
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
