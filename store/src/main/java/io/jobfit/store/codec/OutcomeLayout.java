package io.jobfit.store.codec;

import io.jobfit.core.codec.Decoder;
import io.jobfit.core.codec.Encoder;
import io.jobfit.core.outcome.Outcome;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Map;
import java.util.stream.Collectors;

/** The fields of an outcome, in their stored order. */
final class OutcomeLayout {
  private OutcomeLayout() {}

  static void write(Encoder out, Outcome outcome) throws IOException {
    out.text(outcome.cluster())
        .text(outcome.unitKey())
        .text(outcome.version())
        .name(outcome.state());
    out.text(outcome.reason()).number(outcome.runs()).number(outcome.failures());
    out.optional(
        outcome.realised(),
        (to, real) ->
            to.real(real.secondsWithout())
                .real(real.secondsWith())
                .real(real.sigma())
                .real(real.gbSecondsWithout())
                .real(real.gbSecondsWith()));
    out.list(
        outcome.days().entrySet(),
        (to, day) ->
            to.text(day.getKey().toString())
                .number(day.getValue().executions())
                .real(day.getValue().gbSecondsSaved()));
  }

  static Outcome read(Decoder in) throws IOException {
    return new Outcome(
        in.text(),
        in.text(),
        in.text(),
        in.name(Outcome.OutcomeState.class),
        in.text(),
        in.integer(),
        in.integer(),
        in.optional(
            from ->
                new Outcome.Realised(
                    from.real(), from.real(), from.real(), from.real(), from.real())),
        in.version() < 2 ? Map.of() : days(in));
  }

  private static Map<LocalDate, Outcome.Day> days(Decoder in) throws IOException {
    return in
        .list(
            from ->
                Map.entry(
                    LocalDate.parse(from.text()), new Outcome.Day(from.integer(), from.real())))
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }
}
