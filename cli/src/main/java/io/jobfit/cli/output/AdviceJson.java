package io.jobfit.cli.output;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.Recommendation.Change;
import io.jobfit.core.advice.Recommendation.Effect;
import io.jobfit.core.advice.Recommendation.Withheld;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes advice for programs. */
public final class AdviceJson {
  private AdviceJson() {}

  /** The advice, with its effect on the job that was asked about if that is known. */
  public static Json of(Recommendation advice, @Nullable Effect effect) {
    Map<String, String> restoring =
        advice.changes().isEmpty() ? Map.of() : AdviceText.form(advice).restoringValues(advice);
    Recommendation.Estimate fastest = advice.fastest();
    Json json =
        new Json()
            .with("verdict", Text.lower(advice.verdict()))
            .with("summary", advice.summary())
            .with("version", advice.version())
            .with("settings", settings(advice.changes()))
            .with("changes", changes(advice.changes()))
            .with("restore", advice.changes().isEmpty() || restoring.isEmpty() ? null : restoring)
            .with(
                "fastest",
                fastest == null
                    ? null
                    : new Json()
                        .with("seconds", fastest.seconds())
                        .with("gb_seconds", fastest.gbSeconds()));
    return (effect == null ? json : effect(json, effect))
        .with("withheld", advice.withheld().stream().map(AdviceJson::withheld).toList());
  }

  public static Json effect(Json json, Effect effect) {
    return json.with("seconds_before", effect.before().seconds())
        .with("seconds_after", effect.after().seconds())
        .with("seconds_after_low", effect.after().secondsLow())
        .with("seconds_after_high", effect.after().secondsHigh())
        .with("gb_seconds_before", effect.before().gbSeconds())
        .with("gb_seconds_after", effect.after().gbSeconds());
  }

  public static Json settings(List<Change> changes) {
    Json settings = new Json();
    changes.forEach(change -> settings.with(change.setting(), change.recommended()));
    return settings;
  }

  public static List<Json> changes(List<Change> changes) {
    return add(changes, table());
  }

  public static Rows rows(List<Change> changes) {
    Rows rows = table();
    add(changes, rows);
    return rows;
  }

  private static Rows table() {
    return new Rows("setting", "current", "recommended", "reason");
  }

  private static List<Json> add(List<Change> changes, Rows rows) {
    return changes.stream()
        .map(
            c ->
                rows.addAsJson(c.setting(), c.current(), c.recommended(), c.reason())
                    .with("set_by", Text.lower(c.setBy())))
        .toList();
  }

  private static Json withheld(Withheld gain) {
    return new Json()
        .with("settings", settings(gain.changes()))
        .with("seconds_after", gain.after().seconds())
        .with("gb_seconds_after", gain.after().gbSeconds())
        .with("risk", gain.risk())
        .with("policy_line", gain.policyLine());
  }
}
