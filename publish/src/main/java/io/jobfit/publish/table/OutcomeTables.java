package io.jobfit.publish.table;

import static io.jobfit.store.export.Cells.rounded;

import io.jobfit.core.advice.PasteText;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.Recommendation.Effect;
import io.jobfit.core.advice.SnippetFormat;
import io.jobfit.core.engine.Engines;
import io.jobfit.core.outcome.Outcome;
import io.jobfit.core.outcome.Outcome.Realised;
import io.jobfit.store.export.Cells;
import io.jobfit.store.export.TableDefinition;
import java.io.Serializable;
import java.util.Iterator;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The columns of {@code outcomes}, {@code changes} and {@code paste}. */
public final class OutcomeTables {
  private OutcomeTables() {}

  /** A version that changes something, and whether it is the one that stands. */
  public record Version(Recommendation advice, Outcome outcome, boolean current)
      implements Serializable {}

  /** One form of one subject's advice. */
  public record Snippet(Recommendation advice, SnippetFormat form) {
    public String file() {
      return "paste/%s/%s.%s".formatted(advice.cluster(), advice.unitKey(), form.extension());
    }

    public String text() {
      return PasteText.of(form, advice);
    }

    public String restoreText() {
      return PasteText.restoring(form, advice);
    }

    /** Null where the form needs no second block. */
    public @Nullable String restoreFile() {
      return form.restoring(advice).isEmpty()
          ? null
          : file().replaceFirst("\\.(\\w+)$", ".restore.$1");
    }
  }

  public static TableDefinition<Version> outcomes() {
    TableDefinition<Version> table =
        new TableDefinition<>(
            "outcomes",
            "version of advice ever given, by cluster, job and version. An inherited site default's"
                + " version begins with `site-`",
            row ->
                Cells.position(
                    0, row.advice().cluster(), row.advice().unitKey(), row.advice().version()));
    AdviceTables.addJob(table, Version::advice);
    table
        .text("version", row -> row.advice().version())
        .text("state", row -> row.outcome().state().label())
        .describe("[what became of it](advice.md#outcomes)")
        .whole("current", row -> row.current() ? 1 : 0)
        .describe("1 if it is tonight's advice");
    table
        .whole("runs", row -> row.outcome().runs())
        .whole("failures", row -> row.outcome().failures())
        .describe(2, "the executions with its values, and those that failed");
    table.real(
        "predicted_seconds_saved",
        row -> predicted(row, effect -> effect.before().seconds() - effect.after().seconds()));
    table.real("realised_seconds_saved", row -> realised(row, Realised::secondsSaved));
    table.real("realised_seconds_saved_low", row -> realised(row, Realised::secondsSavedLow));
    table.real("realised_seconds_saved_high", row -> realised(row, Realised::secondsSavedHigh));
    table.real(
        "predicted_gb_seconds_saved",
        row -> predicted(row, effect -> effect.before().gbSeconds() - effect.after().gbSeconds()));
    table
        .real("realised_gb_seconds_saved", row -> realised(row, Realised::gbSecondsSaved))
        .describe(
            6,
            "for one run. Realised savings are against what the earlier runs would have taken on"
                + " the same input");
    table
        .real(
            "realised_gb_hours_in_all",
            row -> realised(row, unused -> row.outcome().gbHoursSaved()))
        .describe("over all its successful runs");
    table.text("reason", row -> row.outcome().reason()).describe("why it has that state");
    AdviceTables.addUnit(table, Version::advice);
    return table;
  }

  private static @Nullable Double predicted(Version row, ToDoubleFunction<Effect> part) {
    Effect effect = row.advice().effect();
    return effect == null ? null : rounded(part.applyAsDouble(effect));
  }

  private static @Nullable Double realised(Version row, ToDoubleFunction<Realised> part) {
    Realised realised = row.outcome().realised();
    return realised == null ? null : rounded(part.applyAsDouble(realised));
  }

  public static TableDefinition<AdviceChanges.Item> changes() {
    TableDefinition<AdviceChanges.Item> table =
        new TableDefinition<>(
            "changes",
            "job whose advice differs from the last published, by user and queue",
            row -> Cells.position(0, row.key()));
    table
        .text("change", row -> Cells.lower(row.kind()))
        .describe(
            "`new`, `changed`, `withdrawn`, or `dropped` if harmless but no longer needed or"
                + " allowed");
    AdviceTables.addJob(table, AdviceChanges.Item::advice);
    table
        .text("version", AdviceChanges.Item::version)
        .text("previous_version", AdviceChanges.Item::previousVersion)
        .text("reason", AdviceChanges.Item::reason)
        .describe(2, "the last published version, and why it changed");
    AdviceTables.addUnit(table, AdviceChanges.Item::advice);
    return table;
  }

  public static Iterator<Snippet> snippets(Recommendation advice, Engines engines) {
    return engines.named(advice.executionEngine()).snippetFormats(advice.submitter()).stream()
        .filter(form -> form.suits(advice))
        .map(form -> new Snippet(advice, form))
        .iterator();
  }

  public static TableDefinition<Snippet> paste() {
    TableDefinition<Snippet> table =
        new TableDefinition<>(
            "paste", "file of advice to paste, by file", row -> Cells.position(0, row.file()));
    AdviceTables.addJob(table, Snippet::advice);
    table
        .text("version", row -> row.advice().version())
        .text("form", row -> row.form().name().toLowerCase(Locale.ROOT))
        .describe("`flags`, `xml`, `hive` or `pig`; for Spark `flags`, `properties` or `sql`")
        .text("file", Snippet::file)
        .text("text", Snippet::text)
        .describe(2, "its path in the published folder, and its content");
    AdviceTables.addUnit(table, Snippet::advice);
    return table
        .text("restore_file", Snippet::restoreFile)
        .text("restore_text", row -> row.restoreFile() == null ? null : row.restoreText())
        .describe(2, "for Hive, the block that restores the session after the query");
  }
}
