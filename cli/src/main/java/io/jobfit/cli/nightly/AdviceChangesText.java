package io.jobfit.cli.nightly;

import io.jobfit.cli.output.Rows;
import io.jobfit.cli.output.Text;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.outcome.Outcome;
import io.jobfit.publish.table.AdviceChanges;
import java.io.PrintWriter;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Tells people how the advice has changed since the last night, and what it has saved. */
final class AdviceChangesText {
  private AdviceChangesText() {}

  static void print(AdviceChanges adviceChanges, PrintWriter out) {
    long all = adviceChanges.counts().values().stream().mapToLong(Long::longValue).sum();
    if (all > 0) {
      out.println();
      out.println("Since the last published advice: " + tally(adviceChanges.counts()));
      Rows rows = new Rows("user", "queue", "change", "job", "");
      for (AdviceChanges.Item item : adviceChanges.first()) {
        Recommendation advice = item.advice();
        rows.add(
            advice.user(),
            advice.queue(),
            Text.lower(item.kind()),
            advice.unitKey(),
            item.version() == null ? item.reason() : item.version());
      }
      rows.printTable(out);
      if (all > adviceChanges.first().size()) {
        out.println(
            "  ... and %d more, in changes.csv".formatted(all - adviceChanges.first().size()));
      }
    }
    if (adviceChanges.states().keySet().stream()
        .anyMatch(state -> state != Outcome.OutcomeState.PROPOSED)) {
      out.println();
      out.println(
          "Outcomes: %s. Saved so far: %s GB-hours. See outcomes.csv."
              .formatted(tally(adviceChanges.states()), Text.number(adviceChanges.gbHoursSaved())));
    }
  }

  private static <E extends Enum<E>> String tally(Map<E, Long> counts) {
    return new TreeMap<>(counts)
        .entrySet().stream()
            .map(count -> count.getValue() + " " + Text.lower(count.getKey()))
            .collect(Collectors.joining(", "));
  }
}
